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
        columns: Floats = x * self.zoom + MARGIN
        return columns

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
        middle = band.middle.take(xs.astype(int), mode="clip")
        down = (np.arange(HEIGHT, dtype=np.float32) + (0.5 - HEIGHT / 2 + rise)) / (band.zoom * stretch) - 0.5
        if band.zoom < 0.8:  # or thin lines would fall between the samples
            darkness = cv2.GaussianBlur(darkness, (5, 5), 0.4 / band.zoom)
        return cv2.remap(darkness, xs[None].repeat(HEIGHT, 0), middle + down[:, None], cv2.INTER_LINEAR)


def framed(ink: Ink) -> Framed:
    picture = drawn(ink) if isinstance(ink, Drawing) else contrasted(ink.darkness)
    return Framed(picture, band_of(picture.darkness))


def band_of(darkness: Raster) -> Band:
    """Measured on the upright edges of dark ink, which rules and the paper's pattern hardly have."""
    rows, columns = darkness.shape
    dark = cv2.copyMakeBorder(
        cv2.addWeighted(darkness, 1, darkness, 0, -PALE), 1, 0, 1, 0, cv2.BORDER_REPLICATE
    )
    steps = cv2.absdiff(dark[1:, 1:], dark[1:, :-1])
    places = np.flatnonzero(steps > 0)
    if not len(places):
        return Band(np.full(columns, rows / 2, np.float32), max(rows, columns / LONGEST))
    (ys, xs), edges = np.divmod(places, columns), steps.take(places).astype(float)
    # The mean y of the edges nearby; far from any, that of them all.
    sums = np.array(
        [np.bincount(xs, edges * (ys + 0.5), columns), np.bincount(xs, edges, columns)], np.float32
    )
    sums += 0.02 / columns * sums.sum(axis=1, keepdims=True)
    box = (int(3 * spread(np.bincount(ys, edges))) | 1, 1)
    weighted, weight = cv2.blur(cv2.blur(sums, box), box)
    middle = weighted / weight
    height = spread(np.bincount((ys + (rows + 0.5 - middle)[xs]).astype(int), edges))
    # A lone dash or dot is not to be blown up to a digit's height.
    outline = edges.sum() + cv2.norm(dark[1:, 1:], dark[:-1, 1:], cv2.NORM_L1)
    pen = float(2 * cv2.norm(dark[1:, 1:], cv2.NORM_L1) / outline)
    return Band(middle, max(height, 4 * pen, rows / 5, columns / LONGEST, 4))


def spread(profile: Floats) -> float:
    """The length that holds the middle nine tenths of a profile."""
    running = np.concatenate([[0], profile]).cumsum()
    first, last = np.interp([0.05 * running[-1], 0.95 * running[-1]], running, np.arange(len(running)))
    return float(last - first)
