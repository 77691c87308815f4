"""Picture files, TIFF documents and Pillow images."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

from PIL import ExifTags, Image

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.decoding.frame import Document, Frame, PixelFrame
from inkdigit.imaging.decoding.limits import MAX_PAGES, check_page_count, check_size
from inkdigit.imaging.decoding.pillow import decoding, eight_bit, opened, orientation, upright

THUMBNAIL_OR_MASK = 0b101  # bits of a TIFF image's type


def file_document(data: bytes) -> Document:
    """Keeps only the bytes, because an open picture holds on to its unpacked metadata."""
    check_size(*(promised := webp_size(data)))
    with decoding(promised):
        image = opened(data)
        check_size(*(size := image.size))
        if image.format == "TIFF":
            sizes = tiff_pages(image)
            return Document([math.prod(each) for each in sizes.values()], partial(tiff_frames, data, sizes))
        if image.format == "JPEG":
            upright_size = size[::-1] if orientation(image) >= 5 else size  # 5 to 8 lie on their side
            return Document.of_one_page(size, partial(JpegFrame, data, upright_size, image.mode == "RGB"))
    return Document.of_one_page(size, partial(whole_frame, data, size))


def webp_size(data: bytes) -> tuple[int, int]:
    """Pillow reserves a WebP's memory before it tells the size. Other files give (0, 0)."""
    kind = data[12:16] if data[:4] + data[8:12] == b"RIFFWEBP" else None
    # Where the width starts, the bits from there to the height, each one's bits, and what to add to them.
    layouts = {b"VP8X": (24, 24, 24, 1), b"VP8L": (21, 14, 14, 1), b"VP8 ": (26, 16, 14, 0)}
    if kind not in layouts:
        return 0, 0
    start, step, bits, extra = layouts[kind]
    both = int.from_bytes(data[start : start + 6], "little")
    return both % 2**bits + extra, (both >> step) % 2**bits + extra


def whole_frame(data: bytes, size: tuple[int, int]) -> Frame:
    with decoding(size):
        return PixelFrame(eight_bit(upright(opened(data))))


class JpegFrame(Frame):
    """JPEG can be decoded straight to a half, a quarter or an eighth of its size."""

    def __init__(self, data: bytes, size: tuple[int, int], is_colour: bool) -> None:
        self.data, self.size, self.is_colour = data, size, is_colour

    def pixels(self, share: float, mode: str | None = None) -> Raster:
        with decoding(self.size):
            image = opened(self.data)
            image.draft(mode, (math.ceil(image.width * share), math.ceil(image.height * share)))
            return eight_bit(upright(image))

    def grey_views(self, share: float) -> Iterator[Raster]:
        if self.is_colour:  # brightness alone is quicker to decode, and nearly always shows the ink
            yield self.pixels(share, "L")
        yield from super().grey_views(share)


def tiff_pages(image: Any) -> dict[int, tuple[int, int]]:
    """The size of each page by its position in the file, which may also hold thumbnails and masks."""
    sizes: dict[int, tuple[int, int]] = {}
    for position in range(4 * MAX_PAGES):
        try:
            image.seek(position)
        except EOFError:
            return sizes or {0: image.size}
        if not image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & THUMBNAIL_OR_MASK:
            sizes[position] = image.size
        check_size(*image.size)
        check_page_count(len(sizes))
    raise InputError("The TIFF holds too many thumbnails or masks.", "too_many_pages")


def tiff_frames(data: bytes, sizes: dict[int, tuple[int, int]], start: int) -> Iterator[Frame]:
    """The file stays open from page to page, because each page is found from the one before."""
    with decoding():
        image = opened(data)
    for position in list(sizes)[start:]:
        with decoding():
            image.seek(position)
        yield frame_of(image)


def image_document(image: Image.Image) -> Document:
    """Of the image's present frame. The image is left as it is."""
    require(image.width and image.height, "The image has no pixels.", "invalid_pixels")
    check_size(*image.size)
    return Document.of_one_page(image.size, partial(frame_of, image))


def frame_of(image: Image.Image) -> Frame:
    with decoding(image.size):
        return PixelFrame(eight_bit(upright(image)))
