"""Finds ink on paper that has light, shade and grain."""

import itertools

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.imaging.clutter import writing_in
from inkdigit.imaging.rulings import without_rulings
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.rasters import above, outlines, quantile

FAINTEST = 10  # of 255: less contrast than this is no ink, even without noise
INK_OVER_GRAIN, RULING_OVER_GRAIN = 6, 3  # times the paper's grain that each stands out at least
RULING_FLOOR = 2  # of 255, added to that
ONE_DEVIATION_BELOW = 0.16  # share of a normal distribution
LIT = 0.8  # share of the paper that is no lighter than its lit part
DEEPEST_SHADE = 0.4  # share of the lit paper's grey: anything darker is a desk
MAX_SHADE_GAIN = 1.3  # times its plain contrast that shaded ink may count

POLARITY_SIDE = 64  # pixels of the small copy on which light ink is told from dark
LINE_WIDTHS = (3, 5, 9)  # pixels of that copy

PEN_SEARCH_SIDE = 128  # pixels of the small copy on which the pen's width is found
PEN_WIDTHS = (1 / 32, 1 / 16, 1 / 8, 1 / 4)  # shares of its shorter side
EDGE_GAIN = 1.5  # ink's contrast over that of its edges, at most
ENOUGH_INK = 0.6  # share of the strongest ink that a wide enough closing finds
PEN_ALLOWANCE = 1.5  # times the narrowest width, added for safety

BAND_LEVEL, BAND_FLOOR = 1 / 6, 3  # where a band ends: a share of the strongest contrast, and of 255
BAND_REACH = 1 / 25  # share of the shorter side: a slanting band fades out this short of the edge
BAND_LENGTH = 0.8  # share of the picture

BORDER = 1 / 8  # share of each side in which ink counts half
SHORTEST_LINE, ENOUGH_LINE = 0.25, 150  # the area of the darkest line: pixels for each of a side, and in all


def ink_in_photo(grey: Raster) -> Bitmap | None:
    chalk = is_light_on_dark(grey)
    smooth = cv2.GaussianBlur(255 - grey if chalk else grey, (3, 3), 0.7)
    paper = without_strokes(smooth, pen_bound(smooth))
    # Grain lifts the estimate of the paper; take that away, and measure the ink against what is left.
    contrast = cv2.subtract(paper, smooth)
    low, typical = quantile(contrast[::4], ONE_DEVIATION_BELOW), quantile(contrast[::4], 0.5)
    grain = max(typical - low, 1)
    contrast = cv2.addWeighted(contrast, 1, contrast, 0, -typical)
    lit = quantile(paper[::8], LIT) + 1
    light = np.full_like(paper, lit - 1) if chalk else np.maximum(paper, np.uint8(DEEPEST_SHADE * lit + 1))
    # Shade dims ink and paper alike, so their ratio is what stays the same.
    contrast = without_rulings(
        cv2.divide(contrast, light, scale=lit), RULING_OVER_GRAIN * grain + RULING_FLOOR
    )
    # The grain of a dark desk would pass for strong ink by that ratio.
    peak = ink_strength(np.minimum(contrast, cv2.multiply(contrast, light, scale=MAX_SHADE_GAIN / lit)))
    if peak < max(MAX_SHADE_GAIN * FAINTEST, INK_OVER_GRAIN * grain):
        return None
    return writing_in(contrast, peak, (0, 0), paper)


def is_light_on_dark(grey: Raster) -> bool:
    """Writing is what stands out most. Broad shapes count less: they may be a sheet, or a fat 9's hole."""
    step = -(-max(grey.shape) // POLARITY_SIDE)
    small = grey[::step, ::step]
    # A median tells a tiny 8 from its holes, where a line's width cannot.
    surroundings = cv2.resize(cv2.medianBlur(small, 3), grey.shape[::-1])
    fine = lead(grey, surroundings) + light_lead(grey, step | 1)
    return fine + sum(light_lead(small, width) * (LINE_WIDTHS[0] / width) ** 2 for width in LINE_WIDTHS) > 0


def light_lead(grey: Raster, width: int) -> float:
    """How much more the light lines stand out than the dark ones, of those narrower than `width`."""
    square = np.ones((width, width), np.uint8)
    light, dark = (cv2.morphologyEx(grey, hat, square) for hat in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT))
    return lead(light, dark)


def lead(one: Raster, other: Raster) -> float:
    """The mean cube of their difference, which keeps its sign and favours strong ink; most in the middle."""
    rows, columns = (np.hanning(size + 2)[1:-1].astype(np.float32) ** 2 for size in one.shape)
    return float(rows @ cv2.pow(cv2.subtract(one, other, dtype=cv2.CV_32F), 3) @ columns) / one.size


def without_strokes(grey: Raster, width: int) -> Raster:
    """The paper alone: a closing fills dark lines narrower than `width`, and keeps the edges of shadows."""
    reach = width // 2 + 1
    # Extending the edges makes a strip of desk as broad as the desk is.
    padded = cv2.copyMakeBorder(grey, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
    closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((2 * reach + 1,) * 2, np.uint8))
    return closed[reach:-reach, reach:-reach]


def pen_bound(grey: Raster) -> int:
    """A width safely above the pen's, but low enough to leave the shadow of a hand in the paper."""
    step = max(1, round(min(grey.shape) / PEN_SEARCH_SIDE))
    small = cv2.erode(grey, np.ones((step, step), np.uint8))[::step, ::step]
    widths = [max(2, int(share * min(small.shape))) for share in PEN_WIDTHS]
    papers = [without_strokes(small, widths[0])]
    found = cv2.subtract(papers[0], small)
    strengths = [ink_strength(found)]
    if strengths[0] < ENOUGH_INK * np.ptp(small):  # or else no wider closing could find much more
        papers += [without_strokes(small, width) for width in widths[1:]]
    for finer, coarser in itertools.pairwise(papers):
        found = cv2.add(found, without_bands(cv2.subtract(coarser, finer)))
        # Ink has edges; what is broad and soft is light.
        edges = cv2.morphologyEx(found, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        strengths.append(min(ink_strength(found), EDGE_GAIN * ink_strength(edges)))
    wanted = ENOUGH_INK * max(strengths) if max(strengths) > 2 * FAINTEST else 0
    enough = next(index for index, strength in enumerate(strengths) if strength >= wanted)
    return int((widths[enough] + PEN_ALLOWANCE * widths[0]) * step)


def without_bands(contrast: Raster) -> Raster:
    """Drop what runs in from the edge and most of the way across: a shadow, a ruler, the desk."""
    marks = above(contrast, max(BAND_FLOOR, BAND_LEVEL * contrast.max()))
    height, width = marks.shape
    near = max(1, BAND_REACH * min(height, width))
    for outline in outlines(marks):
        left, top, wide, tall = cv2.boundingRect(outline)
        sides = sum(margin <= near for margin in (left, top, width - left - wide, height - top - tall))
        if sides > 1 or (sides and max(wide / width, tall / height) > BAND_LENGTH):
            cv2.floodFill(marks, None, outline[0, 0].tolist(), 0, flags=8)
    return cv2.bitwise_and(contrast, marks)


def ink_strength(contrast: Raster) -> float:
    """The contrast of the darkest line. Specks are too short to count, and the margins count less."""
    weighted = contrast // 2
    middle = tuple(slice(int(BORDER * side), side - int(BORDER * side)) for side in contrast.shape)
    weighted[middle] = contrast[middle]
    return quantile(weighted, 1 - min(ENOUGH_LINE, SHORTEST_LINE * contrast.size**0.5) / contrast.size)
