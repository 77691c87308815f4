"""Sets a text in one simulated hand, or in print. Points are complex numbers, and digits are 1 high."""

import math
import random
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.data.synthetic import fonts
from inkdigit.data.synthetic.scribe import Glyph, Scribe
from inkdigit.data.synthetic.texts import Run
from inkdigit.ink.symbols import DIGITS, UNREAD

OPERATORS = "+-×÷=/"
PENS = (0.03, 0.05, 0.05, 0.05, 0.07, 0.07, 0.07, 0.1, 0.1, 0.1, 0.13, 0.18)


@dataclass
class Writing:
    """A line before it is inked. A space follows every number, the last one too."""

    strokes: list[Floats] = field(default_factory=list)
    prints: list[tuple[Raster, float, float]] = field(default_factory=list)  # with its left edge and size
    symbols: list[str] = field(default_factory=list)
    centres: list[float] = field(default_factory=list)
    end: float = 0.0
    pen: float = 0.0  # the width of its line
    font: str = ""  # of what is printed

    def add(self, symbol: str, centre: float) -> None:
        self.symbols.append(symbol)
        self.centres.append(centre)

    def add_space(self, gap: float) -> None:
        if self.symbols:
            self.add(" ", self.end + min(0.3, gap / 2))


class Hand:
    """The habits that stay the same along a line."""

    def __init__(self, scribe: Scribe, rng: random.Random) -> None:
        self.scribe, self.rng = scribe, rng
        self.width = max(math.exp(rng.gauss(0.1, 0.24)), 0.7)
        self.pen = min(rng.choice(PENS), 0.12 * self.width)  # nobody writes small with a marker
        self.spacing = rng.choice([rng.uniform(-0.02, 0.16), rng.uniform(0.08, 0.3), rng.uniform(0.1, 0.5)])
        self.unevenness = rng.uniform(0.3, 1.4)
        self.around_operators = rng.choice([0, rng.uniform(0, 0.3), rng.uniform(0.1, 0.9)])
        self.zero_size = rng.uniform(0.5, 0.9) if rng.random() < 0.28 else 1
        self.zero_width = math.exp(rng.gauss(0.04, 0.13)) / self.zero_size**0.4
        self.joins_zeros, self.joins_digits = rng.random() < 0.25, rng.random() < 0.05
        self.sign_size = math.exp(rng.gauss(0, 0.2))
        self.bracket_size = rng.uniform(0.72, 1.15)
        self.clear_gap = max(0.66, 1.5 * self.spacing + 0.36)  # a gap this wide is a space

    def gap(self, before: str, after: str) -> float:
        gap = self.spacing + self.rng.gauss(0, 0.055 * self.unevenness)
        if before in OPERATORS or after in OPERATORS:
            return max(gap, self.pen - 0.04) + self.around_operators * self.rng.uniform(0.4, 1.3)
        if after in ".," and before in "479" and self.rng.random() < 0.3:  # tucked under the digit
            return self.rng.uniform(-0.1, 0.1) + 0.1 * (before == "9")
        if before in ".,:" or after in ".,:":
            return max(gap, self.pen + 0.03) + self.rng.uniform(-0.06, 0.15)
        if before in "1()" or after in "1()":
            return max(gap, self.pen + 0.06 * (before == after)) + self.rng.uniform(0, 0.1)
        overhangs = before in "2457" and self.rng.random() < 0.15
        return min(gap, self.clear_gap - 0.12) - overhangs * self.rng.uniform(0, 0.2)

    def size_and_drop(self, character: str) -> tuple[float, float]:
        gauss, uneven = self.rng.gauss, self.unevenness
        if character == ".":
            return math.exp(gauss(0, 0.1)), min(gauss(-0.03, 0.08), 0.1) - 0.35 * (self.rng.random() < 0.1)
        if character == "-":
            if self.rng.random() < 0.14:  # on the baseline, it takes length to tell it from a point
                return max(self.sign_size, 1.1), 0.33
            return max(self.sign_size * math.exp(gauss(0, 0.2)), 0.7), gauss(0, 0.1)
        if character in "+×÷=":
            return self.sign_size * math.exp(gauss(0, 0.15)), gauss(0, 0.1)
        if character == ",":
            return math.exp(gauss(0, 0.2)), gauss(0, 0.1)
        if character in "()":
            return self.bracket_size * math.exp(gauss(0, 0.08)), gauss(0, 0.07)
        size = math.exp(gauss(0, 0.085 * uneven)) * (self.zero_size if character == "0" else 1)
        if character in "79" and self.rng.random() < 0.12:  # their stems often hang below the line
            return 1.2 * size, 0.15
        return size, gauss(0, 0.05 * uneven) + self.rng.uniform(0, 0.5) * (1 - size)

    def placed(self, glyph: Glyph, character: str, scale: float) -> Glyph:
        """The glyph in this hand's size and width, with a slant and a turn of its own."""
        rng, uneven = self.rng, self.unevenness
        size, drop = self.size_and_drop(character)
        wide = scale * size * self.width * math.exp(rng.gauss(0, 0.1 * uneven))
        wide *= self.zero_width if character == "0" else 1
        wide *= rng.uniform(1.5, 3) if character == "-" and rng.random() < 0.08 else 1
        slant, turn = rng.gauss(0, 0.08 * uneven), rng.gauss(0, 0.045 * uneven)
        slant -= rng.uniform(0, 0.35) * (character == "1" and rng.random() < 0.3)  # a quick 1 leans more
        across, down = wide * (1 + turn * 1j), scale * size * (1j + slant - turn)
        origin = (0.5 + drop * scale) * 1j - 0.5 * down
        strokes = [origin + across * stroke.real + down * stroke.imag for stroke in glyph.strokes]
        return Glyph(strokes, wide * glyph.width, wide * glyph.centre)

    def write(self, run: Run, writing: Writing) -> None:
        rng, start, first_stroke = self.rng, writing.end, len(writing.strokes)
        scale = {"raised": rng.uniform(0.45, 0.65), "word": rng.uniform(0.8, 1.2)}.get(run.style, 1)
        rise = rng.uniform(0.25, 0.5) if run.style == "raised" else 0
        cursive = run.style == "word" and rng.random() < 0.5
        for before, character in pairwise(" " + run.text):
            gap = 0 if before == " " else scale * self.gap(before, character)
            gap = min(gap, 0.15) if run.style == "word" else gap
            if gap > self.clear_gap:
                writing.add_space(gap)
            glyph, left = self.placed(self.scribe.glyph(character, rng), character, scale), writing.end + gap
            strokes = [stroke + (left - rise * 1j) for stroke in oriented(glyph, run.style, rng)]
            zeros = before == character == "0" and self.joins_zeros
            dragged = self.joins_digits and (before + character).isdigit() and rng.random() < 0.6
            if zeros and rng.random() < 0.6:  # from top to top
                writing.strokes.append(np.array([top_of(writing.strokes[-1]), top_of(strokes[0])]))
            elif zeros or dragged or (cursive and before.islower()):
                strokes[0] = np.append(writing.strokes[-1][-1], strokes[0])
            writing.strokes += strokes
            writing.add(character if run.style in ("plain", "raised") else UNREAD, left + glyph.centre)
            writing.end = left + glyph.width
        if run.style == "struck":
            writing.strokes += strike(start, writing.end, rng)
        elif run.style == "raised" and rng.random() < 0.3:  # cents are often underlined
            foot = np.concatenate(writing.strokes[first_stroke:]).imag.max() + 0.1
            writing.strokes.append(np.array([start, writing.end]) + foot * 1j)


