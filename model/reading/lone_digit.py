"""Where a page holds one digit and nothing else, reading gives the very answer that `predict` gives."""

import msgspec
import numpy as np

from inkdigit.common.cells import SURE
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing, Ink, bounds
from inkdigit.ink.symbols import DIGITS, UNREAD
from inkdigit.reading.cells import GUESSES, around
from inkdigit.reading.digits import DigitReader, meant
from inkdigit.reading.inspection import details
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Answer, Block, Box, Cell, Character, Reading

MOST_PIECES = 3  # characters that one may have been taken for
WIDEST = 1.3  # widths to a height, of what was taken for several
BELIEVED = 0.9  # an output of the digit network, from which on it may overrule the line network


def as_lone_digit(
    reading: Reading, page: Page | Drawing, digits: DigitReader, options: ReadOptions
) -> Reading:
    """The reading as it is, unless the digit network has a better account of the page."""
    if not may_be_one(reading):
        return reading
    ink = (meant(page) or page) if isinstance(page, Drawing) else page.digit_ink()
    if not ink:
        return reading
    (answer,), box = digits.answers([ink], options.min_confidence), box_of(ink)
    cells = [cell for block in reading.blocks for row in block.rows for cell in row]
    decides = digits.model.line_network is None
    if answer.digit is None:
        stands = isinstance(page, Drawing) and (not cells or is_letter(ink, cells, digits))
        stands |= decides and len(reading.digits) == 1 and reading.text in {*DIGITS, UNREAD}
    else:
        stands = is_likelier(answer, cells, decides)
    if not stands:
        return reading
    if answer.digit is not None and str(answer.digit) not in options.symbols:
        answer = msgspec.structs.replace(answer, digit=None, reason="not_a_digit")
    symbol, confidence = (UNREAD, 0.0) if answer.digit is None else (str(answer.digit), answer.confidence)
    doubtful = confidence < SURE or symbol != reading.text
    guesses = list(
        dict.fromkeys([symbol, *(guess for cell in cells for guess in cell.guesses or [cell.text])])
    )
    cell = Cell(symbol, min(confidence, 0.9999), box, doubtful, guesses[:GUESSES] * doubtful)
    extras = details(digits, ink) if options.inside else {}
    character = Character(**msgspec.structs.asdict(answer), symbol=symbol, box=box, **extras)
    block = Block("lines", page.number if isinstance(page, Page) else 1, 0, box, [[cell]])
    return msgspec.structs.replace(reading, text=symbol, blocks=[block], digits=[character])


def is_likelier(answer: Answer, cells: list[Cell], decides: bool) -> bool:
    """`decides` is true of a digit network that alone tells digits apart."""
    text = " ".join(cell.text for cell in cells)
    if len(text) == 1 and (text.isdecimal() or (text == UNREAD and cells[0].doubtful)):
        return True
    if "½" in text or (not cells and answer.digit == 1 and answer.confidence < 0.97):  # as is any scratch
        return False
    doubted = all(cell.doubtful or cell.text == UNREAD for cell in cells)
    return (doubted and answer.confidence > BELIEVED) or (decides and (doubted or len(text) == 1))


def is_letter(ink: Ink, cells: list[Cell], digits: DigitReader) -> bool:
    """As an H, which is not the 11 that it may be read as."""
    text = "".join(cell.text for cell in cells)
    outputs = dict(zip(digits.model.classes, digits.outputs([ink])[0].tolist(), strict=True))
    is_a_sum = len(text) > 2 and not text.isdecimal() and UNREAD not in text
    return any(map(str.isdecimal, text)) and not is_a_sum and outputs.get("none", 0) > BELIEVED


def may_be_one(reading: Reading) -> bool:
    if len(reading.digits) > MOST_PIECES or any(
        block.kind == "table" or block.turned for block in reading.blocks
    ):
        return False
    _, _, width, height = around([each.box for each in reading.digits])
    return len(reading.digits) <= 1 or width < WIDEST * height


def box_of(ink: Ink) -> Box:
    if isinstance(ink, Drawing):
        low, high = bounds(ink.points)
        return [*low.tolist(), *(high - low).tolist()]
    return [*map(float, ink.origin), *(ink.scale * np.array(ink.darkness.shape[::-1], float)).tolist()]
