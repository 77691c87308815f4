"""Turns light print on a table's dark rows into dark print, like that of the other rows."""

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.ink.rasters import outlines, quantile

DARK = 0.45  # of the lit paper's grey
LETTER, ROW = (
    (7, 7),
    (9, 41),
)  # pixels of the small copy: the gaps that print leaves in a row, and the least row
LONG = 4  # a row's width over its height, at least
PRINTED = 0.01  # the least share of a row that is light


def with_dark_rows_inverted(grey: Raster, small: Raster) -> Raster | None:
    """`small` is a copy of about 500 pixels a side. None if there is no such row."""
    lit = quantile(small[::8], 0.8)
    dark = (small < DARK * lit).view(np.uint8)
    if np.count_nonzero(dark) < ROW[0] * ROW[1]:
        return None
    solid = cv2.morphologyEx(dark, cv2.MORPH_CLOSE, np.ones(LETTER, np.uint8))
    rows = np.zeros_like(dark)
    for outline in outlines(cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones(ROW, np.uint8))):
        row = cv2.erode(
            cv2.fillConvexPoly(np.zeros_like(dark), cv2.convexHull(outline), 1), np.ones((3, 3), np.uint8)
        )
        across, along = sorted(cv2.minAreaRect(outline)[1])
        if along > LONG * across and 0.7 < cv2.mean(dark, row)[0] < 1 - PRINTED:
            rows[row > 0] = 1
    if not rows.any():
        return None
    inverted = cv2.subtract(np.full_like(grey, lit), cv2.add(grey, np.array([-np.median(small[rows > 0])])))
    return np.where(cv2.resize(rows, grey.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT), inverted, grey)
