"""Takes the printed lines out of lined and squared paper."""

import cv2
import numpy as np

from inkdigit.common.arrays import Integers, Raster
from inkdigit.ink.rasters import above, quantile

MAX_LINES = 300
HALF_THICKNESS, MIN_HALF_THICKNESS = 1 / 140, 3  # of a ruling: a share of the longer side, and in pixels
MAX_TILT = 0.83  # radians from level, once only every COLUMN_STEP-th column is kept: 20° in the picture
COLUMN_STEP = 3  # pixels: one column in this many is enough to find a line
ANGLE_STEP = np.pi / 360  # radians
MIN_VOTES = 1 / 12  # ridge pixels on a line, for each column of the picture
SHORTEST = 0.4  # share of the picture's width
COMPANIONS = 4  # lines: this many make ruled paper, on which a broken line is a ruling too

# Shares of a line's length
BROKEN, UNBROKEN = 0.55, 0.95  # how much of it must be dark, with companions and without
BARE = 0.4  # at least this much of it has no writing on it

DARKER_THAN_RULING = 1.25  # times a ruling's darkness: anything beyond is writing


def without_rulings(contrast: Raster, noise: float) -> Raster:
    across = without_level_lines(contrast, noise)
    return cv2.transpose(without_level_lines(cv2.transpose(across), noise))


def without_level_lines(contrast: Raster, noise: float) -> Raster:
    """A ruling is thin, straight, within 20° of level, and runs through most of the picture."""
    width, reach = contrast.shape[1], max(MIN_HALF_THICKNESS, round(HALF_THICKNESS * max(contrast.shape)))
    broad = cv2.morphologyEx(contrast, cv2.MORPH_OPEN, np.ones((2 * reach + 1, 1), np.uint8))
    near = cv2.dilate(contrast, np.ones((3, 1), np.uint8))
    ridges = cv2.bitwise_and(above(contrast - broad, noise), cv2.compare(contrast, near, cv2.CMP_EQ))
    unclaimed, lines = (near > noise).ravel(), []
    for path in straight_paths(ridges):
        cover = np.count_nonzero(unclaimed[path]) / max(len(path), SHORTEST * width)
        if cover > BROKEN:
            band = path + width * np.arange(-reach, reach + 1)[:, None]
            band = np.where((band >= 0) & (band < contrast.size), band, path)
            unclaimed[band] = False
            lines.append((band, cover))
    cleaned = contrast.copy()
    for band, cover in lines:
        # A long stroke of a digit is as straight, but it ends short of the edges and has few companions.
        if cover > UNBROKEN or (len(lines) >= COMPANIONS and band.shape[1] > SHORTEST * width):
            cleaned.ravel()[band] = crossing_ink(contrast.take(band), broad.take(band))
    return cleaned


def straight_paths(ridges: Raster) -> list[Integers]:
    """The lines that the ridges suggest, the strongest first. Each is its pixels' flat indices."""
    height, width = ridges.shape
    if np.count_nonzero(ridges.max(axis=0)) < SHORTEST * width:
        return []
    level, votes = np.pi / 2, int(MIN_VOTES * width)
    found = cv2.HoughLines(
        ridges[:, ::COLUMN_STEP], 1, ANGLE_STEP, votes, min_theta=level - MAX_TILT, max_theta=level + MAX_TILT
    )
    if found is None:
        return []
    distances, angles = np.hsplit(found.reshape(-1, 2)[:MAX_LINES], 2)
    columns = np.arange(width)
    rows = np.rint((distances - columns / COLUMN_STEP * np.cos(angles)) / np.sin(angles)).astype(int)
    return list(map(np.compress, (rows >= 0) & (rows < height), rows * width + columns, strict=True))


def crossing_ink(band: Raster, broad: Raster) -> Raster:
    """What remains of a band around a ruling: ink that is darker than the ruling, or that crosses it."""
    ruling = quantile(band.max(axis=0), BARE)
    return cv2.max(broad, cv2.addWeighted(band, 1, band, 0, -DARKER_THAN_RULING * ruling))
