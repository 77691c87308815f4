"""The JSON forms of an input, as the service and users' data files both have them."""

import binascii
from typing import Any, TypeAlias, TypeVar

import msgspec
import numpy as np
import pybase64

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.picture import Picture
from inkdigit.ink.ink import MAX_POINTS, Bitmap, Drawing, Ink, drawing_from

T = TypeVar("T")
MAX_PIXELS_SIDE = 2048
TOO_MANY_PIXELS = f"pixels may have at most {MAX_PIXELS_SIDE} rows and columns; send a picture instead."
Source: TypeAlias = Drawing | Picture
"""A checked input. A picture's decoding, which may take long, is still to come."""
BLANK = Picture(np.zeros((1, 1), np.uint8))
ABSENT = msgspec.Raw(b"null")


class JsonInput(msgspec.Struct):
    """The values stay unparsed until their size has been checked."""

    strokes: msgspec.Raw = ABSENT
    image: msgspec.Raw = ABSENT
    pixels: msgspec.Raw = ABSENT


def decode(text: bytes | msgspec.Raw, kind: type[T], expected: str, code: str = "invalid_body") -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError as error:
        raise InputError(f"{expected} ({error}).", code) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(
            f"This is not valid JSON, which has no NaN or Infinity ({error}).", "invalid_json"
        ) from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply.", "invalid_json") from None


def source_in(forms: JsonInput) -> Source:
    given = [name for name in JsonInput.__struct_fields__ if getattr(forms, name) != ABSENT]
    require(given, "Send one of strokes, image or pixels.", "no_input")
    require(len(given) == 1, f"Send only one of {' and '.join(given)}.", "several_inputs")
    if given == ["strokes"]:
        return parse_strokes(bytes(forms.strokes)) or BLANK
    return parse_image(forms.image) if given == ["image"] else parse_pixels(bytes(forms.pixels))


def ink_of(source: Source) -> Ink | None:
    return source.ink() if isinstance(source, Picture) else source


def parse_strokes(text: bytes) -> Drawing | None:
    require(
        text.count(b",") < 2 * MAX_POINTS,
        f"A drawing may have at most {MAX_POINTS:,} points.",
        "too_many_points",
    )
    expected = "strokes must be a list of strokes, each a list of [x, y] points"
    return drawing_from(decode(text, list[list[tuple[float, float]]], expected, "invalid_strokes"))


def parse_image(text: msgspec.Raw) -> Picture:
    encoded = decode(text, str, "image must be a string of base64", "invalid_base64")
    if encoded[:5].lower() == "data:":
        encoded = encoded.partition(",")[2]
    try:
        content = pybase64.b64decode("".join(encoded.split()), validate=True)
    except (binascii.Error, ValueError):
        raise InputError("image is not valid base64.", "invalid_base64") from None
    return Picture(content)


def parse_pixels(text: bytes) -> Picture:
    require(text.count(b",") < MAX_PIXELS_SIDE**2, TOO_MANY_PIXELS, "image_too_large")
    nested = text[1:].lstrip().startswith(b"[")
    kind: Any = list[list[float]] if nested else list[float]
    values = decode(text, kind, "pixels must be a list of numbers, or a list of such rows", "invalid_pixels")
    require(
        not nested or len(set(map(len, values))) == 1,
        "The rows of pixels differ in length.",
        "invalid_pixels",
    )
    return Picture(np.array(values))


def pixels_ink(values: Floats) -> Bitmap | None:
    """From a flat square or from rows, in any range and either polarity."""
    return Picture(values).ink()
