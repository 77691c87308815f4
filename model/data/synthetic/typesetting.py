"""Sets a text in one simulated hand, or in print. Points are complex numbers, and digits are 1 high."""

import cmath
import math
import random
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats, Raster
from inkdigit.data.synthetic import fonts
from inkdigit.data.synthetic.hand import follow, pen_path, warp
from inkdigit.data.synthetic.skeletons import styles
from inkdigit.data.synthetic.texts import Run
from inkdigit.ink.symbols import DIGITS, SIGNS, UNREAD

# Characters that the skeleton files cannot name as they are, and capitals that are written like digits.
NAMES = {":": "colon", "(": "open", ")": "close", "#": "hash", "O": "0", "I": "1", "S": "5"}
OPERATORS = "+-×÷=/"
PENS = (0.03, 0.05, 0.05, 0.05, 0.07, 0.07, 0.07, 0.1, 0.1, 0.1, 0.13, 0.18)
REUSE = 0.75  # the chance of taking a glyph that was written before, which saves most of the time


class Glyph(NamedTuple):
    strokes: list[Floats]  # from x = 0
    width: float
    centre: float


class Scribe:
    """Writes single characters, and keeps them for use in other lines."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.written: dict[str, list[Glyph]] = {}

    def glyph(self, character: str, rng: random.Random) -> Glyph:
        kept = self.written.setdefault(character, [])
        if len(kept) > 20 and rng.random() < REUSE:
            return rng.choice(kept)
        kept.append(self.write(character, rng))
        return kept[-1]

    def write(self, character: str, rng: random.Random) -> Glyph:
        name = NAMES.get(character, character)
        file = "signs" if character in SIGNS else "letters" if character.islower() else "others"
        file = "digits" if name in DIGITS else file
        ways = styles(f"{file}.txt")[name]
        if file == "digits":  # which lists the usual ways first
            ways = rng.choices([ways, ways[:4], styles("cursive.txt")[name]], [55, 20, 25])[0]
        skeleton = rng.choice(rng.choice(ways))
        if file == "signs":  # too small for a digit's hooks and tails
            error = rng.uniform(0.2, 1) * (0.012 if character in ".:" else 0.03)
            paths = [
                each.spline @ (each.knots + self.rng.normal(0, error, each.knots.shape)) for each in skeleton
            ]
            paths = [warp(path, 0.7, self.rng) if character in "()/+×-=" else path for path in paths]
        elif file == "letters":
            paths = [follow(stroke, 0.5, self.rng) for stroke in skeleton]
        else:
            paths = pen_path(skeleton, self.rng).strokes
            paths = list(map(rounded, paths)) if rng.random() < 0.5 else paths
        strokes = [path @ np.array([1, 1j]) for path in paths]
        if file == "digits":
            strokes = reproportioned(strokes, rng)
        elif character in "+×÷=()":
            turn = cmath.exp(1j * rng.gauss(0, 0.09 if character in "()" else 0.13))
            strokes = [(stroke - 0.5j) * turn + 0.5j for stroke in strokes]
        across = np.concatenate(strokes).real
        left, right = across.min(), across.max()
        centre = (across.mean() + (left + right) / 2) / 2 - left
        return Glyph([stroke - left for stroke in strokes], float(right - left), float(centre))


def reproportioned(strokes: list[Floats], rng: random.Random) -> list[Floats]:
    """With its waist higher or lower, its head wider or narrower than its foot, and its back bent."""
    waist, flare, bend = rng.gauss(0, 0.24), rng.gauss(0, 0.25), rng.gauss(0, 0.2)
    middle = float(strokes[0].real.mean())

    def moved(z: Floats) -> Floats:
        arch = (z.imag * (1 - z.imag)).clip(0)
        shifted: Floats = z + (bend + 1j * waist) * arch + flare * (z.imag - 0.5) * (z.real - middle)
        return shifted

    return list(map(moved, strokes))


def rounded(path: Floats) -> Floats:
    """A fluent hand has fewer kinks than one that draws a digit on its own."""
    path = path.copy()
    for _ in range(3):
        path[1:-1] = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
    return path


@dataclass
class Writing:
    """A line before it is inked. A space follows every number, the last one too."""

    strokes: list[Floats] = field(default_factory=list)
    prints: list[tuple[Raster, float, float]] = field(default_factory=list)  # with its left edge and size
    symbols: list[str] = field(default_factory=list)
    centres: list[float] = field(default_factory=list)
    end: float = 0.0
    pen: float = 0.0  # the width of its line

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
            return self.sign_size * math.exp(gauss(0, 0.2)), self.rng.choice([gauss(0, 0.1)] * 5 + [0.33])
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

    def write(self, run: Run, writing: Writing) -> None:
        rng, start, first_stroke = self.rng, writing.end, len(writing.strokes)
        scale = {"raised": rng.uniform(0.45, 0.65), "word": rng.uniform(0.8, 1.2)}.get(run.style, 1)
        rise = rng.uniform(0.25, 0.5) if run.style == "raised" else 0
        cursive = run.style == "word" and rng.random() < 0.5
        for before, character in zip(" " + run.text, run.text, strict=False):
            gap = 0 if before == " " else scale * self.gap(before, character)
            if run.style == "word":
                gap = min(gap, 0.15)
            if gap > self.clear_gap:
                writing.add_space(gap)
            glyph = self.scribe.glyph(character, rng)
            size, drop = self.size_and_drop(character)
            wide = scale * size * self.width * math.exp(rng.gauss(0, 0.1 * self.unevenness))
            wide *= self.zero_width if character == "0" else 1
            wide *= rng.uniform(1.5, 3) if character == "-" and rng.random() < 0.08 else 1
            # z·a + z̄·b is any linear map of the plane: here the glyph's own size, slant and turn.
            slant, turn = rng.gauss(0, 0.08 * self.unevenness), rng.gauss(0, 0.045 * self.unevenness)
            slant -= rng.uniform(0, 0.35) * (character == "1" and rng.random() < 0.3)  # a quick 1 leans more
            across, down = wide * (1 + turn * 1j), scale * size * (1j + slant - turn)
            a, b = (across - 1j * down) / 2, (across + 1j * down) / 2
            left = writing.end + gap
            origin = left + (0.5 + drop * scale - rise) * 1j - 0.5 * down
            strokes = [origin + a * stroke + b * stroke.conj() for stroke in glyph.strokes]
            if run.style == "turned":
                strokes = [2 * left + wide * glyph.width + 1j - stroke for stroke in strokes]
            elif run.style == "sideways":
                middle, way = left + 0.5 * wide + 0.5j, rng.choice([1j, -1j])
                strokes = [
                    middle + 1.3 * way * (stroke - left - wide * glyph.centre - 0.5j) for stroke in strokes
                ]
            zeros = before == character == "0" and self.joins_zeros
            dragged = self.joins_digits and (before + character).isdigit() and rng.random() < 0.6
            if zeros and rng.random() < 0.6:  # from top to top
                writing.strokes.append(np.array([top_of(writing.strokes[-1]), top_of(strokes[0])]))
            elif zeros or dragged or (cursive and before.islower()):
                strokes[0] = np.append(writing.strokes[-1][-1], strokes[0])
            writing.strokes += strokes
            writing.add(character if run.style in ("plain", "raised") else UNREAD, left + wide * glyph.centre)
            writing.end = left + wide * glyph.width
        if run.style == "struck":
            writing.strokes += strike(start, writing.end, rng)
        elif run.style == "raised" and rng.random() < 0.3:
            foot = np.concatenate(writing.strokes[first_stroke:]).imag.max() + 0.1
            writing.strokes.append(np.array([start, writing.end]) + foot * 1j)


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


def set_in_print(run: Run, writing: Writing, font: str, size: float, tracking: float) -> None:
    for character in run.text:
        raster = fonts.printed_glyph(character, font)
        width = size * raster.shape[1] / fonts.DIGIT_HEIGHT
        writing.prints.append((raster, writing.end, size))
        unread = run.style == "word" and character != ":"
        writing.add(UNREAD if unread else character, writing.end + width / 2)
        writing.end += width + tracking


def typeset(runs: list[Run], scribe: Scribe, rng: random.Random) -> Writing:
    hand, font = Hand(scribe, rng), rng.choice(fonts.FONTS)
    writing = Writing(pen=hand.pen)
    lone = len(runs) == 1 and runs[0].text in DIGITS  # as in a puzzle or a table
    in_print = rng.random() < (0.4 if lone else 0.11) and all(run.style in ("plain", "word") for run in runs)
    tracking = rng.uniform(-0.06, 0.08)
    for run, following in zip(runs, [*runs[1:], Run("")], strict=False):
        if in_print:
            colon = ":" if run.style == "word" and rng.random() < 0.2 else ""
            set_in_print(Run(run.text + colon, run.style), writing, font, 1, tracking)
        elif run.style == "word" and rng.random() < 0.5:  # the label of a field
            label = Run(run.text + rng.choice(["", ":"]), "word")
            set_in_print(label, writing, font, rng.uniform(0.4, 1), 0)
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
