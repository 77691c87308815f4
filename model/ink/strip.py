"""A line's ink as the line network sees it: a grey strip of a standard height."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.ink import Drawing, Ink
from inkdigit.ink.line_picture import LONGEST, LinePicture, contrasted, drawn

HEIGHT = 40  # pixels
WIDTH_STEP = 8  # pixels: widths are rounded up to this, so that more strips can share a batch
BODY = 24  # pixels of the strip that the middle nine tenths of the writing take up
MARGIN = 10  # pixels of paper before and after the line
PALE = 80  # of 255: the band is measured on what is darker than this


@dataclass(frozen=True)
class Band:
    """Where the writing runs through a picture."""

    middle: Floats  # y at each x: hands drift up and down
    height: float  # of the middle nine tenths of the writing

    @property
    def zoom(self) -> float:
        return BODY / self.height

    def to_strip(self, x: Floats) -> Floats:
        return x * self.zoom + MARGIN

    def to_picture(self, x: Floats) -> Floats:
        in_picture: Floats = (x - MARGIN) / self.zoom
        return in_picture


class Framed(NamedTuple):
    picture: LinePicture
    band: Band

    def strip(self, rise: float = 0, stretch: float = 1) -> Raster:
        """The band, straightened and scaled. `rise`, in pixels, and `stretch` frame it differently."""
        darkness, band = self.picture.darkness, self.band
        width = WIDTH_STEP * math.ceil((darkness.shape[1] * band.zoom + 2 * MARGIN) / WIDTH_STEP)
        xs = band.to_picture(np.arange(width, dtype=np.float32) + 0.5) - 0.5
        middle = band.middle[xs.astype(int).clip(0, len(band.middle) - 1)]
        down = (np.arange(HEIGHT, dtype=np.float32) + (0.5 - HEIGHT / 2 + rise)) / (band.zoom * stretch) - 0.5
        if band.zoom < 0.8:  # or thin lines would fall between the samples
            darkness = cv2.GaussianBlur(darkness, (5, 5), 0.4 / band.zoom)
        return cv2.remap(darkness, np.tile(xs, (HEIGHT, 1)), middle + down[:, None], cv2.INTER_LINEAR)


def framed(ink: Ink) -> Framed:
    picture = drawn(ink) if isinstance(ink, Drawing) else contrasted(ink.darkness)
    return Framed(picture, band_of(picture.darkness))


def band_of(darkness: Raster) -> Band:
    """Measured on the upright edges of dark ink, which rules and the paper's pattern hardly have."""
    rows, columns = darkness.shape
    dark = np.maximum(darkness, PALE).astype(np.int16) - PALE
    edges = np.zeros(darkness.shape, np.float32)
    edges[:, 1:] = np.abs(np.diff(dark))
    total, ys = float(edges.sum()), np.arange(rows, dtype=np.float32) + 0.5
    if not total:
        return Band(np.full(columns, rows / 2, np.float32), max(rows, columns / LONGEST))
    # The mean y of the edges nearby; far from any, that of them all.
    sums = np.stack([ys @ edges, edges.sum(axis=0)])
    sums += 0.02 * sums.mean(axis=1, keepdims=True)
    box = (int(3 * spread(edges.sum(axis=1))) | 1, 1)
    weighted, weight = cv2.blur(cv2.blur(sums, box), box)
    middle = weighted / weight
    offsets = (ys[:, None] + (rows - middle)).astype(np.intp)
    height = spread(np.bincount(offsets.ravel(), edges.ravel()))
    # A lone dash or dot is not to be blown up to a digit's height.
    outline = total + np.abs(np.diff(dark, axis=0)).sum()
    pen = float(2 * dark.sum() / outline)
    return Band(middle, max(height, 4 * pen, rows / 5, columns / LONGEST, 4))


def spread(profile: Floats) -> float:
    """The length that holds the middle nine tenths of a profile."""
    running = np.append(0, profile.cumsum())
    first, last = np.interp([0.05 * running[-1], 0.95 * running[-1]], running, np.arange(len(running)))
    return float(last - first)
