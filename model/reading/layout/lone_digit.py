"""Where a page holds one digit and nothing else, reading gives the very answer that `predict` gives."""

import math

import msgspec

from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing, Ink, bounds
from inkdigit.reading.characters import around
from inkdigit.reading.digits import DigitReader, meant
from inkdigit.reading.line_view import details
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Answer, Block, Box, Cell, Character, Reading

MOST_PIECES = 4  # characters that one digit may have been taken for
WIDEST = 1.1  # heights: the width of such a digit
SAME_INK = 0.4  # the least share of their joint box that the boxes of one and the same writing both cover


def as_lone_digit(
    reading: Reading, page: Page | Drawing, digits: DigitReader, options: ReadOptions
) -> Reading | None:
    """None if the page holds anything else."""
    if not may_be_one(reading):
        return None
    ink = meant(page) if isinstance(page, Drawing) else page.digit_ink()
    (answer,) = digits.answers([ink], options.min_confidence)
    if not ink or not overrules(answer, box := box_of(ink), reading):
        return None
    symbol = str(answer.digit) if answer.digit is not None and str(answer.digit) in options.symbols else "?"
    if answer.digit is not None and symbol == "?":
        answer = msgspec.structs.replace(answer, digit=None, reason="not_a_digit")
    extras = details(digits, ink) if options.inside else {}
    character = Character(**msgspec.structs.asdict(answer), symbol=symbol, box=box, **extras)
    number = page.number if isinstance(page, Page) else 1
    block = Block("lines", number, 0, box, [[Cell(symbol, 0 if symbol == "?" else answer.confidence, box)]])
    return Reading(symbol, [block], [character], reading.lines)


def may_be_one(reading: Reading) -> bool:
    if len(reading.digits) > MOST_PIECES or any(block.kind == "table" for block in reading.blocks):
        return False
    if len(reading.digits) <= 1:
        return True
    _, _, width, height = around([each.box for each in reading.digits])
    return width < WIDEST * height


def overrules(answer: Answer, box: Box, reading: Reading) -> bool:
    """Whether the digit network's answer for the ink in this box stands in place of the reading."""
    if not reading.digits:
        return answer.digit is not None
    if overlap(box, around([each.box for each in reading.digits])) < SAME_INK:
        return False
    if len(reading.digits) > 1:
        chance = math.prod(cell.confidence for block in reading.blocks for row in block.rows for cell in row)
        return answer.digit is not None and ("?" in reading.text or answer.confidence > chance)
    # A sign stays that sign. A "?" may be a turned number, which is yet to be tried.
    return answer.digit is not None or reading.text.isdigit()


def box_of(ink: Ink) -> Box:
    if isinstance(ink, Drawing):
        low, high = bounds(ink.points)
        return [*low.tolist(), *(high - low).tolist()]
    height, width = ink.darkness.shape
    return [*map(float, ink.origin), width * ink.scale, height * ink.scale]


def overlap(one: Box, other: Box) -> float:
    """Along the joint box's longer side, since a 1 has next to no width."""
    _, _, width, height = around([one, other])
    axis = int(height > width)
    shared = min(box[axis] + box[axis + 2] for box in (one, other)) - max(one[axis], other[axis])
    return shared / (max(width, height) or 1)
