"""From blocks to the rows of a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from inkdigit.common.cells import Block, Cell
from inkdigit.export import numerals
from inkdigit.export.spreadsheet import SheetCell

type ColumnMarks = dict[int, str | None]


class Row(NamedTuple):
    page: int | None  # None between two blocks
    cells: list[SheetCell]


def rows_of(blocks: Sequence[Block]) -> Iterator[Row]:
    """One block below the other, with an empty row between a table and its neighbours."""
    usual = numerals.decimal_mark(texts_in(blocks))
    for index, (block, marks) in enumerate(with_column_marks(blocks)):
        if index and "table" in (blocks[index - 1].kind, block.kind):
            yield Row(None, [])
        for row in block.rows:
            yield Row(block.page, [sheet_cell(cell, marks[left], usual) for left, cell in enumerate(row)])


def sheet_cell(cell: Cell, column_mark: str | None, usual_mark: str) -> SheetCell:
    unsettled = column_mark is None and numerals.is_ambiguous(cell.text)
    number = numerals.number_in(cell.text, column_mark or usual_mark)
    return SheetCell(cell.text, number, cell.still_doubtful or unsettled)


def with_decimal_mark(blocks: Sequence[Block], mark: str | None) -> list[Block]:
    """With one decimal mark in all numbers. None is the mark that most of them have."""
    shown = [numerals.mark_shown_by(text) for text in texts_in(blocks)]
    wanted = mark or max(".,", key=shown.count)

    def rewritten(row: list[Cell], marks: ColumnMarks) -> list[Cell]:
        return [
            replace(cell, text=numerals.with_mark(cell.text, wanted, marks[left]))
            for left, cell in enumerate(row)
        ]

    return [
        replace(block, rows=[rewritten(row, marks) for row in block.rows])
        for block, marks in with_column_marks(blocks)
    ]


def with_column_marks(blocks: Sequence[Block]) -> Iterator[tuple[Block, ColumnMarks]]:
    """Each block, with the decimal mark of each of its columns."""
    sheet_marks = numerals.marks_shown_by(texts_in(blocks))
    for block in blocks:
        columns = defaultdict[int, list[str]](list)
        for row in block.rows:
            for left, cell in enumerate(row):
                columns[left].append(cell.text)
        yield block, {left: numerals.settled_mark(texts, sheet_marks) for left, texts in columns.items()}


def texts_in(blocks: Sequence[Block]) -> Iterator[str]:
    return (cell.text for block in blocks for row in block.rows for cell in row)
