"""One digit's ink, brought to a standard size and place."""

import math

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster

SIDE = 32  # pixels
FINEST = 3 * SIDE  # pixels along a raster, beyond which it has more detail than a glyph can hold
SPAN = 4.9  # standard deviations of the ink that fill the glyph
UPRIGHT = 0.7  # share of the slant that is taken out
MAX_SLANT = 0.7  # pixels across for each pixel down
COARSE_SIDE, COARSE_WIDTH = 8, 6  # cells of scikit-learn's digits, and how many of them a digit spans across


def compact(raster: Raster) -> Raster:
    while max(raster.shape) > FINEST:
        raster = cv2.pyrDown(raster)
    return raster


def glyph(raster: Raster) -> Raster:
    """(32, 32), framed by the ink's moments: unlike a bounding box, they hardly move for a long tail."""
    raster = compact(raster)
    moments = cv2.moments(raster)
    mass = moments["m00"] or 1
    centre_x, centre_y = moments["m10"] / mass, moments["m01"] / mass
    # A pixel is a square, not a point, which adds 1/12 to each variance.
    variance_x, variance_y = moments["mu20"] / mass + 1 / 12, moments["mu02"] / mass + 1 / 12
    covariance = moments["mu11"] / mass
    slant = UPRIGHT * min(max(covariance / variance_y, -MAX_SLANT), MAX_SLANT)
    width = SPAN * math.sqrt(variance_x - 2 * slant * covariance + slant**2 * variance_y)
    height = SPAN * math.sqrt(variance_y)
    # The narrow side is stretched only part of the way, so that a 1 stays thin.
    kept = math.sqrt(math.sin(math.pi / 2 * min(width, height) / max(width, height)))
    width, height = (width / kept, height) if width < height else (width, height / kept)
    # Sampled at twice the size and halved, so that thin lines do not fall between the samples.
    step_x, step_y, middle = width / (2 * SIDE), height / (2 * SIDE), SIDE - 0.5
    to_raster = np.array(
        [
            [step_x, slant * step_y, centre_x - middle * (step_x + slant * step_y)],
            [0, step_y, centre_y - middle * step_y],
        ]
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.pyrDown(cv2.warpAffine(raster, to_raster, (2 * SIDE, 2 * SIDE), flags=flags))


def coarse_glyph(raster: Raster) -> Floats:
    """(8, 8) from 0 to 1, framed like scikit-learn's digits: full height, centred, at most 6 cells wide."""
    if raster.shape != (COARSE_SIDE, COARSE_SIDE):
        left, top, width, height = cv2.boundingRect(raster)
        frame_width = max(height, round(width * COARSE_SIDE / COARSE_WIDTH))
        margin = (frame_width - width) // 2
        crop = raster[top : top + height, left : left + width].astype(np.float32)
        framed = np.pad(crop, ((0, 0), (margin, frame_width - width - margin)))
        raster = cv2.resize(framed, (COARSE_SIDE, COARSE_SIDE), interpolation=cv2.INTER_AREA)
    return np.divide(raster, max(float(raster.max()), 1e-6), dtype=np.float32)
