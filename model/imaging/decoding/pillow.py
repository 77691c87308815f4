"""Pillow, used so that it prints nothing, and changes nothing for the rest of the program."""

import importlib
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
lazy import pillow_heif

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.decoding.frame import Frame, PixelFrame, StretchedFrame
from inkdigit.imaging.decoding.limits import TOO_LARGE
from inkdigit.ink.rasters import stretched

PLUGINS = ("Png", "WebP", "Gif", "Bmp", "Tiff", "Avif")
NOT_A_PICTURE = "This is not a PNG, JPEG, WebP, GIF, BMP, TIFF, HEIC or AVIF picture, nor a PDF."
IGNORE_PILLOW = ("ignore", None, Warning, re.compile(r"PIL\."), 0)
DECODER_BYTES = 8  # for each pixel, that a decoder may ask for on its own
BAND_PIXELS = 1_000_000
RESOLUTIONS = ("dpi", "resolution", "aspect", "jfif_density")  # Pillow's names, by format and unit
LEAST_STRETCH, MOST_STRETCH = 1.1, 4.5  # faxes have up to 4.2; more is a wrong tag
ON_ITS_SIDE = 5  # this orientation, and those above it
# What sets a picture upright, by its EXIF orientation.
TURNS = frozendict(
    {
        2: Image.Transpose.FLIP_LEFT_RIGHT,
        3: Image.Transpose.ROTATE_180,
        4: Image.Transpose.FLIP_TOP_BOTTOM,
        5: Image.Transpose.TRANSPOSE,
        6: Image.Transpose.ROTATE_270,
        7: Image.Transpose.TRANSVERSE,
        8: Image.Transpose.ROTATE_90,
    }
)

for plugin in PLUGINS:  # left to itself, Pillow would load forty more
    importlib.import_module(f"PIL.{plugin}ImagePlugin")


@contextmanager
def decoding(size: tuple[int, int] = (0, 0)) -> Iterator[None]:
    """Turns Pillow's errors into ours, and hushes its warnings of odd metadata and of large sizes."""
    # catch_warnings swaps the whole list of filters, which goes wrong when threads overlap.
    filters: Any = warnings.filters
    filters.insert(0, IGNORE_PILLOW)
    try:
        yield
    except InputError, MemoryError:
        raise
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE, "image_too_large") from None
    except Exception:  # decoders report damage with errors of many kinds
        # They report a lack of memory as damage too. If that was the cause, this raises a MemoryError.
        np.empty((*size, DECODER_BYTES), np.uint8)
        raise InputError("The picture is damaged or cut short.", "damaged_picture") from None
    finally:
        with suppress(ValueError):
            filters.remove(IGNORE_PILLOW)


class Jpeg(JpegImageFile):
    def _read_dpi_from_exif(self) -> None:
        """An odd resolution in the EXIF tags would make Pillow give up on the whole file."""


class SharedBytes(io.BytesIO):
    def getbuffer(self) -> memoryview:
        """Pillow asks for this to learn the file's size, for which `BytesIO` would copy all of it."""
        return memoryview(self.getvalue())


def opened(data: bytes) -> Image.Image:
    if data.startswith(b"\xff\xd8\xff"):
        return Jpeg(SharedBytes(data))
    try:
        return Image.open(SharedBytes(data), formats=[plugin.upper() for plugin in PLUGINS])
    except UnidentifiedImageError:
        require(pillow_heif.is_supported(data), NOT_A_PICTURE, "not_a_picture")
        # Registering the plugin instead would change Pillow for the whole program.
        return pillow_heif.HeifImageFile(io.BytesIO(data))  # type: ignore[no-untyped-call]


def frame_of(image: Image.Image) -> Frame:
    with decoding(image.size):
        stretch = stretch_of(image)  # first, because loading a TIFF turns it and drops its orientation
        return with_square_pixels(PixelFrame(eight_bit(upright(image))), stretch)


def with_square_pixels(frame: Frame, stretch: tuple[float, float] | None) -> Frame:
    return StretchedFrame(frame, stretch) if stretch else frame


def stretch_of(image: Image.Image) -> tuple[float, float] | None:
    """Of the upright picture's width and height. None if its pixels are square, or nearly."""
    stated = next((image.info[key] for key in RESOLUTIONS if key in image.info), (1, 1))
    across, down = map(float, stated)
    # An image that a program has changed has no format, and may have been resampled already.
    if not (image.format and across > 0 and down > 0):
        return None
    if orientation(image) >= ON_ITS_SIDE:
        across, down = down, across
    finer = max(across, down)
    believable = LEAST_STRETCH <= finer / min(across, down) <= MOST_STRETCH
    return (finer / across, finer / down) if believable else None


def upright(image: Image.Image) -> Image.Image:
    image.load()  # first, because a PNG may give its orientation after its pixels
    turn = TURNS.get(orientation(image))
    return image if turn is None else image.transpose(turn)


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
    rows = max(1, BAND_PIXELS // image.width)
    if image.height <= rows:
        return np.asarray(image if image.mode == mode else image.convert(mode))
    # Band by band, because Pillow makes two copies on the way to an array.
    pixels = np.empty((image.height, image.width, len(mode))[: 2 if mode == "L" else 3], np.uint8)
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        pixels[top : top + rows] = np.asarray(band.convert(mode))
    return pixels
