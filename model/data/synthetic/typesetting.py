"""Sets a text in one simulated hand, or in print. Points are complex numbers, and digits are 1 high."""

import math
import random
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.data.synthetic import fonts
from inkdigit.data.synthetic.scribe import HALF, IDEOGRAPH, Glyph, Scribe
from inkdigit.data.synthetic.texts import FOREIGN_LETTERS, Run
from inkdigit.ink.symbols import DIGITS, UNREAD

OPERATORS = "+-×÷=/"
BARE_ONE = Glyph([np.array([0, 0.02 + 0.3j, 0.02 + 0.7j, 1j])], 0.02, 0.01)
PENS = (0.03, 0.04, 0.05, 0.05, 0.06, 0.07, 0.07, 0.08, 0.1, 0.1, 0.12, 0.14, 0.18)


class Span(NamedTuple):
    """Where a number or a word stands along its line."""

    start: float
    end: float
    size: float
    is_word: bool


@dataclass
class Writing:
    """A line before it is inked. A space follows every number, the last one too."""

    strokes: list[Floats] = field(default_factory=list)
    outlines: list[Floats] = field(default_factory=list)  # of what is printed
    spans: list[Span] = field(default_factory=list)
    symbols: list[str] = field(default_factory=list)
    centres: list[float] = field(default_factory=list)
    end: float = 0.0
    pen: float = 0.0  # the width of its line
    start: float = 0.0  # of the span that is being written

    def add(self, symbol: str, centre: float) -> None:
        self.symbols.append(symbol)
        self.centres.append(centre)

    def add_space(self, gap: float) -> None:
        if self.symbols:
            self.add(" ", self.end + min(0.3, gap / 2))

    def end_span(self, run: Run, size: float = 1) -> None:
        self.spans.append(Span(self.start, self.end, size, run.style in ("word", "struck")))


