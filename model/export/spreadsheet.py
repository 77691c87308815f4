"""Rows of cells as CSV and XLSX. What was written stays as written, and never runs as a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

lazy from xlsxwriter import Workbook  # slow to load, and most programs never need it

from inkdigit.common.errors import require
from inkdigit.export.numerals import Number

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's own limits
TINT = "#FFE699"
NARROWEST, WIDEST = 8, 60  # characters across a column
HARMLESS = re.compile(r"[+-]?[$€£]? ?[0-9.,]* ?½? ?[$€£%°]?")
# Where commas are decimal marks, spreadsheets split a CSV at semicolons, so a cell can start there too.
FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[ "]*[=+@＝＋－＠-])')


class SheetCell(NamedTuple):
    text: str
    number: Number | None = None
    doubtful: bool = False


type Rows = Sequence[Sequence[SheetCell]]


def as_csv(rows: Iterable[Sequence[SheetCell]]) -> bytes:
    file = io.StringIO()
    for row in rows:
        texts = [inert(cell.text) for cell in row]
        # Excel takes a file that starts with ID for its SYLK format, but not one that starts with a quote.
        like_sylk = not file.tell() and "".join(texts[:1]).startswith("ID")
        csv.writer(file, quoting=csv.QUOTE_ALL if like_sylk else csv.QUOTE_MINIMAL).writerow(texts)
    text = file.getvalue()
    # Excel garbles × and ÷ without a byte order mark, which other programs are better off without.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def inert(text: str) -> str:
    """An apostrophe makes a spreadsheet take what follows as text."""
    return text if HARMLESS.fullmatch(text) else FORMULA_START.sub(r"\1'", text)


def as_xlsx(rows: Rows, **further_sheets: Rows) -> bytes:
    """Each further worksheet is named by its keyword."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:

        @cache
        def style(pattern: str, doubtful: bool) -> Any:
            return book.add_format({"num_format": pattern} | ({"bg_color": TINT} if doubtful else {}))

        for name, its_rows in [(None, rows), *further_sheets.items()]:
            fill(book.add_worksheet(name), its_rows, style)
    return file.getvalue()


def fill(sheet: Any, rows: Rows, style: Callable[[str, bool], Any]) -> None:
    fits = len(rows) <= MAX_ROWS and all(len(row) <= MAX_COLUMNS for row in rows)
    fits = fits and all(len(cell.text) <= MAX_CHARACTERS for row in rows for cell in row)
    require(fits, "This is more than a worksheet holds; use CSV.", "too_many_cells")
    widths: dict[int, int] = {}
    for top, row in enumerate(rows):
        for left, cell in enumerate(row):
            write_cell(sheet, top, left, cell, style(pattern_of(cell), cell.doubtful))
            widths[left] = max(widths.get(left, NARROWEST), len(cell.text))
    for left, width in widths.items():
        sheet.set_column(left, left, min(width, WIDEST) + 2)


def pattern_of(cell: SheetCell) -> str:
    """A cell with a `?` is not fixed as text, so that a number typed over it becomes a number."""
    if cell.number:
        return cell.number.pattern
    return "@" if cell.text and "?" not in cell.text else "General"


def write_cell(sheet: Any, top: int, left: int, cell: SheetCell, style: Any) -> None:
    if cell.number:
        sheet.write_number(top, left, cell.number.value, style)
    elif not cell.text:
        sheet.write_blank(top, left, None, style)
    elif cell.text.startswith("<r>"):  # XlsxWriter would take this for its own markup, and not escape it
        sheet.write_rich_string(top, left, *cell.text.partition("r"), style)
    else:
        sheet.write_string(top, left, cell.text, style)
