"""What /docs says about the bodies and replies of the routes."""

from typing import Annotated, Any

import cv2
import msgspec
import pybase64

from inkdigit.app.api.bodies import MAX_ITEMS
from inkdigit.app.api.refusals import Refusal
from inkdigit.app.api.replies import Number
from inkdigit.ink.glyph import coarse_glyph
from inkdigit.ink.ink import drawing_from
from inkdigit.reading.results import Answer

OPTIONS: dict[str, tuple[Any, str]] = {
    "min_confidence": (Annotated[float, msgspec.Meta(ge=0, le=1)], "a number from 0 to 1"),
    "inside": (bool, "true or false"),
}
PURPOSES = {
    "min_confidence": "Below this confidence the answer is `uncertain`.",
    "inside": "Add each digit's glyph, features, activations, evidence and own ink.",
}
REFUSALS = {
    "400": "The body cannot be parsed",
    "413": "The input is past a limit",
    "415": "Not a supported content type or picture format",
    "422": "The input is not valid",
    "503": "The server is busy; see Retry-After",
}
(ANSWER, NUMBER, REFUSAL), SCHEMAS = msgspec.json.schema_components(
    [Answer, Number, Refusal], ref_template="#/components/schemas/{name}"
)

SEVEN = [[(10.0, 10.0), (70.0, 10.0), (35.0, 110.0)]]
_drawing = drawing_from(SEVEN)
assert _drawing
_png = pybase64.b64encode_as_string(cv2.imencode(".png", 255 - _drawing.raster())[1].tobytes())
FORMS: dict[str, tuple[Any, str, Any]] = {
    "strokes": (list[list[tuple[float, float]]], "Pen strokes in any unit, y pointing down", SEVEN),
    "image": (str, "A picture in base64, with or without a data: prefix", f"data:image/png;base64,{_png}"),
    "pixels": (
        list[float | list[float]],
        "A flat square or a list of rows, in any range and either polarity",
        (16 * coarse_glyph(_drawing.raster(pen=10))).astype(int).ravel().tolist(),
    ),
}
JSON_INPUT = {
    "oneOf": [
        {"title": name, "description": about, "type": "object", "required": [name]}
        | {"properties": {name: msgspec.json.schema(kind)}}
        for name, (kind, about, _) in FORMS.items()
    ]
}
EXAMPLES = {name: {"summary": about, "value": {name: value}} for name, (_, about, value) in FORMS.items()}
FILE = {"type": "string", "format": "binary", "description": "PNG, JPEG, WebP, GIF, BMP, TIFF or HEIC"}
ONE_INPUT = {
    "application/json": {"schema": JSON_INPUT, "examples": EXAMPLES},
    "multipart/form-data": {
        "schema": {"type": "object", "required": ["file"], "properties": {"file": FILE}},
        "examples": {
            "file": {"summary": "curl -F file=@seven.png", "value": {"file": "(the bytes of seven.png)"}}
        },
    },
    **{
        kind: {
            "schema": FILE,
            "examples": {
                "bytes": {"summary": "curl --data-binary @seven.png", "value": "(the bytes of seven.png)"}
            },
        }
        for kind in ("image/*", "application/octet-stream")
    },
}


def operation(summary: str, content: dict[str, Any], reply: dict[str, Any], *options: str) -> dict[str, Any]:
    def response(about: str, schema: dict[str, Any]) -> dict[str, Any]:
        return {"description": about, "content": {"application/json": {"schema": schema}}}

    return {
        "summary": summary,
        "parameters": [
            {
                "name": name,
                "in": "query",
                "description": PURPOSES[name],
                "schema": msgspec.json.schema(OPTIONS[name][0]),
            }
            for name in options
        ],
        "requestBody": {"required": True, "content": content},
        "responses": {"200": response("Answered or declined", reply)}
        | {status: response(about, REFUSAL) for status, about in REFUSALS.items()},
    }


def holding(name: str, item: dict[str, Any]) -> dict[str, Any]:
    array = {"type": "array", "items": item, "maxItems": MAX_ITEMS}
    return {"type": "object", "required": [name], "properties": {name: array}}


MANY_INPUTS = {
    "application/json": {
        "schema": holding("items", JSON_INPUT),
        "example": {"items": [example["value"] for example in EXAMPLES.values()]},
    }
}
RESULTS = holding("results", {"oneOf": [ANSWER, REFUSAL]})
PATHS = {
    "/predict": {"post": operation("Classify one digit", ONE_INPUT, ANSWER, "min_confidence")},
    "/predict/batch": {"post": operation("Classify many digits", MANY_INPUTS, RESULTS, "min_confidence")},
    "/read": {"post": operation("Read a number on one line", ONE_INPUT, NUMBER, "min_confidence", "inside")},
}
