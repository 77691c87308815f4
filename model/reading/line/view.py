"""What `inside` adds to a reading: the line network's view of each line, and each character's own ink."""

from typing import Any

import cv2
import pybase64

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.ink import Drawing, Ink
from inkdigit.ink.line import Line
from inkdigit.ink.strip import Framed
from inkdigit.ink.symbols import ALPHABET
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.inspection import inside, listed
from inkdigit.reading.results import LineView

MARGIN = 4  # pixels of paper around a character's picture


def line_view(line: Line, frame: Framed, outputs: Floats) -> LineView:
    height, width = frame.picture.darkness.shape
    box = line.box(*frame.picture.to_line(0, 0, width, height))
    return LineView(box, data_url(frame.strip()), list(ALPHABET), listed(outputs))


def details(digits: DigitReader, ink: Ink) -> dict[str, Any]:
    """The digit network's values, and the ink in a form that can be trained on."""
    values = {"inside": inside(digits, ink)}
    if isinstance(ink, Drawing):
        return values | {"strokes": [stroke.tolist() for stroke in ink.strokes]}
    padded = cv2.copyMakeBorder(ink.darkness, MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT)
    return {**values, "image": data_url(padded)}


def data_url(darkness: Raster) -> str:
    png = cv2.imencode(".png", 255 - darkness)[1]
    return "data:image/png;base64," + pybase64.b64encode_as_string(png.tobytes())
