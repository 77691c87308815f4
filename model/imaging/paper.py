"""Tells ink from paper, and chooses how: for a form's cell, a thumbnail, a flat canvas or a photo."""

import cv2

from inkdigit.common.arrays import Raster
from inkdigit.imaging.cell import ink_in_cell, is_cell_sized, is_clean_crop, is_filled, without_frame
from inkdigit.imaging.clutter import writing_in
from inkdigit.imaging.flat import MARKED, against, close_up_paper, is_cropped, is_sheet, paper_level
from inkdigit.imaging.photo import ink_in_photo
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.rasters import above, rim_of

WORKING_SIDE = 720  # pixels: pictures are shrunk to about this before we look for ink
THUMBNAIL_SIDE = 40  # pixels: a picture this small holds the digit and nothing else
COARSEST_SIDE = 8  # pixels: in a picture this small, even the faintest pixel holds part of a line
BLANK_RANGE = 4  # of 255: a picture whose greys differ by less is blank
FLAT_RIM = 0.02  # share of the picture's range of greys, within which a canvas's rim stays
HAZE = 0.2  # share of a thumbnail's darkest ink: anything fainter is the unevenness of the paper


def find_ink(grey: Raster) -> Bitmap | None:
    """None means blank."""
    darkest, lightest, _, _ = cv2.minMaxLoc(grey)
    if lightest - darkest < BLANK_RANGE:
        return None
    rim = rim_of(grey)
    rim_low, rim_high, _, _ = cv2.minMaxLoc(rim)
    flat = rim_high - rim_low <= FLAT_RIM * (lightest - darkest)
    if is_cell_sized(grey) and not (is_mostly(grey, rim_low) if flat else is_clean_crop(grey, rim)):
        contrast = without_frame(grey)
        if not is_filled(contrast):
            return ink_in_cell(contrast, lightest - darkest)
    if max(grey.shape) <= THUMBNAIL_SIDE or min(grey.shape) <= THUMBNAIL_SIDE / 2:
        return ink_in_thumbnail(grey, rim)
    paper = rim_low if flat else paper_level(grey, rim) if is_cropped(grey, rim) else close_up_paper(grey)
    if paper is not None:
        contrast, peak = against(grey, paper)
        left, top, width, height = cv2.boundingRect(above(contrast, MARKED * peak))
        crop = contrast[top : top + height, left : left + width]
        if min(crop.shape) < THUMBNAIL_SIDE or not is_sheet(crop, peak):
            return writing_in(crop, peak, (left, top))
    return ink_in_photo(grey)


def is_mostly(grey: Raster, level: float) -> bool:
    """Whether the picture's mean is nearer this level than the opposite end of its range."""
    darkest, lightest, _, _ = cv2.minMaxLoc(grey)
    return abs(cv2.mean(grey)[0] - level) < (lightest - darkest) / 2


def ink_in_thumbnail(grey: Raster, rim: Raster) -> Bitmap:
    contrast, peak = against(grey, paper_level(grey, rim))
    haze = HAZE * peak if max(grey.shape) > COARSEST_SIDE else 0
    clear = cv2.threshold(contrast, haze, 0, cv2.THRESH_TOZERO)[1]
    return Bitmap(cv2.convertScaleAbs(clear, alpha=255 / peak))
