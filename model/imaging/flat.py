"""Ink on paper of one grey, as a canvas has; and tests for whether a picture is of that kind."""

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.ink.rasters import above, outlines, rim_of

# Shares of the darkest ink
MARKED = 1 / 8  # a pixel this dark is not bare paper
INKED = 1 / 2  # and one this dark is ink

TIGHT, TIGHT_SLACK = 0.9, 4  # a tight crop's ink spans this share of each side, less this many pixels
CANVAS_RIM = 0.7  # share of a canvas's rim that is bare, though ink runs off its edge
COVERED_SIDE = 0.9  # share of a side that a frame or a desk covers
MAX_COVERED_SIDES = 2  # as the stem and the foot of a digit may
MAX_CROSSINGS, CROSSINGS_PER_SQUARE = 6, 2  # lines through the rim; more for each height's worth of width
SHADED, SHADED_IF_COVERED = 2, 1.3  # marked pixels for each inked one, above which there is shade
AFLOAT_FROM, AFLOAT_TO = 0.08, 0.6  # shares of the ink's height: a mark between a speck and a whole digit

SHEET_FILL = 0.3  # share of its box that a sheet fills at least
SHEET_DEPTH = 0.24  # share of its longer side that lies between its middle and its edge
TWO_TONED = 0.5  # share of its area: if less than this is inked, the rest is paper
SOLID_FILL = 0.85  # share of its box: holes in a shape this solid are writing

CLOSE_UP_SIDE = 48  # pixels of the sample by which a close-up is recognised
CLOSE_UP_CONTRAST = 40  # of 255, that its ink has at least
CLOSE_UP_FILL = 0.06  # share of the picture that its ink covers at least
CONVEX = 0.92  # share of its convex hull that a sheet fills
CRISP = 1.4  # marked pixels for each inked one, at most: a pool of light fades out more slowly


def paper_level(grey: Raster, rim: Raster) -> float:
    """The paper is the side, dark or light, that holds the rim and above all the corners."""
    middle = (int(grey.min()) + int(grey.max())) / 2
    corners = grey[[0, 0, -1, -1], [0, -1, 0, -1]]
    light = np.count_nonzero(rim > middle) / rim.size + np.count_nonzero(corners > middle) / 4 > 1
    side = np.sort(rim[(rim > middle) == light])
    return float(side[len(side) // 2])


def against(grey: Raster, paper: float) -> tuple[Raster, float]:
    """How far each pixel is from the paper, on the side that has the ink; and the most that any is."""
    darkest, lightest, _, _ = cv2.minMaxLoc(grey)
    sheet = np.full_like(grey, paper)
    if paper - darkest > lightest - paper:
        return cv2.subtract(sheet, grey), paper - darkest
    return cv2.subtract(grey, sheet), lightest - paper


def spans(width: int, height: int, picture: Raster) -> bool:
    return height + TIGHT_SLACK >= TIGHT * len(picture) and width + TIGHT_SLACK >= TIGHT * picture.shape[1]


def is_cropped(grey: Raster, rim: Raster) -> bool:
    """Whether the rim is uneven only because ink reaches it, as in a tight crop or at a canvas's edge."""
    paper = paper_level(grey, rim)
    contrast, peak = against(grey, paper)
    ink = above(contrast, INKED * peak)
    _, _, width, height = cv2.boundingRect(ink)
    on_canvas = np.count_nonzero(rim == paper) > CANVAS_RIM * len(rim)
    if not (spans(width, height, grey) or on_canvas):
        return False
    # Rulings, frames, shadows and desks also reach the rim, but cross it often or follow it far.
    edges = [ink[:2], ink[:-3:-1], ink.T[:2], ink.T[:-3:-1]]  # each side's last row, and the one before
    # A ragged line that grazes the rim flickers in and out of the last row, without crossing it.
    crossings = sum(np.count_nonzero(np.diff(last | inner)) for last, inner in edges) / 2
    covered = sum(np.count_nonzero(last) > COVERED_SIDE * len(last) for last, _ in edges)
    marked = above(cv2.absdiff(grey, np.full_like(grey, paper)), MARKED * peak)
    shaded = cv2.countNonZero(marked) > (SHADED_IF_COVERED if covered else SHADED) * cv2.countNonZero(ink)
    ruled = crossings > MAX_CROSSINGS + CROSSINGS_PER_SQUARE * width / height
    if shaded or ruled or covered > MAX_COVERED_SIDES:
        return False
    # A desk leaves the writing afloat in the middle, where a tight crop has at most digits of full height.
    shortest, tallest = AFLOAT_FROM * height, np.inf if covered else AFLOAT_TO * height
    return not any(
        0 < left < grey.shape[1] - wide and 0 < top < len(grey) - tall and shortest < tall < tallest
        for left, top, wide, tall in map(cv2.boundingRect, outlines(marked))
    )


def close_up_paper(grey: Raster) -> float | None:
    """The paper's grey nearest to the ink's, if the ink is broad, crisp and outdoes the rim's unevenness."""
    step = -(-max(grey.shape) // CLOSE_UP_SIDE)
    sample = grey[::step, ::step]
    darkest, lightest, _, _ = cv2.minMaxLoc(sample)
    low, high, _, _ = cv2.minMaxLoc(rim_of(sample))
    excess, paper = max((low - darkest, low), (lightest - high, high))
    contrast, peak = against(sample, paper)
    inked, marked = (cv2.countNonZero(above(contrast, share * peak)) for share in (INKED, MARKED))
    strong = peak == excess > max(CLOSE_UP_CONTRAST, high - low)
    broad = CLOSE_UP_FILL * sample.size < inked < sample.size / 2
    if not (strong and broad and marked < CRISP * inked):
        return None
    # A sheet on a desk is broad and crisp too, but its outline is convex, and it has writing inside.
    ink = above(against(grey, paper)[0], INKED * peak)
    largest = max(outlines(ink), key=cv2.contourArea)
    convex = cv2.countNonZero(ink) > CONVEX * cv2.contourArea(cv2.convexHull(largest))
    return None if convex and len(outlines(ink, with_holes=True)) > 1 else paper


def is_sheet(contrast: Raster, peak: float) -> bool:
    """Whether what stands out is too broad for a pen: a sheet on a desk, or a canvas on a screen."""
    ink = above(contrast, MARKED * peak)
    area = cv2.countNonZero(ink)
    if area < SHEET_FILL * ink.size:
        return False
    padded = cv2.copyMakeBorder(ink, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    depth = float(cv2.distanceTransform(padded, cv2.DIST_L2, 3).max()) / max(ink.shape)
    two_toned = cv2.countNonZero(above(contrast, INKED * peak)) < TWO_TONED * area
    written_on = area > SOLID_FILL * ink.size and len(outlines(ink, with_holes=True)) > 1
    return depth > SHEET_DEPTH or two_toned or written_on
