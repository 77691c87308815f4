"""From pages to a reading."""

from collections.abc import Iterable

from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing
from inkdigit.reading.layout.blocks import read_layout
from inkdigit.reading.layout.lone_digit import as_lone_digit
from inkdigit.reading.layout.sheet import Sheet
from inkdigit.reading.layout.turns import beats, evidence, promising_turn, reads_well
from inkdigit.reading.line.reader import LineReader
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Reading


def read_page(reader: LineReader, page: Page | Drawing, options: ReadOptions) -> Reading:
    sheet = Sheet(page)
    if options.turned:
        return read_layout(reader, sheet.layout(options.turned), options)
    layout = sheet.layout()
    upright = read_layout(reader, layout, options)
    upright = as_lone_digit(upright, page, layout, reader.digits, options) or upright
    if options.turned == 0:
        return upright
    seen = evidence(upright)
    if seen and not reads_well(seen) and (turned := promising_turn(reader, layout, seen)):
        reading = read_layout(reader, sheet.layout(turned), options)
        if beats(evidence(reading), turned, seen):
            return reading
    return upright


def without_characters(page: Reading) -> Reading:
    """They are the bulk of a reading, and only JSON shows them."""
    return Reading(page.text, page.blocks, [], errors=page.errors)


def joined(pages: Iterable[Reading]) -> Reading:
    """One reading of a document, from those of its pages."""
    whole = Reading("", [], [])
    for page in pages:
        whole.blocks += page.blocks
        whole.digits += page.digits
        whole.errors += page.errors
        if page.lines is not None:
            whole.lines = (whole.lines or []) + page.lines
    whole.text = "\n".join(block.text for block in whole.blocks)
    return whole
