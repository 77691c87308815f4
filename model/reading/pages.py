"""From a page to its reading: surface → segmentation → transcriptions → cells → blocks. Start here."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from inkdigit.common.cells import text_of
from inkdigit.common.errors import require
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing
from inkdigit.ink.region import Region
from inkdigit.ink.surface import Pad, Surface
from inkdigit.reading.blocks import is_row_of_boxes, line_of, number_in_boxes, table_of
from inkdigit.reading.cells import CellWriter, Written, around
from inkdigit.reading.decoding import Passage
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.inspection import line_view, page_view
from inkdigit.reading.lone_digit import as_lone_digit
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Block, Reading
from inkdigit.reading.show_through import without_show_through
from inkdigit.reading.surfaces import surveyed, with_unclaimed
from inkdigit.reading.turns import Turn, likeliest_turn
from inkdigit.reading.weights import reading_networks
from inkdigit.recognition.lines import LineReader, Transcription
from inkdigit.segmentation.maps import Maps
from inkdigit.segmentation.passes import Sighting, second_pass
from inkdigit.segmentation.segmentation import Area, Segmentation, segmentation_of
from inkdigit.segmentation.tracing import regions_in, rules_in

MAX_INSPECTED = 300  # characters; the networks' values for one take about 100 kB


class Found(NamedTuple):
    surface: Surface
    segmentation: Segmentation
    turn: Turn
    maps: Maps | None = None

    @property
    def regions(self) -> list[Region]:
        areas = self.segmentation.areas
        return [region for area in areas for row in area.rows for place in row for region in place.regions]


class PageReader:
    def __init__(self, digits: DigitReader) -> None:
        line_network, self.network = reading_networks(digits.model)
        say = digits.model.digit_say if digits.model.line_network else None
        self.digits, self.lines = digits, LineReader(line_network, digits.digit_chances, say)

    def read(self, page: Page | Drawing, options: ReadOptions) -> Reading:
        found, lines = self.transcribe(page, options)
        if options.inside:
            message = f"`inside` shows at most {MAX_INSPECTED} characters."
            require(sum(len(line.inks) for line in lines) <= MAX_INSPECTED, message, "too_many_digits")
        number = page.number if isinstance(page, Page) else 1
        reading = written_out(found, lines, number, CellWriter(self.digits, options, found.turn.sure))
        if options.inside:
            reading.lines = [line_view(line) for line in lines]
            reading.maps = [page_view(number, found.surface, found.maps)] if found.maps else []
        return as_lone_digit(reading, page, self.digits, options)

    def transcribe(self, page: Page | Drawing, options: ReadOptions) -> tuple[Found, list[Transcription]]:
        surface, first = surveyed(page, self.network)
        found = self.segment(surface, first, Turn(options.turned or 0))
        lines = self.lines.transcribe(surface, found.regions, options.symbols)
        # A pen is held the way up that its screen is.
        if first and options.turned is None and not isinstance(surface, Pad):
            sideways = lambda: regions_in(second_pass(surface, self.network, first, 90).maps)  # noqa: E731
            if (turn := likeliest_turn(lines, first.facing, sideways, self.lines)).degrees:
                found = self.segment(surface, first, turn)
                lines = self.lines.transcribe(surface, found.regions, options.symbols)
        return found, lines

    def find(self, page: Page | Drawing) -> Found:
        """Where the writing is, on a page that is upright."""
        return self.segment(*surveyed(page, self.network), Turn())

    def segment(self, surface: Surface, first: Sighting | None, turn: Turn) -> Found:
        if not first:
            regions = with_unclaimed(surface, [], 0)
            return Found(surface, segmentation_of(regions, [], [], regions[0].height if regions else 1), turn)
        height, _, maps = second_pass(surface, self.network, first, turn.degrees) if turn.degrees else first
        regions = without_show_through(surface, regions_in(maps), self.lines.network)
        regions = with_unclaimed(surface, regions, height)
        unit = height * maps.cell / abs(maps.cell)
        return Found(surface, segmentation_of(regions, *rules_in(maps), unit), turn, maps)


def written_out(found: Found, lines: list[Transcription], page: int, writer: CellWriter) -> Reading:
    """Lines that follow each other make one block."""
    by_region = {line.region: line for line in lines}
    parts = [rows_of(area, by_region, writer) for area in found.segmentation.areas]
    parts = [(kind, rows) for kind, rows in parts if any(each.characters for row in rows for each in row)]
    blocks = []
    for is_table, run in groupby(parts, lambda part: part[0]):
        areas = [[[each.cell for each in row] for row in rows] for _, rows in run]
        for cells in areas if is_table else [[row for area in areas for row in area]]:
            box = around([cell.box for row in cells for cell in row])
            blocks.append(Block("table" if is_table else "lines", page, found.turn.degrees, box, cells))
    characters = [each for _, rows in parts for row in rows for cell in row for each in cell.characters]
    return Reading(text_of(blocks), blocks, characters)


def rows_of(
    area: Area, lines: dict[Region, Transcription], writer: CellWriter
) -> tuple[bool, list[list[Written]]]:
    """With whether they are a table."""
    passages = [
        [Passage.of([lines[region] for region in place.regions]) for place in row] for row in area.rows
    ]
    if area.kind == "lines":
        return False, [line_of(passages[0][0], writer)]
    rows = table_of(area.rows, passages, writer)
    return (False, [[number_in_boxes(rows[0])]]) if is_row_of_boxes(rows) else (True, rows)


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
            whole.maps = (whole.maps or []) + (page.maps or [])
    whole.text = "\n".join(block.text for block in whole.blocks)
    return whole
