"""A region as the line network sees it: a grey strip of a standard height, with all that lies around it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.region import Region

HEIGHT = 40  # pixels
DIGIT_HEIGHT = 25  # pixels
MARGIN = 14  # pixels before and after the writing
WIDTH_STEP = 4  # pixels: widths are rounded up to this
WIDEST = 30_000  # pixels; OpenCV remaps no more than 32,767
FAINTEST_INK = 24  # of 255: contrast is not raised further, so that bare paper stays bare


@dataclass(frozen=True)
class Framing:
    """The way between a page and the strip of one of its regions, which is straightened and scaled."""

    along: Floats  # of each point of the region's path, in pixels of the strip
    across: Floats
    pixel: complex  # on the page, a step of one pixel along the strip
    width: int

    @staticmethod
    def of(region: Region) -> Framing:
        pixel = region.heading * max(region.height / DIGIT_HEIGHT, region.length / WIDEST)
        path = region.path / pixel
        width = WIDTH_STEP * math.ceil((path[-1].real - path[0].real + 2 * MARGIN) / WIDTH_STEP)
        return Framing(path.real, path.imag, pixel, max(width, WIDTH_STEP))

    def to_page(self, points: Floats) -> Floats:
        along = points.real + (self.along[0] - MARGIN)
        across = points.imag + (np.interp(along, self.along, self.across) - HEIGHT / 2)
        on_page: Floats = (along + 1j * across) * self.pixel
        return on_page

    def to_strip(self, points: Floats) -> Floats:
        level = points / self.pixel
        middle = np.interp(level.real, self.along, self.across)
        in_strip: Floats = level - (self.along[0] - MARGIN) - 1j * (middle - HEIGHT / 2)
        return in_strip

    def sampled(self, picture: Raster, scale: float) -> Raster:
        """The strip, from a picture with `scale` pixels to each unit of the page."""
        tops = self.to_page(np.arange(self.width) + (0.5 + 0.5j)) * scale - (0.5 + 0.5j)
        downs = np.arange(HEIGHT)[:, None] * (1j * self.pixel * scale)
        places = tops.astype(np.complex64) + downs.astype(np.complex64)
        return cv2.remap(picture, places.view(np.float32).reshape(HEIGHT, -1, 2), None, cv2.INTER_LINEAR)


def contrasted(strip: Raster) -> Raster:
    """With the paper at 0 and the darkest ink at 255. Nothing is thresholded, so nothing is lost."""
    counts = cv2.calcHist([strip], [0], None, [256], [0, 256]).ravel().cumsum()
    paper, ink = np.searchsorted(counts, [0.3 * strip.size, strip.size - HEIGHT / 2]).tolist()
    gain = 255 / max(ink - paper, FAINTEST_INK)
    return cv2.addWeighted(strip, gain, strip, 0, -gain * paper)
