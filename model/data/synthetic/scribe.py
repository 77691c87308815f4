"""Writes the single characters of a line. Points are complex numbers, and digits are 1 high."""

import cmath
import random
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats
from inkdigit.data.synthetic.hand import follow, pen_path, warp
from inkdigit.data.synthetic.skeletons import styles
from inkdigit.ink.symbols import DIGITS, SIGNS

# Characters that the skeleton files cannot name as they are, and capitals that are written like digits.
NAMES = {":": "colon", "(": "open", ")": "close", "#": "hash", "O": "0", "I": "1", "S": "5"}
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
            ways = rng.choices([ways, ways[:4], styles("cursive.txt")[name]], [55, 25, 20])[0]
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
