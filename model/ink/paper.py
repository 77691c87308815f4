"""Tells ink from paper, whether the paper is a flat canvas or a photo with light and shade."""

import cv2
import numpy as np

from model.arrays import Raster
from model.ink.clutter import writing_in
from model.ink.ink import Bitmap
from model.ink.rulings import without_rulings

WORKING_SIDE = 720  # pictures are shrunk to about this before we look for ink
THUMBNAIL_SIDE = 40  # a picture this small holds the digit and nothing else
FAINTEST = 10  # of 255: less contrast than this is no ink, even without noise


def find_ink(grey: Raster) -> Bitmap | None:
    """None means blank."""
    darkest, lightest, _, _ = cv2.minMaxLoc(grey)
    if lightest - darkest < 4:
        return None
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    if max(grey.shape) <= THUMBNAIL_SIDE:
        contrast, peak = against(grey, paper_level(grey, rim))
        return Bitmap(cv2.convertScaleAbs(without_haze(contrast, peak), alpha=255 / peak))
    rim_low, rim_high, _, _ = cv2.minMaxLoc(rim)
    flat = rim_high - rim_low <= 0.02 * (lightest - darkest)
    if flat or is_tight_crop(grey, rim):
        contrast, peak = against(grey, rim_low if flat else paper_level(grey, rim))
        left, top, width, height = cv2.boundingRect(
            cv2.threshold(contrast, peak / 8, 255, cv2.THRESH_BINARY)[1]
        )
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
    sign = -1 if paper - darkest > lightest - paper else 1
    return cv2.addWeighted(grey, sign, grey, 0, -sign * paper), max(paper - darkest, lightest - paper)


def without_haze(contrast: Raster, peak: float) -> Raster:
    """Drop the unevenness of the paper. At 8×8 even the faintest pixel holds part of a line."""
    haze = 0.2 * peak if max(contrast.shape) > 8 else 0
    return cv2.threshold(contrast, haze, 0, cv2.THRESH_TOZERO)[1]


def is_tight_crop(grey: Raster, rim: Raster) -> bool:
    """Ink on even paper that runs from edge to edge, so that the rim is not all paper."""
    contrast, peak = against(grey, paper_level(grey, rim))
    _, ink = cv2.threshold(contrast, peak / 2, 255, cv2.THRESH_BINARY)
    _, _, width, height = cv2.boundingRect(ink)
    strong = cv2.countNonZero(ink)
    shaded = cv2.countNonZero(cv2.threshold(contrast, peak / 6, 255, cv2.THRESH_BINARY)[1]) - strong
    if height < 0.9 * len(grey) or width < 0.9 * grey.shape[1] or shaded > strong or is_sheet(contrast, peak):
        return False
    # Rulings, frames and desk edges also run from edge to edge, but cross the rim often or follow it far.
    edges = [ink[0], ink[-1], ink[:, 0], ink[:, -1]]
    crossings = sum(np.count_nonzero(np.diff(edge)) for edge in edges) / 2
    covered = sum(edge.mean() > 0.9 * 255 for edge in edges)
    if crossings > 6 + 2 * width / height or covered > 2:
        return False
    # A digit cropped tightly fills the middle too; a desk leaves the writing there on its own.
    _, _, boxes, _ = cv2.connectedComponentsWithStats(ink)
    left, top, wide, tall, _ = boxes[1:].T
    afloat = (left > 0) & (top > 0) & (left + wide < grey.shape[1]) & (top + tall < len(grey))
    return not (afloat & (tall > 0.08 * height) & (tall < 0.6 * height)).any()


