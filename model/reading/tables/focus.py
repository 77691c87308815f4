"""Sharpens the writing of a table that was photographed out of focus."""

import os
import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.reading.tables.marks import Marks

BLURRED = float(
    os.environ.get("BL", 0.055)
)  # of the writing's height: a blur that is wider fills the holes of digits
ROUNDS = int(os.environ.get("RO", 20))


def blur_of(writing: Raster, marks: Marks) -> float:
    """Its standard deviation in pixels, from how steeply the strokes rise to their darkest."""
    y, x = marks.y.clip(1, len(writing) - 2), marks.x.clip(1, writing.shape[1] - 2)
    rise = (
        np.hypot(writing[y, x + 1] - 1.0 * writing[y, x - 1], writing[y + 1, x] - 1.0 * writing[y - 1, x]) / 2
    )
    return float(np.quantile(writing[y, x], 0.9) / (2 * np.quantile(rise, 0.9) + 1e-9))


def in_focus(writing: Raster, marks: Marks) -> Raster:
    """By Richardson and Lucy's deconvolution, which moves darkness back to where it would explain the picture."""
    blur = blur_of(writing, marks)
    if os.environ.get("V"):
        print(round(blur, 2), marks.height, round(blur / marks.height, 3))
    if blur < BLURRED * marks.height:
        return writing
    blur *= float(os.environ.get("SG", 0.8))
    seen = writing.astype(np.float32) + 2
    sharp = seen.copy()
    for _ in range(ROUNDS):
        sharp *= cv2.GaussianBlur(seen / cv2.GaussianBlur(sharp, (0, 0), blur), (0, 0), blur)
    return cv2.convertScaleAbs(sharp - 2, alpha=marks.strength / np.quantile(sharp[marks.y, marks.x], 0.96))
