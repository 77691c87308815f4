"""Tells a rule from writing that happens to stand in line, such as a column of ones."""

from dataclasses import replace

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.reading.tables.ridges import Ridge

BESIDE = 12  # pixels to either side of a ridge that are looked at
BREAK = 0.45  # of the ridge's darkness: anything lighter is a break in it
DEEP = 14  # grey levels that a break is at least deep, so that the grain on a faint rule is none
DOTS = 2.3  # breaks to a cell; writing has two, one before it and one after
CLEAR = 0.6  # of a dotted rule's length has bare paper on both sides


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


def as_rule(darkness: Raster, ridge: Ridge, junctions: Floats) -> Ridge | None:
    """The ridge with its measurements, if it runs unbroken from junction to junction or is cleanly dotted."""
    stops = np.unique((junctions if len(junctions) > 1 else ridge.along[[1, -2]]).astype(int))
    # A rule drawn by hand may stop short of the outermost junctions.
    if len(stops) > 2 or ridge.length > 100:
        stops = np.unique(stops.clip(int(ridge.along[2]), int(ridge.along[-3])))
    if stops[-1] - stops[0] < 8:
        return None
    along = np.arange(stops[0], stops[-1] + 1)
    pixels = band(darkness, along, ridge.at(along))
    middle = pixels[BESIDE - 1 : BESIDE + 2].max(axis=0)
    level = float(np.sort(middle)[len(middle) * 7 // 10])
    light = min(BREAK * level, level - DEEP)
    broken = middle < light
    reach = min(half_width(pixels.mean(axis=1), 0.3) + 2, BESIDE)
    beside = np.maximum(pixels[BESIDE - reach], pixels[BESIDE + reach])
    clear = float((beside < max(0.6 * level, DEEP))[~broken].mean())
    solid = np.logical_or.reduceat(broken, stops[:-1] - stops[0]).mean() < 0.6
    dotted = np.count_nonzero(broken[1:] & ~broken[:-1]) > DOTS * (len(stops) - 1) and clear > CLEAR
    return replace(ridge, strength=max(level, 1), clear=clear) if solid or dotted else None
