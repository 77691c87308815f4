"""What every decoder hands over."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

from inkdigit.common.arrays import Raster
from inkdigit.imaging.planes import planes


class Frame(ABC):
    """One upright page, of which pixels can be had at several sizes."""

    size: tuple[int, int]  # width and height in pixels, at full detail

    @property
    def extent(self) -> tuple[float, float]:
        """Width and height in the input's own units."""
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


class Document(NamedTuple):
    pixel_counts: list[int]  # what each page will cost to decode
    frames: Callable[[int], Iterator[Frame]]  # from this index on, each decoded when its turn comes

    @staticmethod
    def of_one_page(size: tuple[int, int], decode: Callable[[], Frame]) -> Document:
        return Document([size[0] * size[1]], lambda start: (decode() for _ in range(start, 1)))

    def frame(self, index: int) -> Frame:
        return next(self.frames(index))
