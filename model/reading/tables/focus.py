"""Sharpens the writing of a table that was photographed out of focus."""

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.reading.tables.marks import Marks

BLURRED = 0.044  # of the writing's height: a wider blur starts to fill the holes of digits
CRISP = 1.1  # pixels of blur, which any picture has
STEEPEST = 2.5  # blurs, over which a stroke would reach its darkness at its steepest
ROUNDS = 20
SAMPLES = 5000  # pixels of writing that are measured


def blur_of(writing: Raster, marks: Marks) -> float:
    """Its standard deviation in pixels, from how steeply the strokes rise to their darkest."""
    every = 1 + len(marks.x) // SAMPLES
    y, x = marks.y[::every].clip(1, len(writing) - 2), marks.x[::every].clip(1, writing.shape[1] - 2)
    right, left, below, above = writing[[y, y, y + 1, y - 1], [x + 1, x - 1, x, x]].astype(float)
    darkness, slope = np.quantile([writing[y, x], np.hypot(right - left, below - above) / 2], 0.9, axis=1)
    return float(darkness / max(STEEPEST * slope, 1))


def in_focus(writing: Raster, marks: Marks) -> Raster:
    """Richardson–Lucy deconvolution: each round moves darkness to where it explains the picture better."""
    blur = blur_of(writing, marks)
    if blur < max(BLURRED * marks.height, CRISP):
        return writing
    seen = writing + np.float32(2)  # never 0, since it is divided by
    sharp = seen.copy()
    for _ in range(ROUNDS):
        sharp *= cv2.GaussianBlur(seen / cv2.GaussianBlur(sharp, (0, 0), blur), (0, 0), blur)
    darkest = float(np.quantile(sharp[marks.y, marks.x], 0.96))
    return cv2.convertScaleAbs(sharp - 2, alpha=marks.strength / darkest)
