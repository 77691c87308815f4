"""One page of a picture or a document, in grey and at a size that is quick to work on."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from inkdigit.common.arrays import Raster
from inkdigit.imaging.decoding.frame import Frame, PixelFrame
from inkdigit.imaging.decoding.limits import enough_memory
from inkdigit.imaging.paper import WORKING_SIDE, find_ink
from inkdigit.imaging.planes import clearest
from inkdigit.ink.ink import Bitmap

PAGE_SIDE = 1400  # pixels along a square of a page's area, which is about 1600 × 1200
FINEST_SIDE = 4 * PAGE_SIDE
SLACK = 1.15  # a page up to this many times too large is not worth resampling
MAX_ASPECT = 8  # a picture's length may be this many times the side that is asked for
ENOUGH_DETAIL = 28  # pixels of a digit's height; with fewer, a second look at a finer scale pays


@dataclass(frozen=True)
class Page:
    grey: Raster  # upright by its EXIF tag, with the ink darker or lighter than the paper
    scale: float = 1  # the input's units to one of these pixels
    number: int = 1
    frame: Frame | None = None  # what it was made from

    @property
    def stretch(self) -> tuple[float, float]:
        """Where the input's pixels are not square, an x or a y times `scale` is still this much too large."""
        return self.frame.stretch if self.frame else (1, 1)

    @enough_memory()
    def digit_ink(self) -> Bitmap | None:
        """The very ink that `predict` would see, placed in the input's coordinates. None means blank."""
        return digit_ink(self.frame or PixelFrame(self.grey))

    @enough_memory()
    def finer(self) -> Page | None:
        """The same page at up to twice the size, for tiny writing. None if there is no more to see."""
        side = min(2 * side_of(self.grey.shape), FINEST_SIDE)
        if not self.frame or min(side, side_of(self.frame.size)) <= SLACK * side_of(self.grey.shape):
            return None
        return page_of(self.frame, self.number, side)


def side_of(size: tuple[int, ...]) -> float:
    """By area, because a picture that is long and low is a line of digits, which needs its height."""
    return max(math.sqrt(size[0] * size[1]), max(size) / MAX_ASPECT)


def page_of(frame: Frame, number: int, side: float = PAGE_SIDE) -> Page:
    views = frame.grey_views(side / SLACK / side_of(frame.size))
    grey = clearest(shrunk(view, side / side_of(view.shape)) for view in views)
    return Page(grey, max(frame.extent) / max(grey.shape), number, frame)


def shrunk(grey: Raster, share: float) -> Raster:
    if share * SLACK >= 1:
        return grey
    width, height = (max(1, round(length * share)) for length in grey.shape[::-1])
    # Averaging is slow unless by a whole factor, and below a factor of two interpolation loses no line.
    grey = reduced(grey, int(1 / share))
    return cv2.resize(grey, (width, height), interpolation=cv2.INTER_LINEAR)


def reduced(grey: Raster, factor: int) -> Raster:
    return np.asarray(Image.fromarray(grey).reduce(factor)) if factor > 1 else grey


def digit_ink(frame: Frame) -> Bitmap | None:
    ink = ink_at(frame, WORKING_SIDE)
    unit = max(frame.extent) / max(frame.size)
    if ink and ink.scale > 1.5 * unit and len(ink.darkness) < ENOUGH_DETAIL:
        return ink_at(frame, 3 * WORKING_SIDE) or ink
    return ink


def ink_at(frame: Frame, side: int) -> Bitmap | None:
    """The ink in the first view that shows any, with the picture shrunk to at most `side`."""
    for view in frame.grey_views(0.6 * side / max(frame.size)):
        factor = math.ceil(side_of(view.shape) / side)
        scale = max(frame.extent) / max(view.shape) * factor
        if ink := find_ink(reduced(view, factor)):
            return Bitmap(ink.darkness, (ink.origin[0] * scale, ink.origin[1] * scale), scale)
    return None
