"""Writes a line's decided marks out as the numbers and characters of a reading."""

import math
from dataclasses import dataclass
from itertools import groupby

from inkdigit.ink.line import Line
from inkdigit.ink.symbols import UNREAD
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.line.marks import Mark
from inkdigit.reading.line.segmentation import stand_in
from inkdigit.reading.line.spacing import numbers_among
from inkdigit.reading.line.view import details
from inkdigit.reading.line.voting import DIGIT_OUTPUTS
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Box, Cell, Character, LineView

SURELY_NOTHING = 0.8  # the chance above which a faint mark is left out, however high the threshold


@dataclass
class ReadLine:
    numbers: list[Cell]  # those that clear gaps part; none where there is no writing
    characters: list[Character]
    view: LineView | None = None

    def as_cell(self, box: Box) -> Cell:
        text = " ".join(number.text for number in self.numbers)
        return Cell(text, math.prod(number.confidence for number in self.numbers), box)


def written_out(marks: list[Mark], line: Line, digits: DigitReader, options: ReadOptions) -> ReadLine:
    result = ReadLine([], [])
    for number in numbers_among(marks, parted=" " in options.symbols):
        least = min(options.min_confidence, SURELY_NOTHING)
        shown = [mark for mark in number if mark.symbol.strip() or mark.confidence < least]
        characters = [character(run, line, digits, options) for run in with_words_joined(shown)]
        if characters:
            text, box = "".join(each.symbol for each in characters), around([each.box for each in characters])
            result.numbers.append(Cell(text, math.prod(mark.confidence for mark in number), box))
            result.characters += characters
    return result


def with_words_joined(marks: list[Mark]) -> list[list[Mark]]:
    """The letters of a word make one character."""
    runs = []
    for is_word, alike in groupby(marks, lambda mark: mark.confidence > 0.5 and mark.symbol == UNREAD):
        run = list(alike)
        runs += [run] if is_word else [[mark] for mark in run]
    return runs


def character(marks: list[Mark], line: Line, digits: DigitReader, options: ReadOptions) -> Character:
    mark = marks[0]
    parts = [each.segment or stand_in(each.x, line.ink, each.frame) for each in marks]
    box = around([line.box(*part.edges) for part in parts])
    outputs, sure = mark.chances[DIGIT_OUTPUTS], mark.confidence >= options.min_confidence
    extras = details(digits, parts[0].ink) if options.inside else {}
    if mark.symbol.strip() not in options.symbols:
        return Character(None, max(outputs), outputs, "not_a_digit", digits.identity, UNREAD, box, **extras)
    if not sure:
        return Character(None, mark.confidence, outputs, "uncertain", digits.identity, UNREAD, box, **extras)
    if mark.symbol.isdigit():
        digit = int(mark.symbol)
        return Character(digit, mark.confidence, outputs, None, digits.identity, mark.symbol, box, **extras)
    return Character(
        None, mark.confidence, outputs, "not_a_digit", digits.identity, mark.symbol, box, **extras
    )


def around(boxes: list[Box]) -> Box:
    left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
    return [
        left,
        top,
        max(box[0] + box[2] for box in boxes) - left,
        max(box[1] + box[3] for box in boxes) - top,
    ]
