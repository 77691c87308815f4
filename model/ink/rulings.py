"""Takes the printed lines out of lined and squared paper."""

import cv2
import numpy as np

from model.arrays import Raster
from model.ink.levels import above, quantile

MAX_LINES = 300


def without_rulings(contrast: Raster, noise: float) -> Raster:
    across = without_level_lines(contrast, noise)
    return cv2.transpose(without_level_lines(cv2.transpose(across), noise))


def without_level_lines(contrast: Raster, noise: float) -> Raster:
    """A ruling is thin, straight, within 20° of level, and runs through most of the picture."""
    height, width = contrast.shape
    reach = max(3, round(max(height, width) / 140))
    broad = cv2.morphologyEx(contrast, cv2.MORPH_OPEN, np.ones((2 * reach + 1, 1), np.uint8))
    near = cv2.dilate(contrast, np.ones((3, 1), np.uint8))
    ridges = cv2.bitwise_and(above(contrast - broad, noise), cv2.compare(contrast, near, cv2.CMP_EQ))
    if np.count_nonzero(ridges.max(axis=0)) < 0.4 * width:
        return contrast
    # Every third column is enough to find a line, and makes its slope three times as steep.
    found = cv2.HoughLines(
        ridges[:, ::3], 1, np.pi / 360, width // 12, min_theta=0.74, max_theta=np.pi - 0.74
    )
    columns, lines, taken = np.arange(width), [], np.zeros(contrast.shape, bool)
    for distance, angle in [] if found is None else found.reshape(-1, 2)[:MAX_LINES]:
        rows = np.rint((distance - columns / 3 * np.cos(angle)) / np.sin(angle)).astype(int)
        inside = (rows >= 0) & (rows < height)
        y, x = rows[inside], columns[inside]
        cover = np.count_nonzero((near[y, x] > noise) & ~taken[y, x]) / max(len(x), 0.4 * width)
        if cover > 0.55:
            band = (y + np.arange(-reach, reach + 1)[:, None]).clip(0, height - 1)
            taken[band, x] = True
            lines.append((band, x, cover))
    cleaned = contrast.copy()
    for band, x, cover in lines:
        # A long stroke of a digit is as straight, but it ends short of the edges and has few companions.
        if cover > 0.95 or (len(lines) >= 4 and len(x) > 0.4 * width):
            cleaned[band, x] = crossing_ink(contrast[band, x], broad[band, x])
    return cleaned


def crossing_ink(band: Raster, broad: Raster) -> Raster:
    """What remains of a band around a ruling: ink that is darker than the ruling, or that crosses it."""
    ruling = quantile(band.max(axis=0), 0.4)
    return cv2.max(broad, cv2.addWeighted(band, 1, band, 0, -1.25 * ruling))
