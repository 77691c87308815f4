"""Recognises a picture that is one line already, such as a field cut from a cheque or a form."""

import math

import cv2
import numpy as np

from inkdigit.common.arrays import Mask, Raster
from inkdigit.imaging.flatten import FlatPage, shrunk
from inkdigit.imaging.photo import ink_strength
from inkdigit.reading.layout.dirt import LEGIBLE
from inkdigit.reading.layout.ink import FAINTEST

CROP_HEIGHT = 100  # pixels: a higher picture is a crop only if it is a strip of patterned paper
PATTERNED = 8  # of 255: the grain of such paper
CLEAR = 3  # times the grain: how far the ink must stand out
INK = 0.55  # of the darkest ink: darker than the pattern
BUSY = 0.15  # of the most strokes that a row of pixels crosses: one that crosses more lies in the writing
FILLED = 0.3  # of the picture's height: the least that the writing takes up
ENOUGH = 40  # pixels of the writing's height
MOSTLY = 0.6  # of the ink
FAINTEST_BOX = 8  # of 255
RUN = 10  # pixels to either side, over which an edge is straight or not
STRAIGHT = 0.2  # of the lower edge
SECOND = 0.45  # of the writing's height: another band that is this high is another line


def is_one_line(page: FlatPage) -> bool:
    height, width = page.darkness.shape
    if min(height, width) < LEGIBLE:
        return False
    if height > CROP_HEIGHT and (page.grain < PATTERNED or width < 2 * height):
        return False
    band, second = bands_in(clear_ink(page.darkness, page.grain))
    return band > FILLED * height and second < SECOND * band


def spare_detail(page: FlatPage) -> int:
    """The factor by which a close-up of one line, with nothing else in it, is larger than it need be."""
    height, width = page.darkness.shape
    if height <= CROP_HEIGHT or width < 2 * height:
        return 1
    step = math.ceil(height / CROP_HEIGHT)
    ink = clear_ink(shrunk(page.darkness, step), page.grain)
    band, second = bands_in(ink)
    if second or band < FILLED * len(ink):
        return 1
    # A low table makes one band too, but its marks are either small or the whole of it.
    _, _, widths, heights, areas = cv2.connectedComponentsWithStats(ink.view(np.uint8))[2][1:].T
    characters = (heights > band / 2) & (widths < 2 * heights)
    return max(1, step * band // ENOUGH) if areas[characters].sum() > MOSTLY * areas.sum() else 1


def may_be_boxed(page: FlatPage) -> bool:
    """Of one line: boxes and combs give it a straight lower edge, which writing alone has only in places."""
    if page.darkness.shape[1] < 2 * len(page.darkness):  # too short to tell
        return True
    inked = cv2.blur(page.darkness, (7, 1))[::-1] > max(FAINTEST_BOX, 2 * page.grain)
    feet = inked.argmax(axis=0)[inked.any(axis=0)]
    bends = np.abs(feet[: -2 * RUN] - 2 * feet[RUN:-RUN] + feet[2 * RUN :])
    level = np.abs(feet[: -2 * RUN] - feet[2 * RUN :]) <= RUN / 2
    return bool(np.count_nonzero(level & (bends <= 1)) >= STRAIGHT * len(bends))


def clear_ink(darkness: Raster, grain: float) -> Mask:
    smooth = cv2.GaussianBlur(darkness, (0, 0), max(0.5, len(darkness) / CROP_HEIGHT))
    peak = ink_strength(smooth)
    return smooth > (INK * peak if peak > max(FAINTEST, CLEAR * grain) else 255)


def bands_in(ink: Mask) -> tuple[int, int]:
    """The heights of the two highest bands of writing."""
    # Rules and most patterns run along the line, so it is the writing that a row of pixels crosses.
    crossings = np.convolve(np.count_nonzero(ink[:, 1:] > ink[:, :-1], axis=1), np.ones(3), "same")
    edges = np.flatnonzero(np.diff(crossings > BUSY * crossings.max(), prepend=False, append=False))
    *_, second, band = [0, 0, *sorted(np.diff(edges)[::2].tolist())]
    return band, second
