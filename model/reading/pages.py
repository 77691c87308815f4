"""From pages to a reading."""

from collections.abc import Iterable

import msgspec

from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing
from inkdigit.reading.layout.blocks import legibility, read_layout
from inkdigit.reading.layout.sheet import Sheet
from inkdigit.reading.lines import LineReader
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Cell, Reading

READS_WELL = 0.8  # legibility: below this, the page is also tried sideways and upside down
CLEARLY_BETTER = 0.2  # legibility by which a turned page must beat the upright one


def read_page(reader: LineReader, page: Page | Drawing, options: ReadOptions) -> Reading:
    sheet, number = Sheet(page), page.number if isinstance(page, Page) else 1

    def read(turned: int) -> Reading:
        return read_layout(reader, sheet.layout(turned), options, number, turned)

    reading = read(0)
    if reading.digits and legibility(reading.digits) < READS_WELL:
        turned = max(
            map(read, (90, 180, 270)), key=lambda each: legibility(each.digits) * (len(each.digits) > 2)
        )
        if len(turned.digits) > 2 and legibility(turned.digits) > max(
            READS_WELL, legibility(reading.digits) + CLEARLY_BETTER
        ):
            return turned
    if len(reading.digits) == 1 and reading.blocks[0].kind == "lines":
        as_predicted(reading, reader, page, options)
    return reading


def as_predicted(reading: Reading, reader: LineReader, page: Page | Drawing, options: ReadOptions) -> None:
    ink = page if isinstance(page, Drawing) else page.digit_ink()
    (answer,) = reader.digits.answers([ink], options.min_confidence)
    old = reading.digits[0]
    sign = old.symbol if answer.reason == "not_a_digit" and not old.symbol.isdigit() else "?"
    symbol = str(answer.digit) if str(answer.digit) in options.symbols else sign
    reading.digits = [msgspec.structs.replace(old, **msgspec.structs.asdict(answer), symbol=symbol)]
    reading.text = symbol
    reading.blocks[0].rows = [[Cell(symbol, answer.confidence, old.box)]]


def joined(pages: Iterable[Reading]) -> Reading:
    """One reading of a document, from those of its pages."""
    whole = Reading("", [], [])
    for page in pages:
        whole.blocks += page.blocks
        whole.digits += page.digits
        if page.lines is not None:
            whole.lines = (whole.lines or []) + page.lines
    whole.text = "\n".join(block.text for block in whole.blocks)
    return whole
