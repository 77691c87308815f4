"""Tells a rule from writing that happens to stand in line, such as a column of ones."""

from dataclasses import replace
from itertools import compress

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Raster
from inkdigit.reading.tables.ridges import STRIP, Ridge

BESIDE = 12  # pixels to either side of a ridge that are looked at
LONGEST_STRETCH = 100  # pixels
DOT_GAP = 0.6  # of the dots' darkness, which blur leaves between them
BREAK = 0.4  # of the ridge's darkness: anything lighter is a break in it
CROWDED_BREAK = 0.7  # likewise, with writing close beside it, where blur fills the breaks
DEEP = 14  # grey levels that a break is at least deep, so that the grain on a faint rule is none
THICKEST_DOT = 6  # pixels from the middle of a dotted rule to the paper beside it
CROWD = 150  # ridges: fewer are quick to vet one by one
DOTS = 2.3  # breaks to a cell; writing has two, one before it and one after
CLEAR = 0.6  # of a dotted rule's length has bare paper on both sides
BARE = 0.85  # likewise, for a rule that may fade here and there


def band(darkness: Raster, along: Floats, across: Floats, reach: int = BESIDE) -> Raster:
    """The pixels on and beside a course, which runs along the middle row."""
    y = (across + np.arange(-reach, reach + 1)[:, None]).astype(np.float32)
    return cv2.remap(darkness, np.tile(along.astype(np.float32), (len(y), 1)), y, cv2.INTER_LINEAR)


def half_width(profile: Floats, share: float) -> int:
    """How far from its middle a rule's profile has fallen to this share of its height, on both sides."""
    middle = len(profile) // 2
    reach = 1
    for side in profile[middle:], profile[middle::-1]:
        floor = float(side.min())
        reach = max(reach, int(np.argmax(side <= floor + share * (float(side[:2].max()) - floor))))
    return reach


def without_print(darkness: Raster, ridges: list[Ridge]) -> list[Ridge]:
    """A quick look at all ridges at once: the edges of print are often broken, and have ink beside them."""
    if len(ridges) < CROWD:
        return ridges
    x, y = np.concatenate([(ridge.along, ridge.across + 0.5) for ridge in ridges], axis=1).astype(int)
    counts = np.array([len(ridge.along) for ridge in ridges])

    def darkest(*offsets: int) -> Raster:
        rows = (y + np.array(offsets)[:, None]).clip(0, len(darkness) - 1)
        greys: Raster = darkness[rows, x].max(axis=0)
        return greys

    def mean(values: Floats) -> Floats:
        means: Floats = np.add.reduceat(values, np.cumsum(counts) - counts, dtype=float) / counts
        return means

    on = darkest(-1, 0, 1)
    level = np.repeat(mean(on), counts)
    broken = mean(on < 0.2 * level) > np.maximum(0.1, 3 / counts)
    crowded = mean(darkest(-6, -5, -4, 4, 5, 6) > 0.6 * level) > 0.45
    return list(compress(ridges, ~(broken & crowded)))


def as_rule(darkness: Raster, ridge: Ridge, junctions: Floats) -> Ridge | None:
    """The ridge with its measurements, if it runs unbroken from junction to junction or is cleanly dotted."""
    stops = stretches(ridge, junctions)
    if stops[-1] - stops[0] < 2 * STRIP:
        return None
    along = np.arange(stops[0], stops[-1] + 1)
    pixels = band(darkness, along, ridge.at(along))
    middle = pixels[BESIDE - 1 : BESIDE + 2].max(axis=0)
    floor, level, dots = np.sort(middle)[[len(middle) // 3, len(middle) // 2, len(middle) * 3 // 4]].tolist()
    reach = min(half_width(pixels.mean(axis=1), 0.3) + 2, BESIDE)
    beside = np.maximum(pixels[BESIDE - reach], pixels[BESIDE + reach])
    gaps = middle < min(DOT_GAP * dots, dots - DEEP)
    clear = float((beside < max(0.6 * dots, DEEP))[~gaps].mean())
    broken = middle <= max(
        min((BREAK if clear > CLEAR else CROWDED_BREAK) * level, level - DEEP),
        0.1 * dots * (dots > 2 * DEEP) - 1,
    )
    solid = np.logical_or.reduceat(broken, stops[:-1] - stops[0]).mean() < 0.5
    solid |= clear > BARE and broken.mean() < 0.06
    if solid:
        return replace(ridge, strength=floor, clear=clear) if floor else None
    breaks = np.flatnonzero(gaps[1:] & ~gaps[:-1])
    many = len(breaks) > max(DOTS * (len(stops) - 1), 3)
    dotted = many and (clear > BARE or (clear > CLEAR and regular(breaks)))
    return replace(ridge, strength=dots, clear=clear) if dotted and alone(pixels, reach, dots) else None


def alone(pixels: Raster, reach: int, dots: float) -> bool:
    """The edge of a line of print is evenly broken too, but the rest of the print is close beside it."""
    if reach > THICKEST_DOT:
        return False
    around = np.vstack([pixels[BESIDE - reach - 3 : BESIDE - reach + 1], pixels[BESIDE + reach :][:4]])
    inked = cv2.dilate(around.max(axis=0)[None], np.ones((1, 5), np.uint8)) > max(0.6 * dots, DEEP)
    return bool(inked.mean() < 0.5)


def regular(dots: Integers) -> bool:
    """Whether most follow each other at one distance."""
    steps = np.sort(np.diff(dots))
    step = steps[len(steps) // 2]
    return bool((np.abs(steps - step) <= 1 + step / 8).mean() > 0.65)


def stretches(ridge: Ridge, junctions: Floats) -> Integers:
    """Where a ridge is divided to be judged: at its junctions, and in between where those are far apart."""
    start, end = ridge.along[[2, -3]]
    if ridge.length > LONGEST_STRETCH or len(junctions) < 2:
        # A rule drawn by hand may stop short of the outermost junctions.
        junctions = np.array([start, *junctions[(junctions > start + 12) & (junctions < end - 12)], end])
    stops = np.unique(junctions.astype(int))
    parts = np.append(0, np.cumsum(np.diff(stops) // LONGEST_STRETCH + 1))
    divided: Integers = np.interp(np.arange(parts[-1] + 1), parts, stops).astype(int)
    return divided
