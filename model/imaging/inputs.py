"""The JSON forms of an input, as the service and users' data files both have them."""

import binascii
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

import msgspec
import numpy as np
import pybase64

from inkdigit.common.errors import InputError, require
from inkdigit.imaging.picture import Picture
from inkdigit.ink.ink import MAX_POINTS, Drawing, Ink, drawing_from

MAX_PIXELS_SIDE = 2048
MAX_LISTS = 300_000  # a pixel in colour is a list, which takes a hundred bytes once it is parsed
TOO_MANY_PIXELS = f"pixels may have {MAX_PIXELS_SIDE} rows and columns, or 512 in colour; send a picture."
type Source = Drawing | Picture
"""A checked input. A picture's decoding, which may take long, is still to come."""
BLANK = Picture(np.zeros((1, 1), np.uint8))
ABSENT = msgspec.Raw(b"null")


class JsonInput(msgspec.Struct):
    """The values stay unparsed until their size has been checked."""

    strokes: msgspec.Raw = ABSENT
    image: msgspec.Raw = ABSENT
    pixels: msgspec.Raw = ABSENT


class ListedPoint(msgspec.Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    """A longer list is refused: it is more likely all the x of a stroke, as some data sets store them."""

    x: float
    y: float
    time: float | None = None
    pressure: float | None = None


@dataclass(slots=True)
class NamedPoint:
    """Other keys are ignored."""

    x: float
    y: float


type Point = ListedPoint | NamedPoint


class NamedStroke(msgspec.Struct):
    """Other keys, such as the pen's colour, are ignored."""

    points: list[Point]


type Stroke = list[Point] | NamedStroke


decoder_for: Callable[[Any], Any] = cache(msgspec.json.Decoder)  # making one takes as long as using it


def decode[T](text: bytes | msgspec.Raw, kind: type[T], expected: str, code: str = "invalid_body") -> T:
    try:
        return cast(T, decoder_for(kind).decode(text))
    except msgspec.ValidationError as error:
        raise InputError(f"{expected} ({error}).", code) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(
            f"This is not valid JSON, which has no NaN or Infinity ({error}).", "invalid_json"
        ) from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply.", "invalid_json") from None


def source_in(forms: JsonInput, picture: Callable[[bytes], Picture] = Picture) -> Source:
    """`picture` opens the file in an `image`."""
    given = [name for name in JsonInput.__struct_fields__ if getattr(forms, name) != ABSENT]
    require(given, "Send one of strokes, image or pixels.", "no_input")
    require(len(given) == 1, f"Send only one of {' and '.join(given)}.", "several_inputs")
    if given == ["strokes"]:
        return parse_strokes(bytes(forms.strokes)) or BLANK
    return picture(parse_image(forms.image)) if given == ["image"] else parse_pixels(bytes(forms.pixels))


def ink_of(source: Source) -> Ink | None:
    return source.ink() if isinstance(source, Picture) else source


def parse_strokes(text: bytes) -> Drawing | None:
    too_many = f"A drawing may have at most {MAX_POINTS:,} points.", "too_many_points"
    # A point opens one bracket, and its stroke at most two more, which bounds the work before it is done.
    require(text.count(b"[") + text.count(b"{") <= 3 * MAX_POINTS + 1, *too_many)
    expected = 'strokes must be a list of strokes, each a list of points: [x, y], [x, y, t] or {"x", "y"}'
    given = decode(text, list[Stroke], expected, "invalid_strokes")
    strokes = [stroke if isinstance(stroke, list) else stroke.points for stroke in given]
    require(sum(map(len, strokes)) <= MAX_POINTS, *too_many)
    return drawing_from([[(point.x, point.y) for point in stroke] for stroke in strokes])


def parse_image(text: msgspec.Raw) -> bytes:
    encoded = decode(text, str, "image must be a string of base64", "invalid_base64")
    if encoded[:5].lower() == "data:":
        encoded = encoded.partition(",")[2]
    try:
        return pybase64.b64decode("".join(encoded.split()), validate=True)
    except binascii.Error, ValueError:
        raise InputError("image is not valid base64.", "invalid_base64") from None


def parse_pixels(text: bytes) -> Picture:
    few_enough = text.count(b",") < MAX_PIXELS_SIDE**2 and text.count(b"[") <= MAX_LISTS
    require(few_enough, TOO_MANY_PIXELS, "image_too_large")
    kind: Any = list[float]
    if nested := re.match(rb"\[\s*\[(\s*\[)?", text):
        kind = list[list[list[float]]] if nested[1] else list[list[float]]
    values = decode(text, kind, "pixels must be a list of numbers, or a list of such rows", "invalid_pixels")
    picture = Picture(values)
    require(max(picture.document.frame(0).size) <= MAX_PIXELS_SIDE, TOO_MANY_PIXELS, "image_too_large")
    return picture
