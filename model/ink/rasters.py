"""Small operations on grey pictures."""

import math
from bisect import bisect_left
from collections.abc import Sequence

import cv2
import numpy as np

from inkdigit.common.arrays import Raster


def above(values: Raster, level: float) -> Raster:
    return cv2.threshold(values, level, 255, cv2.THRESH_BINARY)[1]


def outlines(values: Raster, with_holes: bool = False) -> Sequence[Raster]:
    """The corner points around each patch that is not 0."""
    kind = cv2.RETR_LIST if with_holes else cv2.RETR_EXTERNAL
    return cv2.findContours(values, kind, cv2.CHAIN_APPROX_SIMPLE)[0]


def quantile(values: Raster, share: float) -> float:
    """The level that this share of the pixels does not exceed. Eight counts find it, without sorting."""
    count, values = math.ceil(share * values.size), np.ascontiguousarray(values)
    return bisect_left(range(255), count, key=lambda level: int(np.count_nonzero(values <= level)))


def stretched(values: Raster) -> Raster:
    """Any range of numbers as 0 to 255."""
    low, high = float(values.min()), float(values.max())
    unit = np.subtract(values, low, dtype=np.float32 if values.itemsize < 8 else None) / (high - low or 1)
    levels: Raster = cv2.convertScaleAbs(unit, alpha=255)
    return levels


def rim_of(values: Raster) -> Raster:
    """The outermost pixels."""
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])
