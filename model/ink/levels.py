"""Grey levels."""

import cv2
import numpy as np

from model.arrays import Raster


def above(values: Raster, level: float) -> Raster:
    return cv2.threshold(values, level, 255, cv2.THRESH_BINARY)[1]


def quantile(values: Raster, share: float) -> float:
    """The level that this share of the pixels does not exceed. Counting 256 levels beats sorting."""
    counts = cv2.calcHist([values], [0], None, [256], [0, 256]).ravel().cumsum(dtype=float)
    return float(np.searchsorted(counts, share * values.size))
