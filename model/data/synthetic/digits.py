"""Synthesised handwriting: digits, and deliberate non-digits."""

from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Raster
from inkdigit.data.samples import NO_DIGIT, SEVERAL, Sample
from inkdigit.data.synthetic.hand import write
from inkdigit.data.synthetic.skeletons import catmull_rom, styles
from inkdigit.ink.ink import Bitmap, Drawing, Ink, bounds
from inkdigit.ink.rasters import outlines

T = TypeVar("T")
NO_DIGIT_SHARE, SEVERAL_SHARE = 0.14, 0.09


def pick(choices: list[T], rng: Generator) -> T:
    return choices[int(rng.random() * len(choices))]


def digit(label: int, rng: Generator) -> Drawing:
    return write(pick(pick(styles("digits.txt")[str(label)], rng), rng), rng)


def sign(rng: Generator) -> Drawing:
    lines = [line for character in styles("others.txt").values() for line in character]
    return write(pick(pick(lines, rng), rng), rng)


def scribble(rng: Generator) -> Drawing:
    """Tangled enough to be no digit: a short random curve often is one."""
    knots = rng.random((rng.integers(9, 24), 2)) * (rng.uniform(0.6, 1.6), 1)
    return Drawing.of([catmull_rom((rng.random() < 0.4,) * len(knots)) @ knots])


def blot(rng: Generator) -> Drawing:
    """A dot or a patch of shading: a spiral that is wound so tightly that the pen fills it."""
    if rng.random() < 0.4:
        return Drawing.of([rng.normal(size=(1, 2))])
    turns = np.linspace(0, 1, 200)
    spiral = turns * np.exp(2j * np.pi * rng.uniform(6, 14) * turns)
    return Drawing.of([np.column_stack([spiral.real * rng.uniform(0.8, 1.6), spiral.imag])])


def in_a_row(drawings: list[Drawing], gaps: list[float], axis: int = 0) -> Drawing:
    """Set the drawings side by side, or with axis 1 below each other. A negative gap overlaps them."""
    strokes, edge = [], 0.0
    for drawing, gap in zip(drawings, [0, *gaps], strict=True):
        low, high = bounds(drawing.points)
        shift = -(low + high) / 2
        shift[axis] = edge + gap - low[axis]
        strokes += [stroke + shift for stroke in drawing.strokes]
        edge = high[axis] + shift[axis]
    return Drawing.of(strokes)


def several(rng: Generator) -> Drawing:
    digits = [digit(label, rng) for label in rng.integers(10, size=pick([2, 2, 2, 2, 2, 2, 3, 4], rng))]
    if rng.random() < 0.05:  # bare strokes side by side are the easiest to take for one digit
        digits = [write(styles("digits.txt")["1"][0][0], rng) for _ in digits]
        return in_a_row(digits, rng.uniform(0.05, 0.5, len(digits) - 1).tolist())
    stacked = rng.random() < 0.08
    gaps = rng.uniform(0.15 if stacked else -0.08, pick([0.04, 0.5], rng) + 0.3 * stacked, len(digits) - 1)
    return in_a_row(digits, gaps.tolist(), axis=int(stacked))


def drawn(rng: Generator, with_non_digits: bool) -> Sample:
    chance = rng.random() if with_non_digits else 1
    if chance < NO_DIGIT_SHARE:
        return Sample(pick([sign] * 22 + [scribble] * 4 + [blot], rng)(rng), NO_DIGIT)
    if chance < NO_DIGIT_SHARE + SEVERAL_SHARE:
        return Sample(several(rng), SEVERAL)
    label = int(rng.integers(10))
    return Sample(digit(label, rng), label)


def edge_count(raster: Raster) -> int:
    return len(outlines(raster, with_holes=True))


def inked(drawing: Ink, rng: Generator) -> Bitmap:
    """The drawing as a picture of it might show it: any pen, uneven pressure, low resolution."""
    if isinstance(drawing, Bitmap):
        return drawing
    pen = pick([1, 2, 3, 3, 4, 5, 5, 5, 6, 7, 8, 9, 10, 11, 12, 14], rng)
    raster = drawing.raster(pen)
    # People with a broad pen mostly keep their loops open: a filled 9 would teach that a fat 7 is a 9.
    if pen > 4 and rng.random() < 0.95 and edge_count(raster) < edge_count(thin := drawing.raster(3)):
        raster = thin
    if rng.random() < 0.3:
        pressure = cv2.resize(rng.uniform(0.3, 1.5, (5, 5)), raster.shape[::-1])
        swollen = cv2.GaussianBlur(raster, (0, 0), 1.3) * pressure
        raster = (swollen * (600 / swollen.max()) - 90).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        size = np.ceil(np.multiply(raster.shape[::-1], rng.uniform(0.2, 0.45))).astype(int)
        raster = cv2.resize(raster, size.tolist(), interpolation=cv2.INTER_AREA)
    return Bitmap(raster)
