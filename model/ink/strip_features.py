"""The numbers that the line network takes."""

from collections.abc import Sequence

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.features import by_direction
from inkdigit.ink.strip import HEIGHT

STEP = 4  # pixels along the side of a cell of features
ROWS = HEIGHT // STEP
CHANNELS = 9  # eight directions of edges, and darkness


def strip_features(strips: Raster) -> Floats:
    """(lines, columns, 10, 9) from (lines, 40, width): each cell's edges by direction, and its ink."""
    features = np.empty((len(strips), strips.shape[2] // STEP, ROWS, CHANNELS), np.float32)
    for strip, cells in zip(strips, features, strict=True):
        planes = [*by_direction(*cv2.spatialGradient(strip)), strip.astype(np.int16)]
        halved = np.array([cv2.pyrDown(plane) for plane in planes])
        pairs = halved[:, ::2] + halved[:, 1::2]
        cells[:] = (pairs[..., ::2] + pairs[..., 1::2]).T
    features *= 1 / 400  # which brings a clear edge to about 1
    return np.sqrt(features, out=features)


def side_by_side(strips: Sequence[Raster]) -> Raster:
    """(lines, 40, width), with paper after the shorter ones."""
    batch = np.zeros((len(strips), HEIGHT, max(strip.shape[1] for strip in strips)), np.uint8)
    for strip, place in zip(strips, batch, strict=True):
        place[:, : strip.shape[1]] = strip
    return batch
