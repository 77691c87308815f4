"""From lines of ink to their numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from inkdigit.imaging.clutter import writing_in
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.line import Line
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.numbers.reading import read
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Box, Cell, Character, LineView


@dataclass
class ReadLine:
    numbers: list[Cell]  # those that clear gaps part; none where there is no writing
    characters: list[Character]
    view: LineView | None = None

    def as_cell(self, box: Box) -> Cell:
        text = " ".join(number.text for number in self.numbers)
        return Cell(text, math.prod(number.confidence for number in self.numbers), box)


class LineReader:
    def __init__(self, digits: DigitReader) -> None:
        self.digits = digits

    def read(self, lines: Sequence[Line], options: ReadOptions) -> list[ReadLine]:
        return [self.read_one(line, options) for line in lines]

    def read_one(self, line: Line, options: ReadOptions) -> ReadLine:
        ink = line.ink
        found = (
            writing_in(ink.darkness, max(60, int(ink.darkness.max())), (0, 0))
            if isinstance(ink, Bitmap)
            else ink
        )
        characters, edges = [], []
        for each in read(self.digits, found, options.min_confidence):
            x, y, width, height = each.box
            edges.append((x, y, x + width, y + height))
            symbol = "?" if each.answer.digit is None else str(each.answer.digit)
            fields = msgspec.structs.asdict(each.answer)
            characters.append(Character(**fields, symbol=symbol, box=line.box(*edges[-1])))
        if not characters:
            return ReadLine([], [])
        left, top, right, bottom = zip(*edges, strict=True)
        box = line.box(min(left), min(top), max(right), max(bottom))
        text = "".join(each.symbol for each in characters)
        return ReadLine([Cell(text, math.prod(each.confidence for each in characters), box)], characters)
