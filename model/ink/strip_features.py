"""The numbers that the line network takes."""

from collections.abc import Sequence

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.strip import HEIGHT

STEP = 4  # pixels along the side of a cell of features
ROWS = HEIGHT // STEP
CHANNELS = 9  # eight directions of edges, and darkness


def strip_features(strips: Raster) -> Floats:
    """(lines, columns, 10, 9) from (lines, 40, width): each cell's edges by direction, and its ink."""
    features = np.empty((len(strips), strips.shape[2] // STEP, ROWS, CHANNELS), np.float32)
    planes = np.empty((CHANNELS, *strips.shape[1:]), np.int16)
    for strip, cells in zip(strips, features, strict=True):
        dx, dy = cv2.spatialGradient(strip)
        signed = np.array([dx, dy, -dx, -dy, dx])
        np.subtract(signed[:4], np.abs(signed[1:]), out=planes[:4])
        np.minimum(signed[:4], signed[1:], out=planes[4:8])
        planes[8] = strip
        halved = np.array([cv2.pyrDown(cv2.threshold(plane, 0, 0, cv2.THRESH_TOZERO)[1]) for plane in planes])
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
