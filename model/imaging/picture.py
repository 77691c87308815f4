"""From the bytes of a picture file to its ink."""

import importlib
import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import kornia_rs
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.paper import WORKING_SIDE, find_ink
from inkdigit.imaging.planes import planes
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.rasters import stretched

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF")
SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".heif"}
PNG_END = b"IEND\xae\x42\x60\x82"
MAX_PIXELS = 64_000_000
TOO_LARGE = f"A picture may have at most {MAX_PIXELS // 10**6} megapixels."
ENOUGH_DETAIL = 28  # pixels of ink height; with fewer, a second look at a finer scale pays

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
for plugin in ("Png", "Jpeg", "WebP", "Gif", "Bmp", "Tiff"):  # left to itself, Pillow would load forty more
    importlib.import_module(f"PIL.{plugin}ImagePlugin")
# Pillow warns of odd metadata and of large sizes; the first does not matter and the second is refused below.
warnings.filterwarnings("ignore", module="PIL")


@contextmanager
def decoding() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE, "image_too_large") from None
    except UnidentifiedImageError:
        message = "This is not a PNG, JPEG, WebP, GIF, BMP, TIFF or HEIC picture."
        raise InputError(message, "not_a_picture") from None
    except Exception:  # decoders report damage with errors of many kinds
        raise InputError("The picture is damaged or cut short.", "damaged_picture") from None


class Picture:
    """A picture file of which only the header has been read, so that its cost is known before it is paid."""

    def __init__(self, data: bytes) -> None:
        with decoding():
            self.data, self.image = data, Image.open(io.BytesIO(data), formats=FORMATS)
        self.pixel_count = self.image.width * self.image.height
        require(self.pixel_count <= MAX_PIXELS, TOO_LARGE, "image_too_large")

    def ink(self) -> Bitmap | None:
        """Decodes the picture, and lets go of its pixels: call it once. None means blank."""
        try:
            ink = ink_at(self, WORKING_SIDE)
        finally:
            self.image.close()
        if ink and ink.scale > 1.5 and len(ink.darkness) < ENOUGH_DETAIL:
            return ink_at(Picture(self.data), 3 * WORKING_SIDE) or ink
        return ink


def ink_at(picture: Picture, side: int) -> Bitmap | None:
    """The ink, found with the picture shrunk to at most `side` pixels."""
    longest = max(picture.image.size)
    for plane in grey_views(picture, side):
        # By area, because a picture that is long and low is a line of digits, which needs its height.
        factor = math.ceil(max(math.sqrt(plane.size), max(plane.shape) / 8) / side)
        scale = longest / max(plane.shape) * factor
        if ink := find_ink(np.asarray(Image.fromarray(plane).reduce(factor)) if factor > 1 else plane):
            return Bitmap(ink.darkness, (ink.origin[0] * scale, ink.origin[1] * scale), scale)
    return None


def grey_views(picture: Picture, side: int) -> Iterator[Raster]:
    if picture.image.format == "JPEG" and picture.image.mode == "RGB":
        # A JPEG's brightness alone is quicker to decode, and nearly always shows the ink.
        yield upright_pixels(picture, side, "L")
        picture = Picture(picture.data)
    yield from planes(upright_pixels(picture, side))


def upright_pixels(picture: Picture, side: int, mode: str | None = None) -> Raster:
    image = picture.image
    with decoding():
        if is_canvas_export(picture):  # decoding is most of its cost, and kornia is four times as fast
            return np.asarray(kornia_rs.io.decode_image_png_u8(picture.data, image.size[::-1], "rgba"))
        # JPEG can be decoded straight to a half, a quarter or an eighth of its size.
        share = 0.6 * side / max(image.size)
        image.draft(mode, (math.ceil(image.width * share), math.ceil(image.height * share)))
        ImageOps.exif_transpose(image, in_place=True)
        return eight_bit(image)


def is_canvas_export(picture: Picture) -> bool:
    """A whole and upright PNG of 8-bit RGBA. A small one, because kornia blocks other threads as it works."""
    image, data = picture.image, picture.data
    small = picture.pixel_count <= 2_000_000 and len(data) <= 500_000
    whole_png = image.format == "PNG" and data.endswith(PNG_END)
    return small and whole_png and image.tile[0].args == "RGBA" and "exif" not in image.info


def eight_bit(image: Image.Image) -> Raster:
    """Grey, RGB or RGBA."""
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion would clip these at 255
        return stretched(np.nan_to_num(np.asarray(image)))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    return np.asarray(image if image.mode == mode else image.convert(mode))
