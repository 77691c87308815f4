"""Where a page holds one character and nothing else, reading gives the very answer that `predict` gives."""

import math

import msgspec

from inkdigit.imaging.cell import is_cell_sized
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing, Ink
from inkdigit.reading.digits import DigitReader, meant
from inkdigit.reading.layout.blocks import box_of
from inkdigit.reading.layout.sheet import Layout
from inkdigit.reading.line.characters import around
from inkdigit.reading.line.view import details
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Answer, Block, Box, Cell, Character, Reading

MOST_PIECES = 4  # characters that one may have been taken for
WIDEST = 1.6  # widths to a height, of what was taken for several
SAME_INK = 0.4  # of their joint box: the least that two boxes around the same writing share
BELIEVED = 0.8  # an output of the digit network, above which it may overrule the line network


def as_lone_digit(
    reading: Reading, page: Page | Drawing, layout: Layout, digits: DigitReader, options: ReadOptions
) -> Reading | None:
    """None if the reading stands as it is."""
    if not may_be_one(reading):
        return None
    ink = (meant(page) or page) if isinstance(page, Drawing) else page.digit_ink()
    if not ink:
        # The scraps of frame around a form's empty cell are easily read as a 1.
        empty_cell = isinstance(page, Page) and is_cell_sized(page.grey)
        return Reading("", [], [], reading.lines) if empty_cell else None
    (answer,) = digits.answers([ink], options.min_confidence)
    box = box_of(ink)
    if answer.digit is not None:
        shadow = answer.digit == 1 and not reading.digits and layout.writing.marks.doubtful.all()
        stands = is_likelier(answer, box, reading, layout, digits) and not shadow
    elif not reading.digits:  # unlike a speck in a picture, a tap was made on purpose
        stands = isinstance(page, Drawing)
    elif len(reading.digits) == 1:  # a sign stays that sign
        stands = (reading.text.isdigit() or reading.text == "?") and overlap(
            box, reading.digits[0].box
        ) > SAME_INK
    else:
        in_one_piece = len(layout.writing.marks) == 1 or "?" in reading.text
        stands = in_one_piece and is_letter(ink, digits)
    if not stands:
        return None
    if answer.digit is not None and str(answer.digit) not in options.symbols:
        answer = msgspec.structs.replace(answer, digit=None, reason="not_a_digit")
    symbol, confidence = ("?", 0.0) if answer.digit is None else (str(answer.digit), answer.confidence)
    extras = details(digits, ink) if options.inside else {}
    character = Character(**msgspec.structs.asdict(answer), symbol=symbol, box=box, **extras)
    block = Block("lines", layout.page_number, 0, box, [[Cell(symbol, confidence, box)]])
    return Reading(symbol, [block], [character], reading.lines)


def may_be_one(reading: Reading) -> bool:
    if len(reading.digits) > MOST_PIECES or any(block.kind == "table" for block in reading.blocks):
        return False
    if len(reading.digits) <= 1:
        return True
    _, _, width, height = around([each.box for each in reading.digits])
    return width < WIDEST * height


def is_likelier(answer: Answer, box: Box, reading: Reading, layout: Layout, digits: DigitReader) -> bool:
    """Whether this digit, found in this box, is a better account of the page than the reading."""
    if len(reading.digits) <= 1:
        return all(overlap(box, each.box) >= 0 for each in reading.digits)
    chance = math.prod(cell.confidence for block in reading.blocks for row in block.rows for cell in row)
    same = overlap(box, around([each.box for each in reading.digits])) > 2 * SAME_INK
    sure = answer.confidence > max(BELIEVED, 0 if "?" in reading.text else chance)
    one_mark = len(layout.writing.marks) == 1
    if "several" in digits.model.classes:
        return same and (sure or one_mark)
    return same and one_mark and box[2] < box[3]  # such a network takes any ink for one digit


def is_letter(ink: Ink, digits: DigitReader) -> bool:
    """As an H, which is not the 11 that it may be read as."""
    outputs = dict(zip(digits.model.classes, digits.outputs([ink])[0].tolist(), strict=True))
    return bool(outputs.get("none", 0) > BELIEVED)


def overlap(one: Box, other: Box) -> float:
    """Along their joint box's longer side, since a 1 has next to no width. Negative if they are apart."""
    _, _, width, height = around([one, other])
    axis = int(height > width)
    shared = min(box[axis] + box[axis + 2] for box in (one, other)) - max(one[axis], other[axis])
    return shared / (max(width, height) or 1)
