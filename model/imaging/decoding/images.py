"""Picture files, decoded by Pillow."""

import importlib
import io
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.decoding.frame import Document, Frame, PixelFrame
from inkdigit.imaging.decoding.limits import MAX_PAGES, TOO_LARGE, check_page_count, check_size
from inkdigit.ink.rasters import stretched

PLUGINS = ("Png", "Jpeg", "WebP", "Gif", "Bmp", "Tiff", "Avif")
FORMATS = [plugin.upper() for plugin in PLUGINS]
NOT_A_PICTURE = "This is not a PNG, JPEG, WebP, GIF, BMP, TIFF, HEIC or AVIF picture, nor a PDF."
OUT_OF_MEMORY = "Memory ran out while the picture was decoded."
IGNORE_PILLOW = ("ignore", None, Warning, re.compile(r"PIL\."), 0)
# What sets a picture upright, by its EXIF orientation.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

for plugin in PLUGINS:  # left to itself, Pillow would load forty more
    importlib.import_module(f"PIL.{plugin}ImagePlugin")


@contextmanager
def decoding() -> Iterator[None]:
    """Turns Pillow's errors into ours, and hushes its warnings of odd metadata and of large sizes."""
    # catch_warnings swaps the whole list of filters, which goes wrong when threads overlap.
    filters: Any = warnings.filters
    filters.insert(0, IGNORE_PILLOW)
    try:
        yield
    except InputError:
        raise
    except MemoryError:
        raise InputError(OUT_OF_MEMORY, "out_of_memory") from None
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE, "image_too_large") from None
    except Exception:  # decoders report damage with errors of many kinds
        raise InputError("The picture is damaged or cut short.", "damaged_picture") from None
    finally:
        with suppress(ValueError):
            filters.remove(IGNORE_PILLOW)


def opened(data: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        import pillow_heif

        require(pillow_heif.is_supported(data), NOT_A_PICTURE, "not_a_picture")
        # Registering the plugin instead would change Pillow for the whole program.
        return pillow_heif.HeifImageFile(io.BytesIO(data))  # type: ignore[no-untyped-call]


def file_document(data: bytes) -> Document:
    """Keeps only the bytes, because an open picture holds on to its unpacked metadata."""
    with decoding():
        image = opened(data)
        sizes = tiff_pages(image) if image.format == "TIFF" else {image.tell(): image.size}
    for size in sizes.values():
        check_size(*size)
    positions = list(sizes)
    return Document([math.prod(size) for size in sizes.values()], lambda at: frame_in(data, positions[at]))


def tiff_pages(image: Any) -> dict[int, tuple[int, int]]:
    """The size of each page by its position in the file, which may also hold thumbnails and masks."""
    sizes = {0: image.size}
    for position in range(1, 4 * MAX_PAGES):
        try:
            image.seek(position)
        except EOFError:
            return sizes
        if not image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & 0b101:
            sizes[position] = image.size
        check_page_count(len(sizes))
    raise InputError("The TIFF holds too many thumbnails or masks.", "too_many_pages")


def image_document(image: Image.Image) -> Document:
    """The caller's image, at its present frame, is left as it is."""
    check_size(*image.size)
    require(image.width and image.height, "The image has no pixels.", "invalid_pixels")
    return Document([math.prod(image.size)], lambda _: PixelFrame(upright_pixels(image)))


def frame_in(data: bytes, position: int) -> Frame:
    with decoding():
        image = opened(data)
        if isinstance(image, JpegImageFile):
            return JpegFrame(data, image)
        image.seek(position)
    return PixelFrame(upright_pixels(image))


class JpegFrame(Frame):
    """JPEG can be decoded straight to a half, a quarter or an eighth of its size."""

    def __init__(self, data: bytes, header: Image.Image) -> None:
        self.data, self.is_colour = data, header.mode == "RGB"
        self.size = (header.height, header.width) if orientation(header) >= 5 else header.size

    def pixels(self, share: float, mode: str | None = None) -> Raster:
        with decoding():
            image = opened(self.data)
            image.draft(mode, (math.ceil(image.width * share), math.ceil(image.height * share)))
        return upright_pixels(image)

    def grey_views(self, share: float) -> Iterator[Raster]:
        if self.is_colour:  # brightness alone is quicker to decode, and nearly always shows the ink
            yield self.pixels(share, "L")
        yield from super().grey_views(share)


def upright_pixels(image: Image.Image) -> Raster:
    with decoding():
        image.load()  # first, because a PNG may give its orientation after its pixels
        turn = TURNS.get(orientation(image))
        return eight_bit(image if turn is None else image.transpose(turn))


def orientation(image: Image.Image) -> int:
    """From EXIF or XMP. Metadata that cannot be parsed says nothing against the pixels."""
    try:
        return int(value) if (value := image.getexif().get(ExifTags.Base.Orientation)) in TURNS else 1
    except Exception:
        return 1


def eight_bit(image: Image.Image) -> Raster:
    """Grey, RGB or RGBA."""
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion would clip these at 255
        return stretched(np.nan_to_num(np.asarray(image)))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    return np.asarray(image if image.mode == mode else image.convert(mode))
