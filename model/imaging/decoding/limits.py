"""How large an input may be. Each limit is checked before any pixel is decoded."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2

from inkdigit.common.errors import InputError, require

MAX_PIXELS = 65_000_000  # of a page; a phone's "64 MP" photo has 64.2 million
MAX_PAGES = 500
TOO_LARGE = f"A picture may have at most {MAX_PIXELS // 10**6} megapixels."


def check_size(width: int, height: int) -> None:
    require(width * height <= MAX_PIXELS, TOO_LARGE, "image_too_large")


def check_page_count(count: int) -> None:
    require(count <= MAX_PAGES, f"A document may have at most {MAX_PAGES} pages.", "too_many_pages")


@contextmanager
def enough_memory() -> Iterator[None]:
    try:
        yield
    except (MemoryError, cv2.error) as error:
        if isinstance(error, cv2.error) and error.code != cv2.Error.StsNoMem:
            raise
        raise InputError("There is not enough memory to decode this picture.", "out_of_memory") from None
