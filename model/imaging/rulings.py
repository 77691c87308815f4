"""Takes the printed lines out of lined and squared paper."""

import cv2
import numpy as np

from inkdigit.common.arrays import Integers, Raster
from inkdigit.ink.rasters import above, quantile

MAX_LINES = 300


def without_rulings(contrast: Raster, noise: float) -> Raster:
    across = without_level_lines(contrast, noise)
    return cv2.transpose(without_level_lines(cv2.transpose(across), noise))


def without_level_lines(contrast: Raster, noise: float) -> Raster:
    """A ruling is thin, straight, within 20° of level, and runs through most of the picture."""
    width, reach = contrast.shape[1], max(3, round(max(contrast.shape) / 140))
    broad = cv2.morphologyEx(contrast, cv2.MORPH_OPEN, np.ones((2 * reach + 1, 1), np.uint8))
    near = cv2.dilate(contrast, np.ones((3, 1), np.uint8))
    ridges = cv2.bitwise_and(above(contrast - broad, noise), cv2.compare(contrast, near, cv2.CMP_EQ))
    unclaimed, lines = (near > noise).ravel(), []
    for path in straight_paths(ridges):
        cover = np.count_nonzero(unclaimed[path]) / max(len(path), 0.4 * width)
        if cover > 0.55:
            band = path + width * np.arange(-reach, reach + 1)[:, None]
            band = np.where((band >= 0) & (band < contrast.size), band, path)
            unclaimed[band] = False
            lines.append((band, cover))
    cleaned = contrast.copy()
    for band, cover in lines:
        # A long stroke of a digit is as straight, but it ends short of the edges and has few companions.
        if cover > 0.95 or (len(lines) >= 4 and band.shape[1] > 0.4 * width):
            cleaned.ravel()[band] = crossing_ink(contrast.take(band), broad.take(band))
    return cleaned


def straight_paths(ridges: Raster) -> list[Integers]:
    """The lines that the ridges suggest, the strongest first. Each is its pixels' flat indices."""
    height, width = ridges.shape
    if np.count_nonzero(ridges.max(axis=0)) < 0.4 * width:
        return []
    # Every third column is enough to find a line, and makes its slope three times as steep.
    found = cv2.HoughLines(
        ridges[:, ::3], 1, np.pi / 360, width // 12, min_theta=0.74, max_theta=np.pi - 0.74
    )
    if found is None:
        return []
    distances, angles = np.hsplit(found.reshape(-1, 2)[:MAX_LINES], 2)
    columns = np.arange(width)
    rows = np.rint((distances - columns / 3 * np.cos(angles)) / np.sin(angles)).astype(int)
    return list(map(np.compress, (rows >= 0) & (rows < height), rows * width + columns))


def crossing_ink(band: Raster, broad: Raster) -> Raster:
    """What remains of a band around a ruling: ink that is darker than the ruling, or that crosses it."""
    ruling = quantile(band.max(axis=0), 0.4)
    return cv2.max(broad, cv2.addWeighted(band, 1, band, 0, -1.25 * ruling))
