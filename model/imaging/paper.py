"""Tells ink from paper, by a plain difference where the paper is flat, as a canvas is."""

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.imaging.clutter import writing_in
from inkdigit.imaging.photo import ink_in_photo
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.rasters import above, outlines

WORKING_SIDE = 720  # pictures are shrunk to about this before we look for ink
THUMBNAIL_SIDE = 40  # a picture this small holds the digit and nothing else


def find_ink(grey: Raster) -> Bitmap | None:
    """None means blank."""
    darkest, lightest, _, _ = cv2.minMaxLoc(grey)
    if lightest - darkest < 4:
        return None
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    if max(grey.shape) <= THUMBNAIL_SIDE or min(grey.shape) <= THUMBNAIL_SIDE / 2:
        contrast, peak = against(grey, paper_level(grey, rim))
        return Bitmap(cv2.convertScaleAbs(without_haze(contrast, peak), alpha=255 / peak))
    rim_low, rim_high, _, _ = cv2.minMaxLoc(rim)
    flat = rim_high - rim_low <= 0.02 * (lightest - darkest)
    if flat or is_cropped(grey, rim):
        contrast, peak = against(grey, rim_low if flat else paper_level(grey, rim))
        left, top, width, height = cv2.boundingRect(above(contrast, peak / 8))
        crop = contrast[top : top + height, left : left + width]
        if not is_sheet(crop, peak):
            return writing_in(crop, peak, (left, top))
    return ink_in_photo(grey)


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


def without_haze(contrast: Raster, peak: float) -> Raster:
    """Drop the unevenness of the paper. At 8×8 even the faintest pixel holds part of a line."""
    haze = 0.2 * peak if max(contrast.shape) > 8 else 0
    return cv2.threshold(contrast, haze, 0, cv2.THRESH_TOZERO)[1]


def is_cropped(grey: Raster, rim: Raster) -> bool:
    """Whether the rim is uneven only because ink reaches it, as in a tight crop or at a canvas's edge."""
    paper = paper_level(grey, rim)
    contrast, peak = against(grey, paper)
    ink = above(contrast, peak / 2)
    _, _, width, height = cv2.boundingRect(ink)
    tight = height + 4 >= 0.9 * len(grey) and width + 4 >= 0.9 * grey.shape[1]
    on_canvas = np.count_nonzero(rim == paper) > 0.7 * len(rim)
    if not (tight or on_canvas):
        return False
    # Rulings, frames, shadows and desks also reach the rim, but cross it often or follow it far.
    edges = [ink[:2], ink[:-3:-1], ink.T[:2], ink.T[:-3:-1]]  # each side's last row, and the one before
    # A ragged line that grazes the rim flickers in and out of the last row, without crossing it.
    crossings = sum(np.count_nonzero(np.diff(last | inner)) for last, inner in edges) / 2
    covered = sum(np.count_nonzero(last) > 0.9 * len(last) for last, _ in edges)
    marked = above(cv2.absdiff(grey, np.full_like(grey, paper)), peak / 8)
    shaded = cv2.countNonZero(marked) > (1.3 if covered else 2) * cv2.countNonZero(ink)
    if shaded or crossings > 6 + 2 * width / height or covered > 2:
        return False
    # A desk leaves the writing afloat in the middle, where a tight crop has at most digits of full height.
    tallest = np.inf if covered else 0.6 * height
    return not any(
        0 < left < grey.shape[1] - wide and 0 < top < len(grey) - tall and 0.08 * height < tall < tallest
        for left, top, wide, tall in map(cv2.boundingRect, outlines(marked))
    )


def is_sheet(contrast: Raster, peak: float) -> bool:
    """Whether what stands out is too broad for a pen: a sheet on a desk, or a canvas on a screen."""
    ink = above(contrast, peak / 8)
    area = cv2.countNonZero(ink)
    if area < 0.3 * ink.size or min(ink.shape) < THUMBNAIL_SIDE:
        return False
    padded = cv2.copyMakeBorder(ink, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    depth = float(cv2.distanceTransform(padded, cv2.DIST_L2, 3).max()) / max(ink.shape)
    two_toned = cv2.countNonZero(above(contrast, peak / 2)) < 0.5 * area
    written_on = area > 0.85 * ink.size and len(outlines(ink, with_holes=True)) > 1
    return depth > 0.24 or two_toned or written_on
