"""Synthesised lines: a text, set in some hand or font, as a canvas or a camera would show it."""

import random
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.data.synthetic import fonts, lens
from inkdigit.data.synthetic.scribe import Scribe
from inkdigit.data.synthetic.stationery import SWATCH, Swatches, rulings, window
from inkdigit.data.synthetic.texts import line_of_text
from inkdigit.data.synthetic.typesetting import Writing, typeset

SIZE = fonts.DIGIT_HEIGHT  # pixels; lines are inked at this size, and then shrunk
CLEAN_SHARE = 0.35  # of lines that come from a canvas, without paper


class SyntheticLine(NamedTuple):
    darkness: Raster
    text: str  # with a space after every number, and a ? for every letter
    centres: Floats  # x of each character of the text, in pixels


def synthetic_lines(seed: tuple[int, ...]) -> Iterator[SyntheticLine]:
    arrays = np.random.default_rng(seed)
    rng = random.Random(arrays.random())  # for single numbers, Python's generator is ten times as fast
    scribe, swatches = Scribe(arrays), Swatches(arrays)
    while True:
        writing = typeset(line_of_text(rng), scribe, rng)
        ink, centres, top = inked(writing, rng)
        scale = min(
            rng.choice([rng.uniform(12, 24), 26, 30, 34, 36]) / SIZE, *np.divide(SWATCH, ink.shape) * 0.99
        )
        # Any aspect for print, which comes condensed and wide; a hand has chosen its own.
        stretch = 1 if writing.strokes else rng.uniform(0.72, 1.05)
        small = cv2.resize(cv2.blur(ink, (2, 2)), None, fx=min(scale * stretch, scale), fy=scale)
        if writing.symbols and rng.random() < (0.06 if writing.strokes else 0.65):
            small = out_of_focus(small, scale * SIZE, writing, rng)
        if rng.random() > CLEAN_SHARE or not writing.symbols:
            small = on_paper(small, top * scale, (top + SIZE) * scale, swatches, rng)
        yield SyntheticLine(small, "".join(writing.symbols), centres * small.shape[1] / ink.shape[1])


def inked(writing: Writing, rng: random.Random) -> tuple[Raster, Floats, float]:
    """The ink, where each character's centre has landed, and where the digits' tops have."""
    slant = (
        0
        if writing.prints
        else rng.choice([rng.gauss(0.04, 0.12)] * 2 + [rng.gauss(0.2, 0.2), rng.gauss(0.35, 0.2)])
    )
    tilt, sway = rng.gauss(0, 0.025), rng.choice([0, rng.uniform(0, 0.16)]) * (not writing.prints)
    growth = rng.gauss(0, 0.18) / max(writing.end, 3) * (not writing.prints)  # a hand tires, or spreads
    points = np.concatenate([*writing.strokes, np.array([0, max(writing.end, 0.3) + 1j])])
    along, down = points.real - writing.end / 2, points.imag - 0.5
    down *= 1 + growth * along
    x = points.real - slant * down
    y = (
        down
        + (0 if writing.prints else tilt) * along
        + sway * np.sin(along * rng.uniform(0.4, 1.2) + rng.uniform(0, 6))
    )
    most = rng.choice([0.15, 0.3, 0.7])
    left, right, above, below = (rng.uniform(0.07, most) for _ in range(4))
    blur = 0.15 * bool(writing.prints)  # room for it
    left, above = left - x.min() + blur, above - y.min() + blur
    shape = (above + y.max() + below + 1.5 * blur, left + x.max() + right + blur)
    ink = np.zeros([int(SIZE * side) for side in shape], np.uint8)
    pixels = (np.column_stack([x + left, y + above]) * SIZE).astype(np.int32)
    ends = np.cumsum([0, *map(len, writing.strokes)]).tolist()
    strokes = [pixels[start:end] for start, end in pairwise(ends)]
    pen = round(writing.pen * SIZE)
    cv2.polylines(ink, strokes, False, 255, pen)
    dots = [stroke for stroke in strokes if len(stroke) < 7 and abs(stroke[0] - stroke[-1]).max() < 4]
    cv2.polylines(ink, dots, False, 255, max(pen + rng.randint(0, 2), 4))  # a resting pen spreads
    stamp(ink, writing, left, above + 0.5, rng)
    return ink, (np.array(writing.centres) + left) * SIZE, (above - 0.5) * SIZE


def stamp(ink: Raster, writing: Writing, margin: float, baseline: float, rng: random.Random) -> None:
    """Add the printed characters."""
    weight = rng.choice([1, 1, 1, 2, 3, 4, 5])
    for raster, left, size in writing.prints:
        glyph = cv2.dilate(cv2.resize(raster, None, fx=size, fy=size), np.ones((weight, weight), np.uint8))
        x, y = int((left + margin) * SIZE), int(baseline * SIZE - size * fonts.BASELINE)
        place = ink[max(y, 0) : y + len(glyph), x : x + glyph.shape[1]]
        np.maximum(place, glyph[max(-y, 0) :][: len(place), : place.shape[1]], out=place)


def out_of_focus(ink: Raster, size: float, writing: Writing, rng: random.Random) -> Raster:
    lone_digit = not writing.strokes and len(writing.prints) == 1 and writing.symbols[0].isdigit()
    # Blurred, a zero with a dot in it is an 8.
    most = lens.LEGIBLE_ALONE if lone_digit and not fonts.dots_zero(writing.font) else lens.LEGIBLE_IN_A_ROW
    return lens.defocused(ink, size * rng.uniform(lens.SHARP, most), rng)


def on_paper(ink: Raster, top: float, foot: float, swatches: Swatches, rng: random.Random) -> Raster:
    def cut(swatch: Floats) -> Floats:
        return window(swatch, ink.shape, rng)

    pressure = (1 + rng.uniform(0, 0.25) * cut(rng.choice(swatches.clouds))).clip(0.4, 1.3)
    pressure *= 255 / max(int(ink.max()), 100)  # shrinking has paled a thin pen
    darkness = np.maximum(ink * pressure, rulings(ink.shape, top, foot, rng))
    if rng.random() < 0.33:
        darkness += rng.uniform(0.05, 0.36) * cut(rng.choice(swatches.patterns)) * (255 - darkness).clip(0)
    if rng.random() < 0.45:
        darkness = cv2.GaussianBlur(darkness, (5, 5), rng.uniform(0.3, 0.25 + 0.035 * (foot - top)))
    darkness += rng.uniform(0, 14) * cut(swatches.grain) + rng.uniform(0, 12) * cut(
        rng.choice(swatches.clouds)
    )
    contrast = rng.uniform(0.2, 0.75)
    seen: Raster = cv2.convertScaleAbs(np.maximum(darkness + rng.uniform(0, 25), 0), alpha=contrast)
    return seen
