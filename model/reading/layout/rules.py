"""Takes out what ties characters and rows together: the paper's rulings, frames, margins and underlines.

Lines are traced from left to right, and upright ones on the transposed raster. They may slope and bend.
"""

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.ink.rasters import above, quantile

STEP = 6  # pixels that a line is followed at a time
FOLLOWED = 0.05  # of the page's longer side: how far a ruling is followed from each point
SHORTEST = 0.1  # of the page: a piece of a ruling, as where it leaves the picture at a slant
LONG = 0.4  # of the page: how far a whole ruling runs at least
RULED = 2.8  # page widths that rulings add up to, and the three bars of a digit do not
RULED_UPRIGHT = 7  # the same for upright lines alone, which might be ones
MARGIN = 0.65  # of the page: on lined paper, one upright line of this length is a ruling too
DARKER = 1.35  # a ruling may be this much darker in places than it was traced
BRIDGE = np.ones((7, 7), np.uint8)  # a stroke is joined up again across a gap of less than this


def without_ruled_paper(darkness: Raster, noise: float) -> Raster:
    """Ink that is darker than the rulings, or crosses them, is left."""
    level = rulings(darkness, noise, RULED, LONG)
    upright = rulings(
        cv2.transpose(darkness), noise, *((RULED_UPRIGHT, LONG) if level is None else (MARGIN, MARGIN))
    )
    if level is None and upright is None:
        return darkness
    rest = darkness if level is None else cv2.subtract(darkness, level)
    rest = rest if upright is None else cv2.subtract(rest, cv2.transpose(upright))
    return mended(cv2.add(rest, rest), darkness)  # doubled, since ink adds little to a dark ruling


def rulings(darkness: Raster, noise: float, least: float, long: float) -> Raster | None:
    """Their darkness, if those that are `long` add up to `least`, both in widths of the raster."""
    lines = traced(darkness, FOLLOWED * max(darkness.shape), climb=3, noise=noise)
    if not lines.any():
        return None
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(above(lines, noise))
    lengths = np.r_[0, boxes[1:, cv2.CC_STAT_WIDTH]] / lines.shape[1]
    if lengths[lengths > long].sum() < least:
        return None
    usual = quantile(cv2.dilate(lines, np.ones((5, 1), np.uint8))[(lengths > long)[labels]], 0.8)
    lines = np.minimum(lines, np.uint8(usual)) * (lengths > SHORTEST)[labels]
    return widened(cv2.convertScaleAbs(lines, alpha=DARKER), darkness)


def without_long_lines(ink: Raster, length: float, level_length: float) -> Raster:
    """`ink` is 0 or 255. Upright and level lines of about so many pixels, or more, are erased."""
    level = widened(traced(ink, level_length, climb=1), ink)
    turned = cv2.transpose(ink)
    upright = cv2.transpose(widened(traced(turned, length, climb=1), turned))
    return mended(cv2.subtract(ink, cv2.max(level, upright)), ink)


def traced(darkness: Raster, length: float, climb: int, noise: float = 0) -> Raster:
    """For every STEP-th column, the darkness that holds along a path of this length to the left or right.

    A path rises or falls by at most `climb` pixels a step. This is known as a path opening.
    """
    thick = cv2.dilate(darkness, np.ones((3, 1), np.uint8))
    # Transposed, so that a step along the path is a shift by one whole row of memory.
    steps = cv2.transpose(cv2.erode(thick, np.ones((1, STEP), np.uint8), anchor=(0, 0))[:, ::STEP])
    fan = np.zeros((3, 2 * climb + 1), np.uint8)
    fan[0] = 1
    back = ahead = steps
    for _ in range(max(3, round(length / STEP))):
        back = cv2.min(steps, cv2.dilate(back, fan, borderValue=0))
        ahead = cv2.min(steps, cv2.dilate(ahead, fan[::-1], borderValue=0))
        if back.max() <= noise:
            return np.zeros(steps.shape[::-1], np.uint8)
    return cv2.transpose(cv2.max(back, ahead))


def widened(lines: Raster, like: Raster) -> Raster:
    """Back at full width, and a step longer at each end."""
    longer = cv2.dilate(lines, np.ones((1, 3), np.uint8))
    return cv2.resize(longer, None, fx=STEP, fy=1, interpolation=cv2.INTER_NEAREST)[:, : like.shape[1]]


def mended(rest: Raster, whole: Raster) -> Raster:
    """A stroke that crossed a line goes on at both sides of it, and gets back what lies between."""
    return cv2.min(whole, cv2.morphologyEx(rest, cv2.MORPH_CLOSE, BRIDGE))
