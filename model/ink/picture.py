"""From the bytes of a picture file to its ink."""

import io
import logging
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import cv2
import imagecodecs
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from model.arrays import Raster
from model.errors import RefusalError, require
from model.ink.ink import Bitmap
from model.ink.paper import WORKING_SIDE, find_ink

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF")
SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".heif"}
MAX_PIXELS = 64_000_000
TOO_LARGE = f"A picture may have at most {MAX_PIXELS // 10**6} megapixels."
ENOUGH_DETAIL = 28  # pixels of ink height; with fewer, a second look at a finer scale pays

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.init()
# Pillow warns of odd metadata and of large sizes; the first does not matter and the second is refused below.
warnings.filterwarnings("ignore", module="PIL")
logging.getLogger("imagecodecs").setLevel(logging.ERROR)


@contextmanager
def decoding() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise RefusalError(TOO_LARGE, "image_too_large") from None
    except UnidentifiedImageError:
        message = "This is not a PNG, JPEG, WebP, GIF, BMP, TIFF or HEIC picture."
        raise RefusalError(message, "not_a_picture") from None
    except Exception:  # decoders report damage with errors of many kinds
        raise RefusalError("The picture is damaged or cut short.", "damaged_picture") from None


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
            ink, shrunk = ink_at(self, WORKING_SIDE)
        finally:
            self.image.close()
        if shrunk > 1.5 and ink and len(ink.darkness) < ENOUGH_DETAIL:
            return ink_at(Picture(self.data), 3 * WORKING_SIDE)[0] or ink
        return ink


def ink_at(picture: Picture, side: int) -> tuple[Bitmap | None, float]:
    """The ink, found with the picture shrunk to at most `side` pixels, and by how much it was shrunk."""
    longest = max(picture.image.size)
    with decoding():
        pixels = upright_pixels(picture.image, picture.data, side)
    height, width = pixels.shape[:2]
    # By area, because a picture that is long and low is a line of digits, which needs its height.
    factor = math.ceil(max(math.sqrt(width * height), max(width, height) / 8) / side)
    scale = longest / max(width, height) * factor
    for plane in planes(pixels):
        if ink := find_ink(shrunk_by(plane, factor)):
            return replace(ink, origin=(ink.origin[0] * scale, ink.origin[1] * scale), scale=scale), scale
    return None, scale


def upright_pixels(image: Image.Image, data: bytes, side: int) -> Raster:
    if image.format == "PNG" and image.mode == "RGBA" and "exif" not in image.info:
        # What a canvas exports. Decoding is most of its cost, and libpng does that faster than Pillow.
        pixels = np.asarray(imagecodecs.png_decode(data))
        if pixels.dtype == np.uint8:
            return pixels
    # JPEG can be decoded straight to a half, a quarter or an eighth of its size.
    share = 0.6 * side / max(image.size)
    image.draft(None, (math.ceil(image.width * share), math.ceil(image.height * share)))
    ImageOps.exif_transpose(image, in_place=True)
    return eight_bit(image)


def shrunk_by(plane: Raster, factor: int) -> Raster:
    return np.asarray(Image.fromarray(plane).reduce(factor)) if factor > 1 else plane


def eight_bit(image: Image.Image) -> Raster:
    """Grey, RGB or RGBA."""
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion would clip these at 255
        return stretched(np.nan_to_num(np.asarray(image)))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    return np.asarray(image if image.mode == mode else image.convert(mode))


def stretched(values: Raster) -> Raster:
    """Any range of numbers as 0 to 255."""
    low, high = float(values.min()), float(values.max())
    unit = np.subtract(values, low, dtype=np.float32 if values.itemsize < 8 else None) / (high - low or 1)
    return cv2.convertScaleAbs(unit, alpha=255)


def planes(pixels: Raster) -> Iterator[Raster]:
    """Grey views of the picture, the likeliest to show the ink first."""
    if pixels.ndim == 2:
        yield pixels
        return
    if pixels.shape[2] == 4:
        alpha = cv2.extractChannel(pixels, 3)
        least, most, _, _ = cv2.minMaxLoc(alpha)
        if least < 128 and least < most:
            yield from transparent_planes(pixels, alpha, most)
            return
    yield cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    # Ink can be just as bright as its paper, and differ only in hue.
    yield cv2.extractChannel(pixels, 0)
    yield cv2.extractChannel(pixels, 2)


def transparent_planes(pixels: Raster, alpha: Raster, most: float) -> Iterator[Raster]:
    """What is not transparent is the ink, unless it is a card with writing on it."""
    _, solid = cv2.threshold(alpha, most / 2, 255, cv2.THRESH_BINARY)
    _, _, width, height = cv2.boundingRect(solid)
    if cv2.countNonZero(solid) > 0.7 * width * height:
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        if np.ptp(card := grey[solid > 0]) > 64:
            yield np.where(solid, grey, np.uint8(np.median(card)))
    yield alpha
