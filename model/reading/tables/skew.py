"""Brings a page to the size and the slope at which its rules can be traced."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster

SMALLEST = 40  # pixels along the shorter side: a smaller picture is enlarged
THUMBNAIL = 256  # pixels
NARROWEST = 120  # pixels
LEVEL = 6  # degrees of slope, up to which rules are traced as they are
DISTINCT = 2  # times the power of the usual direction, that rules give theirs


def level_views(darkness: Raster) -> Iterator[tuple[Raster, Floats]]:
    """The page with its rules level, the likeliest way first, each with the homography that leads back."""
    darkness, to_page = enlarged(darkness)
    for degrees in slopes(darkness):
        level, back = levelled(darkness, degrees) if degrees else (darkness, np.eye(3))
        yield level, to_page @ back


def enlarged(darkness: Raster) -> tuple[Raster, Floats]:
    """With the homography that leads back."""
    zoom = math.ceil(SMALLEST / min(darkness.shape))
    if zoom == 1:
        return darkness, np.eye(3)
    shift = (1 / zoom - 1) / 2
    back = np.array([[1 / zoom, 0, shift], [0, 1 / zoom, shift], [0, 0, 1]])
    return cv2.resize(darkness, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC), back


def slopes(darkness: Raster) -> list[int]:
    """Degrees, from −45 to 45. Straight lines put their power along one spoke of the Fourier transform."""
    if min(darkness.shape) < max(NARROWEST, max(darkness.shape) / 8):
        return [0]  # too narrow to hold a table that slopes much
    while max(darkness.shape) >= 2 * THUMBNAIL:
        darkness = cv2.resize(darkness, None, fx=0.5, fy=0.5)
    scale = min(1, THUMBNAIL / max(darkness.shape))
    small = cv2.resize(darkness, None, fx=scale, fy=scale)
    padded = np.zeros((THUMBNAIL, THUMBNAIL), np.float32)
    padded[: len(small), : small.shape[1]] = cv2.subtract(small, cv2.blur(small, (5, 5)))
    spectrum = cv2.dft(padded, flags=cv2.DFT_COMPLEX_OUTPUT)
    angles, radii = np.radians(np.arange(-45, 135))[:, None], np.arange(THUMBNAIL // 8, THUMBNAIL // 2 - 8)
    spokes = spectrum[
        (radii * np.sin(angles)).round().astype(int), (radii * np.cos(angles)).round().astype(int)
    ]
    power = np.square(spokes).sum(axis=(1, 2)).reshape(2, 90).sum(axis=0)
    spread = power + np.roll(power, 1) + np.roll(power, -1)
    best, distinct = int(spread.argmax()) - 45, spread > DISTINCT * np.median(spread)
    if abs(best) <= LEVEL or not distinct.any():
        return [0]
    # Slanted writing has a spoke of its own, which may outweigh that of faint, level rules.
    return [best, 0] if distinct[45 - LEVEL : 46 + LEVEL].any() else [best]


def levelled(darkness: Raster, degrees: float) -> tuple[Raster, Floats]:
    """With the homography that leads back."""
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)
    height, width = darkness.shape
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]]) @ turn[:, :2].T
    turn[:, 2] = -corners.min(axis=0)
    size = np.ptp(corners, axis=0).astype(int).tolist()
    return cv2.warpAffine(darkness, turn, size), np.linalg.inv(np.vstack([turn, [0, 0, 1]]))
