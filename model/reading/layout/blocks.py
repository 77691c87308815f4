"""Reads what a layout holds, and puts it in order."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from inkdigit.common.errors import require
from inkdigit.ink.ink import Drawing, Ink, bounds, rotation
from inkdigit.reading.layout.proof import legibility, proves_writing, shows_through
from inkdigit.reading.layout.sheet import Layout
from inkdigit.reading.layout.writing import MAX_CHARACTERS, TOO_MUCH, Cutting
from inkdigit.reading.line.characters import ReadLine, around
from inkdigit.reading.line.reader import LineReader
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Block, Box, Cell, Character, LineView, Reading
from inkdigit.reading.tables.reading import read_table, unread


@dataclass(frozen=True)
class Passage:
    """A table, or one row of writing."""

    block: Block
    characters: list[Character]
    views: list[LineView]


def read_layout(reader: LineReader, layout: Layout, options: ReadOptions) -> Reading:
    number, turned = layout.page_number, layout.turned
    cuttings = layout.writing.rows(turned)  # first, since a page that is too full is refused here
    if shows_through(
        [line for row in cuttings for part in row if part.doubtful for line in part.lines], reader
    ):
        layout.writing.forget_doubtful()
        cuttings = layout.writing.rows(turned)
    tables = [Passage(*read_table(table, reader, options, layout.to_input)) for table in layout.tables]
    rows = read_rows(reader, cuttings, options)
    passages = in_order(rows, [table for table in tables if table.characters], turned)
    characters = [character for passage in passages for character in passage.characters]
    require(len(characters) <= MAX_CHARACTERS, TOO_MUCH, "too_many_marks")
    blocks = []
    for kind, run in itertools.groupby((each.block for each in passages), lambda block: block.kind):
        for joined in [list(run)] if kind == "lines" else [[table] for table in run]:
            box = around([block.box for block in joined])
            blocks.append(Block(kind, number, turned, box, [row for block in joined for row in block.rows]))
    views = [view for passage in passages for view in passage.views] if options.inside else None
    return Reading("\n".join(block.text for block in blocks), blocks, characters, views)


def read_rows(reader: LineReader, rows: list[list[Cutting]], options: ReadOptions) -> list[Passage]:
    """All lines go to the reader in one batch."""
    read = iter(reader.read([line for row in rows for part in row for line in part.lines], options))
    passages = []
    for row in rows:
        chosen = (outcome(part, list(itertools.islice(read, len(part.lines))), reader) for part in row)
        if lines := [line for line in chosen if line]:
            passages.append(as_row(lines, spaced=" " in options.symbols))
    return passages


def outcome(part: Cutting, views: list[ReadLine], reader: LineReader) -> ReadLine | None:
    """The most legible reading of one stretch of writing. None if it was only dirt."""
    best = max(views, key=lambda line: legibility(line.characters), default=None)
    if not best or (part.doubtful and not proves_writing(best.characters)):
        return None
    if best.characters or part.may_be_blank:
        return best if best.characters else None
    x, y, width, height = box_of(part.lines[0].ink)
    return unread(part.lines[0].box(x, y, x + width, y + height), reader)


def box_of(ink: Ink) -> Box:
    if isinstance(ink, Drawing):
        low, high = bounds(ink.points)
        return [*low.tolist(), *(high - low).tolist()]
    height, width = ink.darkness.shape
    return [*map(float, ink.origin), width * ink.scale, height * ink.scale]


def as_row(lines: list[ReadLine], spaced: bool) -> Passage:
    numbers = [number for line in lines for number in line.numbers]
    box = around([number.box for number in numbers])
    if not spaced:
        numbers = [Cell("".join(n.text for n in numbers), math.prod(n.confidence for n in numbers), box)]
    characters = [character for line in lines for character in line.characters]
    return Passage(
        Block("lines", 1, 0, box, [numbers]), characters, [line.view for line in lines if line.view]
    )


def in_order(rows: list[Passage], tables: list[Passage], turned: int) -> list[Passage]:
    """Rows keep their order. A table comes before the first that is below it, or beside it on the right."""

    def edges(passage: Passage) -> list[float]:
        x, y, width, height = passage.block.box
        low, high = bounds(np.array([[x, y], [x + width, y + height]]) @ rotation(-math.radians(turned)))
        return [*low, *high]

    def precedes(table: Passage, other: Passage) -> bool:
        (left, top, _, bottom), (other_left, other_top, _, other_bottom) = edges(table), edges(other)
        shared = min(bottom, other_bottom) - max(top, other_top)
        beside = shared > 0.5 * min(bottom - top, other_bottom - other_top)
        return left < other_left if beside else top < other_top

    ordered = list(rows)
    for table in tables:
        place = next((place for place, other in enumerate(ordered) if precedes(table, other)), len(ordered))
        ordered.insert(place, table)
    return ordered
