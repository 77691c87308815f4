"""What every decoder hands over."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

import cv2

from inkdigit.common.arrays import Raster
from inkdigit.imaging.decoding.limits import MAX_PIXELS
from inkdigit.imaging.planes import planes


class Frame(ABC):
    """One upright page, of which pixels can be had at several sizes."""

    size: tuple[int, int]  # width and height in pixels, at full detail
    stretch = (1.0, 1.0)  # by which its width and height were multiplied to make its pixels square

    @property
    def extent(self) -> tuple[float, float]:
        """Width and height in the input's own units, times `stretch`."""
        return self.size

    @abstractmethod
    def pixels(self, share: float) -> Raster:
        """Grey, RGB or RGBA. `share` of the full size is enough, where that saves work."""

    def grey_views(self, share: float) -> Iterator[Raster]:
        """The likeliest to show the ink first."""
        return planes(self.pixels(share))


class PixelFrame(Frame):
    def __init__(self, pixels: Raster) -> None:
        self.whole = pixels
        self.size = pixels.shape[1], pixels.shape[0]

    def pixels(self, share: float) -> Raster:
        return self.whole


class StretchedFrame(Frame):
    """A picture whose pixels are not square, as a fax's are, resampled so that they are."""

    def __init__(self, stored: Frame, stretch: tuple[float, float]) -> None:
        self.stored, self.stretch = stored, stretch
        self.size = self.stretched_size(stored.size)

    @property
    def extent(self) -> tuple[float, float]:
        return self.stored.size[0] * self.stretch[0], self.stored.size[1] * self.stretch[1]

    def stretched_size(self, size: tuple[int, ...]) -> tuple[int, int]:
        width, height = size[0] * self.stretch[0], size[1] * self.stretch[1]
        fit = min(1, math.sqrt(MAX_PIXELS / (width * height)))
        return math.ceil(width * fit), math.ceil(height * fit)

    def pixels(self, share: float) -> Raster:
        stored = self.stored.pixels(share * max(self.stretch))
        return cv2.resize(stored, self.stretched_size(stored.shape[1::-1]))


class Document(NamedTuple):
    pixel_counts: list[int]  # what each page will cost to decode
    frames: Callable[[int], Iterator[Frame]]  # from this index on, each decoded when its turn comes
    has_primary: bool = False  # the first page stands for the whole, as in a HEIC file

    @staticmethod
    def of_one_page(size: tuple[int, int], decode: Callable[[], Frame]) -> Document:
        return Document([size[0] * size[1]], lambda start: (decode() for _ in range(start, 1)))

    def frame(self, index: int) -> Frame:
        return next(self.frames(index))