def is_sheet(contrast: Raster, peak: float) -> bool:
    """Whether what stands out is too broad for a pen: a sheet on a desk, or a canvas on a screen."""
    _, ink = cv2.threshold(contrast, peak / 8, 255, cv2.THRESH_BINARY)
    if cv2.countNonZero(ink) < 0.35 * ink.size or min(ink.shape) < THUMBNAIL_SIDE:
        return False
    padded = cv2.copyMakeBorder(ink, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    holes = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)[1][0, :, 3] >= 0
    depth = float(cv2.distanceTransform(padded, cv2.DIST_L2, 3).max()) / max(ink.shape)
    filled = cv2.countNonZero(ink) / ink.size
    shaded = (
        cv2.countNonZero(cv2.threshold(contrast, peak / 2, 255, cv2.THRESH_BINARY)[1])
        < 0.5 * filled * ink.size
    )
    return bool(depth > 0.24 or shaded or (holes.any() and filled > 0.85))


def ink_in_photo(grey: Raster) -> Bitmap | None:
    chalk = is_light_on_dark(grey)
    smooth = cv2.GaussianBlur(255 - grey if chalk else grey, (3, 3), 0.7)
    paper = without_strokes(smooth, pen_bound(smooth))
    contrast = cv2.subtract(paper, smooth)
    if not chalk:  # shade dims ink and paper alike, so their ratio is what stays the same
        lit = float(np.percentile(paper[::8, ::8], 80))
        contrast = cv2.divide(contrast, np.maximum(paper, np.uint8(0.4 * lit + 1)), scale=lit)
    # Grain lifts the estimate of the paper; take that away, and measure the ink against what is left.
    low, typical = np.percentile(contrast[::4, ::4], [16, 50])
    contrast = without_rulings(cv2.addWeighted(contrast, 1, contrast, 0, -typical), 3 * (typical - low) + 3)
    peak = ink_strength(contrast)
    if peak < max(FAINTEST, 6 * (typical - low)):
        return None
    return writing_in(contrast, peak, (0, 0), paper)


def is_light_on_dark(grey: Raster) -> bool:
    """Writing is what differs most from its surroundings, near the middle of the picture."""
    step = -(-max(grey.shape) // 64)
    surroundings = cv2.resize(cv2.medianBlur(grey[::step, ::step], 21), grey.shape[::-1])
    difference = cv2.subtract(grey, surroundings, dtype=cv2.CV_32F)
    rows, columns = (np.hanning(size + 2)[1:-1].astype(np.float32) ** 2 for size in grey.shape)
    return bool(rows @ (difference * difference * difference) @ columns > 0)


def without_strokes(grey: Raster, width: int) -> Raster:
    """The paper alone: a closing fills dark lines narrower than `width`, and keeps the edges of shadows."""
    reach = width // 2 + 1
    # Extending the edges makes a strip of desk as broad as the desk is.
    padded = cv2.copyMakeBorder(grey, *[reach] * 4, cv2.BORDER_REPLICATE)
    closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((2 * reach + 1,) * 2, np.uint8))
    return closed[reach:-reach, reach:-reach]


def pen_bound(grey: Raster) -> int:
    """A width safely above the pen's, but low enough to leave the shadow of a hand in the paper."""
    step = max(1, round(min(grey.shape) / 128))
    small = cv2.erode(grey, np.ones((step, step), np.uint8))[::step, ::step]
    widths = [max(2, min(small.shape) // share) for share in (32, 16, 8, 4)]
    strengths = [ink_strength(cv2.subtract(without_strokes(small, width), small)) for width in widths]
    enough = next(
        width for width, found in zip(widths, strengths, strict=True) if found >= 0.6 * strengths[-1]
    )
    return int(2.5 * enough * step)


def ink_strength(contrast: Raster) -> float:
    """The contrast of the darkest line. Specks are too short to count, and the margins count less."""
    height, width = contrast.shape
    weighted = contrast // 2
    middle = np.s_[height // 8 : height - height // 8, width // 8 : width - width // 8]
    weighted[middle] = contrast[middle]
    from_darkest = cv2.calcHist([weighted], [0], None, [256], [0, 256]).ravel()[::-1].cumsum()
    return float(255 - np.searchsorted(from_darkest, min(150, 0.25 * contrast.size**0.5)))