class Hand:
    """The habits that stay the same along a line."""

    def __init__(self, scribe: Scribe, rng: random.Random, pen: float) -> None:
        self.scribe, self.rng = scribe, rng
        self.width = max(math.exp(rng.gauss(0.06, 0.25)), 0.62)
        self.pen = min(pen * rng.uniform(0.8, 1.25), 0.14 * self.width)  # nobody writes small with a marker
        self.spacing = rng.choice([rng.uniform(-0.02, 0.16), rng.uniform(0.08, 0.3), rng.uniform(0.1, 0.5)])
        self.unevenness = rng.uniform(0.3, 1.4)
        self.around_operators = rng.choice([0, rng.uniform(0, 0.3), rng.uniform(0.1, 0.9)])
        self.zero_size = rng.uniform(0.5, 0.9) if rng.random() < 0.28 else 1
        self.zero_width = math.exp(rng.gauss(0.04, 0.13)) / self.zero_size**0.4
        self.joins_zeros, self.joins_digits = rng.random() < 0.25, rng.random() < 0.05
        self.around_points = rng.choices(["close", "usual", "wide"], [30, 52, 18])[0]
        self.tall_ones = rng.random() < 0.12  # a bare stroke, which is easily taken for a rule
        self.slant = rng.choice([rng.gauss(0.04, 0.12)] * 2 + [rng.gauss(0.2, 0.2), rng.gauss(0.35, 0.2)])
        # Some write 0, 2, 3 and 5 small, and the others tall.
        self.small_digits = rng.uniform(0.6, 0.9) if rng.random() < 0.2 else 1
        self.long_stems, self.letter_size = rng.choice([0.05, 0.05, 0.6]), rng.uniform(0.95, 1.45)
        self.is_neat = rng.random() < 0.14
        if self.is_neat:
            self.slant, self.unevenness = rng.choice([0, 0, self.slant / 2]), rng.choice([0, 0.3, 0.6])
        self.sign_size = math.exp(rng.gauss(0, 0.2))
        self.bracket_size = rng.uniform(0.75, 1.35)
        self.clear_gap = max(0.66, 1.5 * self.spacing + 0.36)  # a gap this wide is a space

    def gap(self, before: str, after: str) -> float:
        gap = self.spacing + self.rng.gauss(0, 0.055 * self.unevenness)
        if before == "-" and self.rng.random() < 0.15:  # a minus runs into its digit
            return self.rng.uniform(-0.12, 0.04)
        if before in OPERATORS or after in OPERATORS:
            return max(gap, self.pen - 0.04) + self.around_operators * self.rng.uniform(0.4, 1.3)
        if after in ".," and before in "479" and self.rng.random() < 0.3:  # tucked under the digit
            return self.rng.uniform(-0.1, 0.1) + 0.1 * (before == "9")
        if self.around_points == "close" and (before in ".," or after in ".,"):
            return self.rng.uniform(-0.06, 0.1) + self.pen / 2
        if self.around_points == "wide" and (before in ".," or after in ".,"):
            return self.rng.uniform(0.2, 0.62)
        if before in ".,:" or after in ".,:":
            return max(gap, self.pen + 0.03) + self.rng.uniform(-0.06, 0.15)
        if before in "1()" or after in "1()":
            return max(gap, self.pen + 0.06 * (before == after)) + self.rng.uniform(0, 0.1)
        overhangs = before in "2457" and self.rng.random() < 0.15
        return min(gap, self.clear_gap - 0.12) - overhangs * self.rng.uniform(0, 0.2)

    def size_and_drop(self, character: str) -> tuple[float, float]:
        gauss, uneven = self.rng.gauss, self.unevenness
        if character == ".":
            return math.exp(gauss(0, 0.1)), min(gauss(-0.03, 0.1), 0.2) - 0.3 * (self.rng.random() < 0.12)
        if character == "-":
            if self.rng.random() < 0.14:  # on the baseline, it takes length to tell it from a point
                return max(self.sign_size, 1.1), 0.33
            return max(self.sign_size * math.exp(gauss(0, 0.2)), 0.7), gauss(0, 0.1)
        if character == "×" and self.rng.random() < 0.25:  # as large as a digit
            return self.rng.uniform(1.1, 1.7), 0
        if character in "+×÷=":
            return self.sign_size * math.exp(gauss(0, 0.15)), gauss(0, 0.1)
        if character == ",":
            hangs = self.rng.uniform(0.1, 0.25) * (self.rng.random() < 0.2)  # wholly below the line
            return math.exp(gauss(0, 0.2)), gauss(0, 0.1) + hangs
        if character in "()":
            return self.bracket_size * math.exp(gauss(0, 0.08)), gauss(0, 0.07)
        if character == "/":
            return self.rng.uniform(0.95, 1.25), gauss(0, 0.06)
        if character == "1" and self.tall_ones:
            return self.rng.uniform(1.05, 1.5), gauss(0.04, 0.08)
        size = math.exp(gauss(0, 0.085 * uneven)) * (self.zero_size if character == "0" else 1)
        size = max(size * (self.small_digits if character in "0235" else 1), 0.45)
        if character in "1479" and self.rng.random() < self.long_stems:  # which hang below the line
            longer = self.rng.uniform(0.1, 0.45)
            return (1 + longer) * size, longer * self.rng.uniform(0, 0.6)
        if character.islower():
            return self.letter_size * size, (1 - self.letter_size) / 2
        return size, gauss(0, 0.05 * uneven) + self.rng.uniform(0, 0.5) * (1 - size)

    def placed(self, glyph: Glyph, character: str, scale: float) -> Glyph:
        """The glyph in this hand's size and width, with a slant and a turn of its own."""
        rng, uneven = self.rng, self.unevenness
        size, drop = self.size_and_drop(character)
        wide = scale * size * self.width * math.exp(rng.gauss(0, 0.1 * uneven))
        wide *= self.zero_width if character == "0" else 1
        wide *= rng.uniform(1.5, 3) if character == "-" and rng.random() < 0.08 else 1
        slant, turn = rng.gauss(0, 0.08 * uneven), rng.gauss(0, 0.045 * uneven)
        if character == "1" and not self.tall_ones and rng.random() < 0.25 * uneven:  # a quick 1 leans more
            slant -= rng.uniform(0, 0.35)
        across, down = wide * (1 + turn * 1j), scale * size * (1j + slant - turn)
        origin = (0.5 + drop * scale) * 1j - 0.5 * down
        strokes = [origin + across * stroke.real + down * stroke.imag for stroke in glyph.strokes]
        if character in DIGITS and rng.random() < 0.02:  # gone over again
            strokes += [stroke * rng.gauss(1, 0.06) + rng.gauss(0, 0.05) for stroke in strokes]
        return Glyph(strokes, wide * glyph.width, wide * glyph.centre)

    def write(self, run: Run, writing: Writing) -> None:
        rng, start, first_stroke = self.rng, writing.end, len(writing.strokes)
        scale = {"raised": rng.uniform(0.45, 0.65), "word": rng.uniform(0.8, 1.2)}.get(run.style, 1)
        rise = rng.uniform(0.25, 0.5) if run.style == "raised" else 0
        shape_of = self.scribe.neat_glyph if self.is_neat else self.scribe.glyph
        beside_half = rng.uniform(0.55, 1) if run.text.endswith(HALF) else 1
        cursive = run.style == "word" and rng.random() < 0.5
        for before, character in pairwise(" " + run.text):
            gap = 0 if before == " " else scale * self.gap(before, character)
            gap = min(gap, 0.25) if run.style == "word" else gap
            if gap > self.clear_gap:
                writing.add_space(gap)
            size = scale * (beside_half if character in DIGITS else 1)
            shape = BARE_ONE if character == "1" and self.tall_ones else shape_of(character, rng)
            glyph, left = self.placed(shape, character, size), writing.end + gap
            strokes = [stroke + (left - rise * 1j) for stroke in oriented(glyph, run.style, rng)]
            zeros = before == character == "0" and self.joins_zeros
            dragged = self.joins_digits and (before + character).isdigit() and rng.random() < 0.6
            if zeros and rng.random() < 0.6:  # from top to top
                writing.strokes.append(np.array([top_of(writing.strokes[-1]), top_of(strokes[0])]))
            elif zeros or dragged or (cursive and before.islower()):
                strokes[0] = np.append(writing.strokes[-1][-1], strokes[0])
            writing.strokes += strokes
            writing.add(label_of(character, run), left + glyph.centre)
            writing.end = left + glyph.width
        writing.end_span(run)
        if run.style == "struck":
            writing.strokes += strike(start, writing.end, rng)
        elif run.style == "raised" and rng.random() < 0.3:  # cents are often underlined
            foot = np.concatenate(writing.strokes[first_stroke:]).imag.max() + 0.1
            writing.strokes.append(np.array([start, writing.end]) + foot * 1j)


