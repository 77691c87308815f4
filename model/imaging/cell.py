"""Finds the digit in a small cell that was cut from a form, together with scraps of its frame."""

import cv2
import numpy as np

from inkdigit.common.arrays import Mask, Raster
from inkdigit.imaging.flat import against, paper_level, spans
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.rasters import above, outlines, quantile, rim_of

SMALLEST_CELL, LARGEST_CELL = 20, 160  # pixels along a side
MAX_ASPECT = 1.6  # the longer side over the shorter
FAINTEST = 18  # of 255: less contrast is the grain of the paper, or print on its back

# Shares of the cell's side
MARGIN = 0.27  # scraps of frame lie this near the edge, and a digit reaches further in
FRAME_LENGTH = 0.8  # a straight line in the margin that is this long is frame
FRAME_WOBBLE = 0.025  # how far such a line may stray to either side
SMALLEST_DIGIT = 0.17
TALLEST_DIGIT = 0.85  # a taller one was cropped tightly

# Shares of the digit's darkest ink
HAZE = 0.22  # anything fainter is paper
STRONG = 0.5  # every part of a digit reaches this somewhere

FAINTEST_BESIDE_FRAME = 0.15  # share of the picture's whole range of greys
SPOTLESS = 0.2  # share of the pixels that have just the grey of the paper, as no photo has
PART_GAP = 0.2  # share of the digit's height: a loose bar or tail lies this near the rest


def is_cell_sized(grey: Raster) -> bool:
    shorter, longer = sorted(grey.shape)
    return bool(shorter >= SMALLEST_CELL and longer <= min(LARGEST_CELL, MAX_ASPECT * shorter))


def middle(values: Raster) -> Raster:
    top, left = (round(MARGIN * side) for side in values.shape)
    return values[top:-top, left:-left]


def main_marks(contrast: Raster, faintest: float) -> Mask:
    """The marks that reach the middle; failing that, those that are too broad for a scrap of frame."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(above(contrast, faintest))
    broad = np.flatnonzero(boxes[:, 2:4].min(axis=1) >= SMALLEST_DIGIT * len(contrast))
    central = np.setdiff1d(middle(labels), 0)
    return np.isin(labels, central if central.size else np.setdiff1d(broad, [0, *rim_of(labels)]))


def ink_in_cell(contrast: Raster, grey_range: float) -> Bitmap | None:
    """The main marks with their faint and their loose parts. None means blank."""
    main = main_marks(contrast, max(FAINTEST, FAINTEST_BESIDE_FRAME * grey_range))
    if not main.any():
        return None
    peak = int(contrast[main].max())
    labels = cv2.connectedComponents(above(contrast, HAZE * peak))[1]
    strong = labels * (contrast > STRONG * peak)
    body = np.isin(labels, np.setdiff1d(strong[main], 0)).view(np.uint8)
    _, _, width, height = cv2.boundingRect(body)
    if max(width, height) < SMALLEST_DIGIT * len(contrast):
        return None
    near = cv2.dilate(body, np.ones((2 * round(PART_GAP * height) + 1,) * 2, np.uint8))
    kept = body | np.isin(labels, np.setdiff1d(strong[near > 0], [0, *rim_of(labels)]))
    darkness = cv2.convertScaleAbs((contrast / peak - HAZE).clip(0) * kept, alpha=255 / (1 - HAZE))
    x, y, width, height = cv2.boundingRect(darkness)
    return Bitmap(darkness[y : y + height, x : x + width], (x, y))


def is_clean_crop(grey: Raster, rim: Raster) -> bool:
    """Whether the paper is spotless, and one mark runs from the middle to all sides."""
    paper = paper_level(grey, rim)
    if np.count_nonzero(grey == paper) < SPOTLESS * grey.size:
        return False
    contrast, peak = against(grey, paper)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(above(contrast, HAZE * peak))
    return any(spans(width, height, grey) for width, height in boxes[np.setdiff1d(middle(labels), 0), 2:4])


def is_filled(contrast: Raster) -> bool:
    """Whether the picture is a tight crop after all, in which a digit's straight strokes look like frame."""
    rows, columns = contrast.shape
    marks = above(contrast, max(FAINTEST, HAZE * contrast.max()))
    return any(
        height > TALLEST_DIGIT * rows and left < (1 - MARGIN) * columns and left + width > MARGIN * columns
        for left, _, width, height in map(cv2.boundingRect, outlines(marks))
    )


def without_frame(grey: Raster) -> Raster:
    """The darkness of whatever is neither paper nor frame."""
    # Ink and frame are the minority, so they skew the greys to their side.
    skew = np.mean((grey - np.float32(quantile(grey, 0.5))) ** 3)
    darkness = grey if skew > 0 else 255 - grey
    contrast = cv2.subtract(darkness, cv2.max(level_lines(darkness), level_lines(darkness.T).T))
    return cv2.subtract(contrast, np.full_like(contrast, quantile(contrast, 0.5)))


def level_lines(darkness: Raster) -> Raster:
    """The paper with its level lines. An opening keeps only what runs on for the length of its kernel."""
    height, width = darkness.shape
    margin, wobble = round(MARGIN * height), max(1, round(FRAME_WOBBLE * height))
    widened = cv2.dilate(darkness, np.ones((2 * wobble + 1, 1), np.uint8))
    along = np.ones((1, int(FRAME_LENGTH * width) | 1), np.uint8)
    lines = cv2.morphologyEx(widened, cv2.MORPH_OPEN, along, borderValue=0)
    lines[margin:-margin] = darkness[margin:-margin].min(axis=1, keepdims=True)
    return lines
