"""Synthesised handwriting: digits, and deliberate non-digits."""

import random
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Raster
from inkdigit.data.samples import NO_DIGIT, SEVERAL, Sample
from inkdigit.data.synthetic import lens
from inkdigit.data.synthetic.cells import cell
from inkdigit.data.synthetic.fonts import DIGIT_HEIGHT, FONTS, dots_zero, printed
from inkdigit.data.synthetic.hand import write
from inkdigit.data.synthetic.scribbles import blot, scribble
from inkdigit.data.synthetic.skeletons import styles
from inkdigit.imaging.paper import find_ink
from inkdigit.ink.ink import PEN, Bitmap, Drawing, Ink, bounds
from inkdigit.ink.rasters import outlines

NO_DIGIT_SHARE, SEVERAL_SHARE = 0.24, 0.05  # of all samples
FORM_SHARE, BLURRED_SHARE, SPECKLED_SHARE = 0.08, 0.03, 0.02  # of the digits


def pick[T](choices: list[T], rng: Generator) -> T:
    return choices[int(rng.random() * len(choices))]


def digit(label: int, rng: Generator) -> Drawing:
    return write(pick(pick(styles("digits.txt")[str(label)], rng), rng), rng)


def sign(rng: Generator) -> Drawing:
    lines = [line for character in styles("others.txt").values() for line in character]
    return write(pick(pick(lines, rng), rng), rng)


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
    digits = [digit(int(label), rng) for label in rng.integers(10, size=pick([2, 2, 2, 2, 2, 2, 3, 4], rng))]
    if rng.random() < 0.05:  # bare strokes side by side are the easiest to take for one digit
        digits = [write(styles("digits.txt")["1"][0][0], rng) for _ in digits]
        return in_a_row(digits, rng.uniform(0.05, 0.5, len(digits) - 1).tolist())
    stacked = rng.random() < 0.08
    gaps = rng.uniform(0.15 if stacked else -0.08, pick([0.04, 0.5], rng) + 0.3 * stacked, len(digits) - 1)
    return in_a_row(digits, gaps.tolist(), axis=int(stacked))


def drawn(rng: Generator, with_non_digits: bool) -> Sample:
    """Without non-digits, there are only pen strokes. With them come print and forms' cells too."""
    chance = rng.random() if with_non_digits else 1
    if chance < NO_DIGIT_SHARE:
        kinds: list[Callable[[Generator], Ink]] = [*[sign] * 20, *[scribble] * 20, blot, printed_letter]
        return Sample(pick(kinds, rng)(rng), NO_DIGIT)
    if chance < NO_DIGIT_SHARE + SEVERAL_SHARE:
        return Sample(several(rng), SEVERAL)
    label = int(rng.integers(10))
    if with_non_digits and rng.random() < FORM_SHARE:
        return Sample(from_a_form(label, rng), label)
    if with_non_digits and rng.random() < BLURRED_SHARE:
        return Sample(out_of_focus(label, rng), label)
    drawing = digit(label, rng)
    return Sample(
        speckled(drawing, rng) if with_non_digits and rng.random() < SPECKLED_SHARE else drawing, label
    )


def printed_letter(rng: Generator) -> Bitmap:
    return Bitmap(printed(pick(list("ACEFHKMNPRUVWXYadehkmnpx#%&?+="), rng), rng))


def from_a_form(label: int, rng: Generator) -> Bitmap:
    """Print or handwriting, mostly as much of it as is found again in a cell."""
    content = (
        printed(str(label), rng) if rng.random() < 0.75 else digit(label, rng).raster(pick([2, 3, 5], rng))
    )
    found = find_ink(cell(content, rng)) if rng.random() < 0.8 else None
    return found or Bitmap(content)


def out_of_focus(label: int, rng: Generator) -> Bitmap:
    """Print, in any weight, without the pale rim of its blur."""
    plain = printed(str(label), rng, [font for font in FONTS if not dots_zero(font)])
    bold = cv2.dilate(np.pad(plain, DIGIT_HEIGHT // 3), np.ones((rng.integers(1, 6),) * 2, np.uint8))
    radius = DIGIT_HEIGHT / 2 * rng.uniform(lens.SHARP, lens.LEGIBLE_ALONE)
    blurred = lens.defocused(cv2.pyrDown(bold), radius, random.Random(rng.random()))
    grainy = blurred + rng.normal(0, rng.uniform(0, 10), blurred.shape)
    return Bitmap(cv2.convertScaleAbs(grainy * (grainy > rng.uniform(50, 80))))


def speckled(drawing: Drawing, rng: Generator) -> Drawing:
    low, high = bounds(drawing.points)
    specks = rng.uniform(low - 0.3, high + 0.3, (rng.integers(1, 5), 1, 2))
    return Drawing.of([*drawing.strokes, *specks])


def edge_count(raster: Raster) -> int:
    return len(outlines(raster, with_holes=True))


def inked(drawing: Ink, rng: Generator) -> Bitmap:
    """The drawing as a picture of it might show it: any pen, uneven pressure, low resolution."""
    if isinstance(drawing, Bitmap):
        return drawing
    pen = pick([1, 2, 3, 3, 4, 5, 5, 5, 6, 7, 8, 9, 10, 11, 12, 14], rng)
    raster = drawing.raster(pen)
    # People with a broad pen mostly keep their loops open: a filled 9 would teach that a fat 7 is a 9.
    if pen > PEN and rng.random() < 0.95 and edge_count(raster) < edge_count(usual := drawing.raster()):
        raster = usual
    if rng.random() < 0.3:
        pressure = cv2.resize(rng.uniform(0.3, 1.5, (5, 5)), raster.shape[::-1])
        swollen = cv2.GaussianBlur(raster, (0, 0), 1.3) * pressure
        raster = (swollen * (600 / swollen.max()) - 90).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        size = np.ceil(np.multiply(raster.shape[::-1], rng.uniform(0.2, 0.45))).astype(int)
        raster = cv2.resize(raster, size.tolist(), interpolation=cv2.INTER_AREA)
    return Bitmap(raster)