def label_of(character: str, run: Run) -> str:
    return character if run.style in ("plain", "raised") else UNREAD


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


class Printer:
    def __init__(self, rng: random.Random) -> None:
        self.rng, self.font = rng, fonts.SEVEN_SEGMENTS if rng.random() < 0.04 else rng.choice(fonts.FONTS)
        self.width, self.tracking = rng.uniform(0.72, 1.05), rng.uniform(-0.06, 0.08)
        self.pen, self.slant, self.clear_gap = rng.choice([0, 0, 0, 0.02, 0.04, 0.08]), 0.0, 0.24

    def write(self, run: Run, writing: Writing, size: float = 1) -> None:
        rng = self.rng
        foreign = run.style == "word" and rng.random() < 0.1
        for character in run.text:
            if foreign or character == IDEOGRAPH:
                character = rng.choice(FOREIGN_LETTERS)
            outlines, width = fonts.outlines_of(character, self.font)
            origin, wide = writing.end + (1 - size) * 1j, size * self.width
            writing.outlines += [origin + wide * each.real + size * 1j * each.imag for each in outlines]
            writing.add(label_of(character, run), writing.end + wide * width / 2)
            writing.end += wide * width + self.tracking
        writing.end_span(run, size)


def typeset(runs: list[Run], writer: Hand | Printer, label: Printer | None = None) -> Writing:
    """With a `label`, words are in its print, as on a form."""
    writing, rng = Writing(pen=writer.pen), writer.rng
    for run, following in zip(runs, [*runs[1:], Run("")], strict=False):
        writing.start = writing.end
        if label and run.style == "word":
            label.write(Run(run.text + rng.choice(["", ":"]), "word"), writing, rng.uniform(0.4, 1))
        elif isinstance(writer, Hand) or run.style in ("plain", "word"):
            writer.write(run, writing)
        else:
            writer.write(Run(run.text), writing)
        gap = writer.clear_gap + 0.05 + rng.expovariate(rng.choice([2.2, 2.2, 8]))
        if following.style == "raised" and isinstance(writer, Hand):
            gap = rng.uniform(0.03, 0.35)
        elif following.attached:
            writing.end += rng.uniform(0.1, 0.35)
            continue
        writing.add_space(gap)
        writing.end += gap if following.text else 0
    return writing
