"""Arrays of pixels, in the shapes and ranges that NumPy, data sets and a canvas give them."""

import math
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.decoding.frame import Document, PixelFrame
from inkdigit.imaging.decoding.limits import MAX_PIXELS, TOO_LARGE, check_size
from inkdigit.ink.rasters import stretched

MAX_VALUE = 1e15
SMALLEST_SIDE = 8  # pixels; an axis this short holds channels or strokes rather than rows
SLIVER_SIDE, SLIVER_ASPECT = 16, 32  # thinner and longer than this is a list of pixels or of pictures
COARSE_LEVELS = 16  # bytes that stay within this are a mask or scikit-learn's digits, not a dark photo
LONGEST_ROW = 8  # times the square's side, that is tried as the length of a row
SMOOTHER = 0.7  # share of the roughness at which another row length is clearly the right one


def array_document(values: Any) -> Document:
    frame = PixelFrame(as_bytes(as_rows(as_numbers(values))))
    return Document.of_one_page(frame.size, lambda: frame)


def as_numbers(values: Any) -> Floats:
    expected = "Pixels must be numbers, in rows of equal length; pass a pen's points as `strokes`."
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(expected, "invalid_pixels") from None
    require(array.ndim, f"A {type(values).__name__} is not a picture or an array.", "invalid_pixels")
    require(array.dtype.kind in "buif", expected, "invalid_pixels")
    require(array.size, "pixels is empty.", "invalid_pixels")
    require(array.size <= 4 * MAX_PIXELS, TOO_LARGE, "image_too_large")
    return array


def as_rows(values: Floats) -> Floats:
    """(height, width), or (height, width, 3 or 4)."""
    shape = values.shape
    refusal = f"Pixels shaped {shape} are not one picture: give rows of grey, RGB or RGBA values"
    strokes = len(shape) == 3 and shape[0] < SMALLEST_SIDE and shape[2] in (2, 3)
    require(not strokes, f"{refusal}, or pass a pen's points as `strokes`.", "invalid_pixels")
    values = np.atleast_1d(values.squeeze())
    if values.ndim == 1:
        require(is_square(values.size), f"{values.size} pixels do not make a square.", "invalid_pixels")
        values = unflattened(values)
    elif values.shape[1:] in ((3,), (4,)) and len(values) >= SMALLEST_SIDE**2 and is_square(len(values)):
        values = values.reshape(math.isqrt(len(values)), math.isqrt(len(values)), -1)
    elif values.ndim == 3 and len(values) in (3, 4):  # channels first, as PyTorch has them
        values = values.transpose(1, 2, 0)
    short, long = sorted(values.shape[:2])
    sliver = short < SLIVER_SIDE and long > SLIVER_ASPECT * short
    require(values.shape[2:] in ((), (3,), (4,)) and not sliver, f"{refusal}.", "invalid_pixels")
    check_size(short, long)
    return values


def is_square(count: int) -> bool:
    return math.isqrt(count) ** 2 == count


def unflattened(values: Floats) -> Floats:
    """A square of RGBA has a square number of values too. Its rows are twice as long as a grey one's."""
    side = math.isqrt(values.size)
    length = row_length(values, side) if side % 2 == 0 and side >= 2 * SMALLEST_SIDE else side
    if length == side or not could_be_rgba(values):
        return values.reshape(side, side)
    unknown = f"These {values.size} values are RGBA, but not a square: give rows, shaped (height, width, 4)."
    require(length == 2 * side, unknown, "invalid_pixels")
    return values.reshape(side // 2, side // 2, 4)


def row_length(values: Floats, side: int) -> int | None:
    """At the right length, each row is much like the one above it. None means RGBA of unknown width."""
    twice = np.concatenate([values, values], dtype=np.float64)  # so that every shift compares all values

    def roughness(shift: int) -> float:
        return cv2.norm(twice[: values.size], twice[shift : shift + values.size], cv2.NORM_L1)

    best = min(longer_rows(side), key=roughness)
    if roughness(best) < SMOOTHER * roughness(side):
        return best
    return None if roughness(4) < SMOOTHER * roughness(1) else side


@lru_cache
def longer_rows(side: int) -> list[int]:
    """The lengths of RGBA rows into which a square's values divide."""
    lengths = range(4, min(LONGEST_ROW * side + 1, side**2 // 4), 4)
    return [length for length in lengths if length > side and side**2 % length == 0]


def could_be_rgba(values: Floats) -> bool:
    """Whether, taken four at a time, all transparent pixels are alike, as they are on a canvas."""
    pixels = values.reshape(-1, 4)
    clear = pixels[pixels[:, 3] == 0]
    return bool((clear == clear[:1]).all())


def as_bytes(values: Floats) -> Raster:
    """Bytes stay as they are, so that an array gives the answer of its file. Other ranges are stretched."""
    low, high = float(values.min()), float(values.max())
    in_range = -MAX_VALUE < low <= high < MAX_VALUE
    require(in_range, "Pixels must be numbers within ±1e15.", "invalid_pixels")
    if values.dtype == np.uint8 and high > COARSE_LEVELS:
        return np.ascontiguousarray(values)
    if values.ndim == 3 and low >= 0 and COARSE_LEVELS < high <= 255:
        return np.ascontiguousarray(values, np.uint8)
    return stretched(values.reshape(len(values), -1)).reshape(values.shape)
