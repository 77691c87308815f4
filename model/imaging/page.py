"""One page of a picture or a document."""

from dataclasses import dataclass

from inkdigit.common.arrays import Raster


@dataclass(frozen=True)
class Page:
    grey: Raster  # upright by its EXIF tag, with the ink darker or lighter than the paper
    scale: float = 1  # the input's pixels to one of these
    number: int = 1
