"""Writes the single characters of a line. Points are complex numbers, and digits are 1 high."""

import cmath
import random
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats
from inkdigit.data.synthetic.hand import follow, pen_path, warp
from inkdigit.data.synthetic.skeletons import styles

# Characters that the skeleton files cannot name as they are, and capitals that are written like digits.
NAMES = {":": "colon", "(": "open", ")": "close", "#": "hash", "✓": "tick", '"': "ditto"}
NAMES |= {"O": "0", "I": "1", "S": "5"}
HALF, IDEOGRAPH = "½", "字"  # which are put together from other strokes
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

    def neat_glyph(self, character: str, rng: random.Random) -> Glyph:
        """Just as its pen path has it, for careful hands and for a mouse's straight lines."""
        if character in (HALF, IDEOGRAPH):
            return self.glyph(character, rng)
        ways = styles(f"{file_of(character)}.txt")[NAMES.get(character, character)]
        skeleton = rng.choice(rng.choice(rng.choice([ways, ways[:1]])))
        return glyph_of([stroke.spline @ stroke.knots @ np.array([1, 1j]) for stroke in skeleton])

    def write(self, character: str, rng: random.Random) -> Glyph:
        if character in (HALF, IDEOGRAPH):
            return glyph_of(self.half(rng) if character == HALF else ideograph(rng))
        name, file = NAMES.get(character, character), file_of(character)
        ways = styles(f"{file}.txt")[name]
        if file == "digits":  # which lists the usual ways first
            ways = rng.choices([ways, ways[:4], styles("cursive.txt")[name]], [42, 33, 25])[0]
        skeleton = rng.choice(rng.choice(ways))
        if file == "signs":  # too small for a digit's hooks and tails
            error = rng.uniform(0.2, 1) * (0.012 if character in ".:" else 0.03)
            paths = [
                each.spline @ (each.knots + self.rng.normal(0, error, each.knots.shape)) for each in skeleton
            ]
            paths = [warp(path, 0.7, self.rng) if character not in ".,:÷°" else path for path in paths]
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
        return glyph_of(strokes)

    def half(self, rng: random.Random) -> list[Floats]:
        """A small 1 and a small 2, around a slash or above and below a bar."""
        size = rng.uniform(0.42, 0.9)
        bare = [np.array([rng.gauss(0, 0.2), 1j])]
        one = bare if rng.random() < 0.75 else self.glyph("1", rng).strokes
        two = [stroke * rng.uniform(0.9, 1.25) for stroke in self.glyph("2", rng).strokes]
        if rng.random() < 0.36:
            size, reach = min(size, 0.75), rng.uniform(0.25, 0.5)
            bar = np.array([0.5j - reach, complex(reach, rng.gauss(0.48, 0.05))])
            above, below = rng.gauss(0, 0.05) + (0.42 - size) * 1j, 0.6j - 0.3 * size
        else:
            lean, reach = rng.uniform(0.12, 0.9), rng.uniform(0.42, 0.85)
            bar = 0.5j + reach * np.array([lean - 1j, rng.gauss(0, 0.06), 1j - lean])
            level = rng.choice([0, rng.uniform(0, 0.4)]) * size  # some write it nearly as 1/2
            above = complex(-rng.uniform(0.03, 0.4) - level / 2, rng.uniform(0.4, 0.62) - size + level)
            below = complex(rng.uniform(0.02, 0.35) + level / 3, rng.uniform(0.4, 0.62) - level)
        strokes = [*(above + size * each for each in one), bar, *(below + size * each for each in two)]
        if rng.random() < 0.15:  # without lifting the pen
            return (
                [np.concatenate(strokes)] if rng.random() < 0.4 else [strokes[0], np.concatenate(strokes[1:])]
            )
        return strokes


def file_of(character: str) -> str:
    name = NAMES.get(character, character)
    return next(each for each in ("digits", "signs", "letters", "others") if name in styles(f"{each}.txt"))


def glyph_of(strokes: list[Floats]) -> Glyph:
    across = np.concatenate(strokes).real
    left, right = across.min(), across.max()
    centre = (across.mean() + (left + right) / 2) / 2 - left
    return Glyph([stroke - left for stroke in strokes], float(right - left), float(centre))


def ideograph(rng: random.Random) -> list[Floats]:
    """Bars, stems, sweeps and hooks in a square, as in a Chinese character."""
    shapes = ([0, 1], [0, 1], [0, 1j], [0, 1j], [1, 0.7 + 0.6j, 1j], [0, 0.4 + 0.6j, 1 + 1j], [0, 1, 1 + 1j])
    strokes = []
    for shape in rng.choices(shapes, k=rng.randint(4, 11)):
        width, height, points = rng.uniform(0.25, 0.95), rng.uniform(0.25, 1.1), np.array(shape, complex)
        corner = complex(
            rng.uniform(0, 1 - width * points.real.max()), rng.uniform(0, 1.1 - height * points.imag.max())
        )
        strokes.append(corner + width * points.real + 1j * height * points.imag)
    return strokes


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
