"""The work behind /predict/batch and /read, and the shape of their replies."""

from typing import Any

import cv2
import msgspec
import pybase64

from inkdigit.app.api import metrics
from inkdigit.app.api.bodies import batch_items, json_source
from inkdigit.app.api.refusals import Refusal
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.inputs import Source, ink_of
from inkdigit.imaging.picture import MAX_PIXELS, Picture
from inkdigit.ink.ink import Drawing, Ink
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.inspection import inside
from inkdigit.reading.numbers.reading import Character, read, text_of
from inkdigit.reading.results import Answer

MAX_BATCH_PIXELS = 4 * MAX_PIXELS


class Results(msgspec.Struct):
    """One result for each item, in order; a bad item has a refusal in its place."""

    results: list[Any]


class Digit(Answer, omit_defaults=True):
    """`box` is x, y, width and height in the input's coordinates. The rest comes with `?inside=true`."""

    box: list[float]
    inside: dict[str, Any] | None = None
    strokes: list[list[list[float]]] | None = None
    image: str | None = None


class Number(msgspec.Struct):
    """A declined digit is `?` in `text`."""

    text: str
    digits: list[Digit]


def pixel_count(source: Source) -> int:
    return source.pixel_count if isinstance(source, Picture) else 0


def batch_reply(recogniser: DigitReader, body: bytes, min_confidence: float) -> Results:
    results: list[Any] = []
    sources, pixels = {}, 0
    for index, item in enumerate(batch_items(body)):
        results.append(None)
        try:
            source = json_source(item)
            pixels += pixel_count(source)
            sources[index] = source
        except InputError as error:
            results[index] = Refusal(str(error), error.code)
    too_many = f"The pictures of a batch may have at most {MAX_BATCH_PIXELS // 10**6} megapixels in all."
    require(pixels <= MAX_BATCH_PIXELS, too_many, "image_too_large")
    outcomes = recogniser.answer_each(sources.values(), ink_of, min_confidence)
    for index, outcome in zip(sources, outcomes, strict=True):
        results[index] = outcome if isinstance(outcome, Answer) else Refusal(str(outcome), outcome.code)
    metrics.count(result for result in results if isinstance(result, Answer))
    return Results(results)


def number_reply(
    recogniser: DigitReader, ink: Ink | None, min_confidence: float, look_inside: bool
) -> Number:
    characters = read(recogniser, ink, min_confidence)
    metrics.count([each.answer for each in characters] or [recogniser.declined("blank")])
    digits = [
        Digit(
            **msgspec.structs.asdict(each.answer),
            box=each.box,
            **(details(recogniser, each) if look_inside else {}),
        )
        for each in characters
    ]
    return Number(text_of(characters), digits)


def details(recogniser: DigitReader, character: Character) -> dict[str, Any]:
    """The network's values, and the digit's own ink in a form that `inkdigit train --data` reads."""
    ink, values = character.ink, {"inside": inside(recogniser, character.ink)}
    if isinstance(ink, Drawing):
        return {**values, "strokes": [stroke.tolist() for stroke in ink.strokes]}
    png = cv2.imencode(".png", 255 - cv2.copyMakeBorder(ink.darkness, 4, 4, 4, 4, cv2.BORDER_CONSTANT))[1]
    return {**values, "image": "data:image/png;base64," + pybase64.b64encode_as_string(png.tobytes())}
