"""Tells a rule from writing that happens to stand in line, such as a column of ones."""

from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask, Raster
from inkdigit.reading.tables.ridges import STRIP, Pieces, Ridge

BESIDE = 12  # pixels to either side of a ridge that are looked at
LONGEST_STRETCH = 100  # pixels
DOT_GAP = 0.6  # of the dots' darkness, which blur leaves between them
BREAK = 0.4  # of the ridge's darkness: anything lighter is a break in it
CROWDED_BREAK = 0.7  # likewise, with writing close beside it, where blur fills the breaks
DEEP = 14  # grey levels that a break is at least deep, so that the grain on a faint rule is none
THICKEST_DOT = 6  # pixels from the middle of a dotted rule to the paper beside it
DOTS = 2.3  # breaks to a cell; writing has two, one before it and one after
EXACT_DOTS, MANY_DOTS = 1.4, 7  # breaks to a cell, and in all, that suffice where they are exactly even
EVEN, EXACT = 0.65, 0.8  # of the breaks follow each other at one distance
CLEAR = 0.6  # of a dotted rule's length has bare paper on both sides
BARE = 0.85  # likewise, for a rule that may fade here and there


def band(darkness: Raster, along: Floats, across: Floats, reach: int = BESIDE) -> Raster:
    """The pixels on and beside a course, which runs along the middle row."""
    y = across.astype(np.float32) + np.arange(-reach, reach + 1, dtype=np.float32)[:, None]
    x = along.astype(np.float32)[None].repeat(len(y), axis=0)
    if darkness.strides[0] == 1:  # a transposed view, all of which OpenCV would copy
        return cv2.remap(darkness.T, y, x, cv2.INTER_LINEAR)
    return cv2.remap(darkness, x, y, cv2.INTER_LINEAR)


def half_width(profile: Floats, share: float) -> int:
    """How far from its middle a rule's profile has fallen to this share of its height, on both sides."""
    middle, greys, reach = len(profile) // 2, profile.tolist(), 1
    for side in greys[middle:], greys[middle::-1]:
        level = min(side) + share * (max(side[:2]) - min(side))
        reach = max(reach, next((step for step, grey in enumerate(side) if grey <= level), 0))
    return reach


def is_print(darkness: Raster, pieces: Pieces) -> Mask:
    """A quick look at all ridges at once: the edges of print are often broken, and have ink beside them."""
    x, y, counts = pieces.along.astype(int), (pieces.across + 0.5).astype(int), pieces.counts

    def darkest(*offsets: int) -> Raster:
        rows = (y + np.array(offsets)[:, None]).clip(0, len(darkness) - 1)
        greys: Raster = darkness[rows, x].max(axis=0)
        return greys

    def mean(values: Floats) -> Floats:
        means: Floats = np.add.reduceat(values, pieces.starts, dtype=float) / counts
        return means

    on = darkest(-1, 0, 1)
    level = np.repeat(mean(on), counts)
    broken = mean(on < 0.2 * level) > np.maximum(0.1, 3 / counts)
    crowded = mean(darkest(-6, -5, -4, 4, 5, 6) > 0.6 * level) > 0.45
    return broken & crowded


def as_rule(darkness: Raster, ridge: Ridge, junctions: Floats) -> Ridge | None:
    """The ridge with its measurements, if it runs unbroken from junction to junction or is cleanly dotted."""
    stops = stretches(ridge, junctions)
    if stops[-1] - stops[0] < 2 * STRIP:
        return None
    along = np.arange(stops[0], stops[-1] + 1)
    pixels = band(darkness, along, ridge.at(along))
    middle = pixels[BESIDE - 1 : BESIDE + 2].max(axis=0)
    floor, level, dots = np.sort(middle)[[len(middle) // 3, len(middle) // 2, len(middle) * 3 // 4]].tolist()
    reach = min(half_width(pixels.sum(axis=1, dtype=np.uint32), 0.3) + 2, BESIDE)
    beside = np.maximum(pixels[BESIDE - reach], pixels[BESIDE + reach])
    gaps = middle < min(DOT_GAP * dots, dots - DEEP)
    clear = float((beside < max(0.6 * dots, DEEP))[~gaps].mean())
    # A rule that is drawn along the paper's line goes on, paler but unbroken.
    nearby = np.minimum(
        cv2.dilate(middle[None], np.ones((1, LONGEST_STRETCH // 2), np.uint8))[0], float(level)
    )
    faded = np.minimum((BREAK if clear > CLEAR else CROWDED_BREAK) * nearby, nearby - DEEP)
    broken = middle <= np.maximum(faded, 0.1 * min(dots, 100) * (dots > 2 * DEEP) - 1)
    solid = np.logical_or.reduceat(broken, stops[:-1] - stops[0]).mean() < 0.5
    solid |= clear > (CLEAR if len(along) > LONGEST_STRETCH else BARE) and broken.mean() < 0.06
    if solid:
        return replace(ridge, strength=floor, clear=clear) if floor else None
    breaks = np.flatnonzero(gaps[1:] & ~gaps[:-1])
    per_cell, even = len(breaks) / (len(stops) - 1), evenness(breaks)
    exact = even > EXACT and len(breaks) >= MANY_DOTS
    many = len(breaks) > 3 and per_cell > (EXACT_DOTS if exact else DOTS)
    dotted = many and reach <= THICKEST_DOT and (clear > BARE or (clear > CLEAR and even > EVEN))
    # The edge of a line of print is evenly broken too, but the rest of the print is close beside it.
    dotted = dotted and inked_beside(pixels, reach, dots)[~gaps].mean() < (0.9 if exact else 0.5)
    return replace(ridge, strength=dots, clear=clear) if dotted else None


def inked_beside(pixels: Raster, reach: int, dots: float) -> Mask:
    around = np.vstack([pixels[BESIDE - reach - 3 : BESIDE - reach + 1], pixels[BESIDE + reach :][:4]])
    inked: Mask = cv2.dilate(around.max(axis=0)[None], np.ones((1, 5), np.uint8))[0] > max(0.6 * dots, DEEP)
    return inked


def evenness(dots: Integers) -> float:
    """The share of them that follow each other at one distance."""
    if len(dots) < 2:
        return 0
    steps = np.sort(np.diff(dots))
    step = steps[len(steps) // 2]
    return float((np.abs(steps - step) <= 1 + step / 8).mean())


def stretches(ridge: Ridge, junctions: Floats) -> Integers:
    """Where a ridge is divided to be judged: at its junctions, and in between where those are far apart."""
    start, end, places = ridge.along[2], ridge.along[-3], junctions.tolist()
    if ridge.length > LONGEST_STRETCH or len(places) < 2:
        # A rule drawn by hand may stop short of the outermost junctions.
        places = [start, *(place for place in places if start + 12 < place < end - 12), end]
    stops = sorted(set(map(int, places)))
    divided = stops[:1]
    for first, last in pairwise(stops):
        parts = (last - first) // LONGEST_STRETCH + 1
        divided += [first + (last - first) * (part + 1) // parts for part in range(parts)]
    return np.array(divided)
