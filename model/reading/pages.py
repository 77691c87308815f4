"""From pages to a reading."""

from collections.abc import Iterable

from inkdigit.imaging.page import Page
from inkdigit.imaging.paper import find_ink
from inkdigit.ink.ink import Drawing
from inkdigit.ink.line import Line
from inkdigit.reading.lines import LineReader
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Block, Reading


def read_page(reader: LineReader, page: Page | Drawing, options: ReadOptions) -> Reading:
    ink = page if isinstance(page, Drawing) else find_ink(page.grey)
    lines = [line for line in reader.read([Line(ink)] if ink else [], options) if line.numbers]
    blocks = [Block("lines", 1, 0, line.numbers[0].box, [line.numbers]) for line in lines]
    characters = [character for line in lines for character in line.characters]
    return Reading("\n".join(block.text for block in blocks), blocks, characters)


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
