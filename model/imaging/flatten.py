"""Takes the light, the shade and the paper's own tone out of a page, and leaves the ink and the rulings."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.imaging.dark_rows import with_dark_rows_inverted
from inkdigit.imaging.flat import INKED, MARKED, against, is_sheet
from inkdigit.imaging.paper import FLAT_RIM
from inkdigit.imaging.photo import lead, pen_bound, without_strokes
from inkdigit.ink.rasters import above, quantile

PAPER_SIDE = 480  # pixels: paper changes slowly, so it is estimated at about this size
TWO_TONED = 2  # tinted pixels to each inked one: a canvas has no more, as only the ink's rim is grey
HEADROOM = 16  # of 255: where nothing is this much lighter than the middle of the page, there is no chalk
OUTDONE = 5  # nor is there where something in the middle is this many times as much darker
DEEPEST_SHADE = 0.4  # of the lit paper: anything darker is a desk, whose grain must not be amplified


@dataclass(frozen=True)
class FlatPage:
    darkness: Raster  # the share of the light that the ink takes away: 0 is paper, and 255 is black
    paper: Raster  # the page without its ink, at a reduced size
    grain: float  # how far the darkness of bare paper varies


def darkness(grey: Raster) -> Raster:
    return flatten(grey).darkness


def flatten(grey: Raster) -> FlatPage:
    factor = max(1, round(math.sqrt(grey.size) / PAPER_SIDE))
    small = shrunk(grey, min(factor, *grey.shape))
    if (level := canvas_level(small)) is not None:
        return FlatPage(against(grey, level)[0], np.full_like(small, 255), grain=1)
    chalk = is_chalk(small)
    if chalk:
        grey, small = cv2.bitwise_not(grey), cv2.bitwise_not(small)
    elif (inverted := with_dark_rows_inverted(grey, small)) is not None:
        grey, small = inverted, shrunk(inverted, min(factor, *grey.shape))
    small = cv2.GaussianBlur(small, (3, 3), 0.7)
    paper = without_strokes(small, pen_bound(small))
    lit = quantile(paper[::8], 0.8) + 1
    # Erring on the dark side keeps the sharp edge of a shadow or a desk from leaving a line.
    under = cv2.resize(cv2.erode(paper, np.ones((3, 3), np.uint8)), grey.shape[::-1])
    contrast = cv2.subtract(under, grey)
    # Shade dims ink and paper alike, so their ratio is what stays the same.
    light = np.full_like(under, lit - 1) if chalk else under.clip(int(DEEPEST_SHADE * lit + 1), 255)
    ratio = cv2.divide(contrast, light, scale=255)
    # Grain lifts the estimate of the paper, which is taken away again.
    sample = ratio[:: 2 * factor, ::factor]
    low, typical = quantile(sample, 0.16), quantile(sample, 0.5)
    grain = max(typical - low, quantile(twists(grey, 4 * factor + 1), 0.3) * 255 / lit, 1)
    return FlatPage(cv2.addWeighted(ratio, 1, ratio, 0, -typical), paper, grain)


def canvas_level(grey: Raster) -> float | None:
    """The background of a picture in just two greys, from which a pen of any width can be told."""
    level = quantile(grey[::3, ::3], 0.5)
    if np.mean(grey[::3, ::3] == level) < 0.5:
        return None
    contrast, peak = against(grey, level)
    sample = contrast[::3, ::3]
    tinted, inked = (np.count_nonzero(sample > share * peak) for share in (FLAT_RIM, INKED))
    if tinted > TWO_TONED * inked:
        return None
    left, top, width, height = cv2.boundingRect(above(contrast, MARKED * peak))
    return None if width and is_sheet(contrast[top : top + height, left : left + width], peak) else level


def is_chalk(grey: Raster) -> bool:
    """Whether the ink is the lighter: it is what stands out, in thin lines, from most of its surroundings."""
    height, width = grey.shape
    middle = grey[height // 4 : height - height // 4, width // 4 : width - width // 4]
    usual = quantile(middle, 0.6)
    if int(grey.max()) - usual < max(HEADROOM, (usual - int(middle.min())) / OUTDONE):
        return False
    step = max(1, min(grey.shape) // 48)
    votes = 0.0
    for window in (5, 15):  # in steps: for writing on a small note, and for large writing
        around = cv2.resize(cv2.medianBlur(grey[::step, ::step], window), grey.shape[::-1])
        square = np.ones((window * step // 2 + 1,) * 2, np.uint8)
        light = cv2.min(cv2.subtract(grey, around), cv2.morphologyEx(grey, cv2.MORPH_TOPHAT, square))
        dark = cv2.min(cv2.subtract(around, grey), cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, square))
        votes += lead(light, dark)
    return votes > 0


def twists(raster: Raster, step: int) -> Raster:
    """At every step, how the diagonals of a small square differ: by grain, but not by shade or rulings."""
    height, width = raster.shape
    padded = cv2.copyMakeBorder(raster, 0, 4, 0, 4, cv2.BORDER_REFLECT)
    a, b, c, d = (
        padded[y : y + height : step, x : x + width : step].astype(np.int16) for y in (0, 4) for x in (0, 4)
    )
    return cv2.convertScaleAbs(a - b - c + d)


def shrunk(raster: Raster, factor: int) -> Raster:
    """Each pixel is the mean of a square. OpenCV is quick at this only where the squares fit exactly."""
    if factor == 1:
        return raster
    height, width = raster.shape[0] // factor, raster.shape[1] // factor
    whole = raster[: height * factor, : width * factor]
    return cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)
