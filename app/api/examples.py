"""A seven in each form of body, for /docs."""

from typing import Any

import cv2
import pybase64

from inkdigit.app.api.messages import Batch, EditedPile, File, Form, FormAndPages, Input, Sheet
from inkdigit.ink.glyph import coarse_glyph
from inkdigit.ink.ink import drawing_from

SEVEN = [[(10.0, 10.0), (70.0, 10.0), (35.0, 110.0)]]


def examples(media_type: str, kind: Any) -> dict[str, Any]:
    """OpenAPI's named examples for a type of body."""
    if media_type == "application/pdf":
        return {}
    inputs = json_inputs()
    box = [10, 10, 60, 100]
    cell = {"text": "7", "confidence": 1, "box": box}
    values = {
        Input: inputs,
        Batch: {"items": {"items": list(inputs.values())}},
        Form: {"curl -F file=@seven.png": {"file": "(the bytes of seven.png)"}},
        FormAndPages: {
            "curl -F form=@form.json -F file=@scans.pdf": {
                "form": "(the bytes of form.json)",
                "file": ["(the bytes of scans.pdf)"],
            }
        },
        EditedPile: {
            "pile": {
                "fields": ["votes"],
                "records": [{"file": "a.png", "page": 1, "matched": True, "fields": {"votes": {"value": 7}}}],
            }
        },
        Sheet: {
            "table": {"blocks": [{"kind": "table", "page": 1, "turned": 0, "box": box, "rows": [[cell]]}]}
        },
    }
    named = {"curl --data-binary @seven.png": "(the bytes of seven.png)"} if kind is File else values[kind]
    return {name: {"value": value} for name, value in named.items()}


def json_inputs() -> dict[str, Any]:
    drawing = drawing_from(SEVEN)
    assert drawing
    png = cv2.imencode(".png", 255 - drawing.raster())[1].tobytes()
    forms = {
        "strokes": SEVEN,
        "image": "data:image/png;base64," + pybase64.b64encode_as_string(png),
        "pixels": (16 * coarse_glyph(drawing.raster(pen=10))).astype(int).ravel().tolist(),
    }
    return {name: {name: value} for name, value in forms.items()}
