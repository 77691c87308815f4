"""Small cells as they come when a photo of a form is cut up: with scraps of frame, blur and noise."""

import cv2
import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats, Raster

SIDE = 80  # pixels of a cell before it is shrunk


def cell(content: Raster | None, rng: Generator) -> Raster:
    """A grey picture of a cell that holds this ink, or nothing."""
    cover = frame(rng)
    if content is not None:
        cover = np.maximum(cover, placed(content, rng))
    side = int(rng.integers(26, 52))
    cover = cv2.resize(cover, (side, side), interpolation=cv2.INTER_AREA)
    cover = cv2.GaussianBlur(cover, (0, 0), 0.3 + 0.04 * side * rng.random() ** 2)
    light = rng.uniform(110, 240) * cv2.resize(rng.uniform(0.94, 1.04, (2, 2)), (side, side))
    grey = light * (1 - rng.uniform(0.5, 0.9) * cover) + rng.normal(0, rng.uniform(0.5, 4), cover.shape)
    picture: Raster = grey.clip(0, 255).astype(np.uint8)
    return picture


def frame(rng: Generator) -> Floats:
    """The cell's four lines. The cut misses the true cell a little, so some of them lie outside it."""
    canvas = np.zeros((SIDE, SIDE), np.uint8)
    shift, tilt = rng.normal(0, 0.08 * SIDE, 2), rng.normal(0, 0.015 * SIDE)
    for axis in (0, 1):
        for edge in (0, SIDE):
            place = edge + shift[axis] + rng.normal(0, 0.02 * SIDE)
            ends = np.array([[place - tilt, 0], [place + tilt, SIDE]], np.int32)[:, :: 1 - 2 * axis]
            cv2.polylines(canvas, [ends.copy()], False, int(rng.integers(90, 256)), int(rng.integers(1, 6)))
    return canvas / np.float32(255)


def placed(content: Raster, rng: Generator) -> Floats:
    """The ink near the middle of the cell, a little turned."""
    centre = np.array(content.shape[::-1]) / 2
    scale = rng.uniform(0.38, 0.75) * SIDE / max(content.shape)
    to_cell = cv2.getRotationMatrix2D(centre.tolist(), rng.normal(0, 2.5), scale)
    to_cell[:, 2] += SIDE * rng.normal(0.5, 0.05, 2) - centre
    return cv2.warpAffine(content, to_cell, (SIDE, SIDE)) / np.float32(255)