def oriented(glyph: Glyph, style: str, rng: random.Random) -> list[Floats]:
    if style == "turned":
        return [glyph.width + 1j - stroke for stroke in glyph.strokes]
    if style == "sideways":
        middle, quarter = glyph.centre + 0.5j, rng.choice([1.3j, -1.3j])
        return [middle + quarter * (stroke - middle) for stroke in glyph.strokes]
    return glyph.strokes


def top_of(stroke: Floats) -> complex:
    return complex(stroke[stroke.imag.argmin()])


def strike(left: float, right: float, rng: random.Random) -> list[Floats]:
    """Lines through a number, a cross over it, or a scribble."""
    left, right, chance = left - rng.uniform(0, 0.3), right + rng.uniform(0, 0.3), rng.random()
    if chance < 0.7:
        levels = [rng.uniform(0.3, 0.7) for _ in range(rng.choice([1, 2, 2, 3]))]
        return [np.array([left + y * 1j, right + (y + rng.gauss(0, 0.1)) * 1j]) for y in levels]
    if chance < 0.82:
        return [np.array([left + 0.9j, right + 0.1j]), np.array([left + 0.1j, right + 0.9j])][
            : rng.randint(1, 2)
        ]
    across = np.linspace(left, right, int((right - left) * rng.uniform(3, 8)) + 2)
    return [np.array([x + (index % 2 * 0.8 + rng.gauss(0.1, 0.12)) * 1j for index, x in enumerate(across)])]


def set_in_print(run: Run, writing: Writing, size: float, tracking: float) -> None:
    for character in run.text:
        raster = fonts.printed_glyph(character, writing.font)
        width = size * raster.shape[1] / fonts.DIGIT_HEIGHT
        writing.prints.append((raster, writing.end, size))
        unread = run.style == "word" and character != ":"
        writing.add(UNREAD if unread else character, writing.end + width / 2)
        writing.end += width + tracking


def typeset(runs: list[Run], scribe: Scribe, rng: random.Random) -> Writing:
    hand, font = Hand(scribe, rng), rng.choice(fonts.FONTS)
    writing = Writing(pen=hand.pen, font=font)
    lone = len(runs) == 1 and runs[0].text in DIGITS  # as in a puzzle or a table
    in_print = rng.random() < (0.55 if lone else 0.11) and all(run.style in ("plain", "word") for run in runs)
    tracking = rng.uniform(-0.06, 0.08)
    for run, following in zip(runs, [*runs[1:], Run("")], strict=False):
        if in_print:
            colon = ":" if run.style == "word" and rng.random() < 0.2 else ""
            set_in_print(Run(run.text + colon, run.style), writing, 1, tracking)
        elif run.style == "word" and rng.random() < 0.5:  # the label of a field
            label = Run(run.text + rng.choice(["", ":"]), "word")
            set_in_print(label, writing, rng.uniform(0.4, 1), 0)
        else:
            hand.write(run, writing)
        gap = (0.4 if in_print else hand.clear_gap + 0.05) + rng.expovariate(2.2)
        if following.style == "raised":
            gap = rng.uniform(0.03, 0.35)
        elif following.text and "word" in (run.style, following.style) and rng.random() < 0.07:
            writing.end += 0.2  # as in $12 and 5kg
            continue
        writing.add_space(gap)
        writing.end += gap if following.text else 0
    return writing
