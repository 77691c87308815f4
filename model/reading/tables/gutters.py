"""Rows and columns that no rule parts, but a clear strip of paper does."""

from itertools import pairwise

import numpy as np

from inkdigit.common.arrays import Integers
from inkdigit.reading.tables.grid import usual
from inkdigit.reading.tables.marks import Marks

LINE = 0.4  # of the writing's height: a lower run of ink is part of a character, not a line
TALL = 1.8  # of a usual row
EVEN = 0.12  # of a usual row, by which even rows differ
GRAZING = 0.1  # of the ink in the middle of a line: no more lies on the rule beneath it
MANY_LINES = 4  # heights of the writing: a row that is higher holds several lines
TILTS = np.linspace(-0.25, 0.25, 41)  # pixels down for each pixel across
CLEARLY = 1.03  # times as sharp as level rows, that tilted ones must be
COLUMN_GAP = 1.2  # of the writing's height; the gaps between words and groups of digits are narrower


def runs(inked: Integers, gap: float, least: float) -> Integers:
    """(runs, 2): where each run of ink starts and ends. Runs are `gap` apart, and at least `least` long."""
    places = np.flatnonzero(inked)
    if not len(places):
        return np.zeros((0, 2), int)
    breaks = np.flatnonzero(np.diff(places) > gap)
    found = np.column_stack([places[np.r_[0, breaks + 1]], places[np.r_[breaks, -1]] + 1])
    long: Integers = found[found[:, 1] - found[:, 0] >= least]
    return long


def gutters(
    values: Integers, band: Integers, other: Integers, gap: float, least: float, needed: Integers
) -> list[list[int]]:
    """For each band, the gaps that run through it, where its `needed` cells have ink on both sides."""
    shape = band.max() + 1, values.max() + 1
    inked = np.bincount(band * shape[1] + values, minlength=shape[0] * shape[1]).reshape(shape)
    found = []
    for number, profile in enumerate(inked):
        places = [int(end + start) // 2 for (_, end), (start, _) in pairwise(runs(profile, gap, least))]
        if places:
            own, cells = values[band == number], other[band == number]
            places = [
                at for at in places if len(np.intersect1d(cells[own < at], cells[own > at])) >= needed[number]
            ]
        found.append(places)
    return found


def unruled_rows(marks: Marks, row: Integers, column: Integers, heights: Integers) -> list[int]:
    """A row of twice the usual height has lost a rule, even if no cell of it holds two lines."""
    found = gutters(
        marks.y, row, column, 1, LINE * marks.height, np.where(heights > TALL * usual(heights), 0, 2)
    )
    if len(found) > 2 and len(found[0]) < 3:
        found[0] = []  # headings that wrap
    return [place for places in found for place in places]


def lost_rules(marks: Marks, rows: Integers) -> list[int]:
    """Among even rows, one of just two or three times their height is so many, if the writing fits."""
    heights = np.diff(rows)
    multiples = heights / usual(heights)
    if len(heights) < 3 or np.mean(np.abs(multiples - 1) < EVEN) < 0.6:
        return []
    ink = np.bincount(marks.y, minlength=rows[-1])
    places = []
    for top, height, multiple in zip(rows.tolist(), heights.tolist(), multiples.tolist(), strict=False):
        count = round(multiple)
        between = [top + height * part // count for part in range(1, count)]
        band = ink[top : top + height]
        clear = all(ink[y] <= GRAZING * band.max() for y in between)
        several_lines = np.count_nonzero(band) > (count - 0.4) * marks.height
        if abs(multiple - count) < 2 * EVEN and (clear or several_lines):
            places += between
    return places


def tilt_of_rows(marks: Marks, top: int, bottom: int) -> float:
    """Rows without rules fan out in perspective. This is the slope of the last, which lines them up best."""
    within = marks.where((marks.y > top) & (marks.y < bottom))
    if bottom - top < MANY_LINES * marks.height or not len(within.x):
        return 0
    x, y = within.x[::4] - within.x.mean(), within.y[::4] - top
    levels = (y / (1 + TILTS[:, None] * x / (bottom - top)).clip(0.5) / 3).astype(int)
    sharpness = np.array([np.square(np.bincount(each)).sum() for each in levels])
    best = int(sharpness.argmax())
    return float(TILTS[best]) if sharpness[best] > CLEARLY * sharpness[len(TILTS) // 2] else 0


def unruled_columns(marks: Marks, row: Integers, column: Integers) -> list[int]:
    found = gutters(marks.x, column, row, COLUMN_GAP * marks.height, 1, np.full(column.max() + 1, 2))
    return [place for places in found for place in places]
