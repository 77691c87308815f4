"""Picture files and Pillow images."""

import math
from collections.abc import Iterator
from functools import partial

from PIL import Image, TiffImagePlugin
lazy import pillow_heif

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import require
from inkdigit.imaging.decoding.frame import Document, Frame
from inkdigit.imaging.decoding.limits import check_page_count, check_size
from inkdigit.imaging.decoding.pillow import (
    ON_ITS_SIDE,
    decoding,
    eight_bit,
    frame_of,
    opened,
    orientation,
    stretch_of,
    upright,
    with_square_pixels,
)
from inkdigit.imaging.decoding.tiff import tiff_document


def file_document(data: bytes) -> Document:
    """Keeps only the bytes, because an open picture holds on to its unpacked metadata."""
    check_size(*(promised := webp_size(data)))
    with decoding(promised):
        if data.startswith(tuple(TiffImagePlugin.PREFIXES)):
            return tiff_document(data)
        image = opened(data)
        check_size(*(size := image.size))
        if image.format == "HEIF":
            return heif_document(data)
        if image.format == "JPEG":
            upright_size = size[::-1] if orientation(image) >= ON_ITS_SIDE else size
            frame = JpegFrame(data, upright_size, image.mode == "RGB")
            return Document.of_one_page(size, partial(with_square_pixels, frame, stretch_of(image)))
    return Document.of_one_page(size, partial(whole_frame, data, size))


def heif_document(data: bytes) -> Document:
    """Each picture is a page, and the primary one comes first."""
    file = pillow_heif.open_heif(data)  # which decodes nothing yet
    check_page_count(len(file))
    positions = sorted(range(len(file)), key=lambda position: position != file.primary_index)
    pages = [(file[position].size, position) for position in positions]
    counts = [math.prod(size) for size, _ in pages]
    return Document(counts, lambda start: (whole_frame(data, *page) for page in pages[start:]), True)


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


def whole_frame(data: bytes, size: tuple[int, int], position: int | None = None) -> Frame:
    check_size(*size)
    with decoding(size):
        image = opened(data)
        if position is not None:
            image.seek(position)
        return frame_of(image)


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


def image_document(image: Image.Image) -> Document:
    """Of the image's present frame. The image is left as it is."""
    require(image.width and image.height, "The image has no pixels.", "invalid_pixels")
    check_size(*image.size)
    return Document.of_one_page(image.size, partial(frame_of, image))
