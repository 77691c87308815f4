"""A model's accuracy on synthesised lines that nothing is ever trained on."""

import re
from itertools import islice

from inkdigit.data.synthetic.lines import synthetic_lines
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.line import Line
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.line.reader import LineReader
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.weights import Model

HELD_OUT_LINES = 500
SEED = (0,)  # the seeds of training are longer


def line_accuracy(model: Model) -> float:
    """The share of lines that are read without a fault, spaces aside. Some are too hard for people too."""
    lines = list(islice(synthetic_lines(SEED), HELD_OUT_LINES))
    readings = LineReader(DigitReader(model)).read(
        [Line(Bitmap(line.darkness)) for line in lines], ReadOptions()
    )
    texts = ("".join(number.text for number in reading.numbers) for reading in readings)
    return sum(plain(text) == plain(line.text) for text, line in zip(texts, lines, strict=True)) / len(lines)


def plain(text: str) -> str:
    return re.sub(r"\?+", "?", text.replace(" ", ""))
