"""Records as JSON, CSV or XLSX, with a row for each page. No record is kept once it is written."""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import IO, Any, NamedTuple

import msgspec
import pybase64
lazy from xlsxwriter import Workbook
lazy from xlsxwriter.image import Image

from inkdigit.common.errors import InputError, require
from inkdigit.export.numerals import Number
from inkdigit.export.readings import shown
from inkdigit.export.spreadsheet import (
    MAX_CHARACTERS,
    MAX_ROWS,
    NARROWEST,
    TINT,
    WIDEST,
    SheetCell,
    as_csv,
    pattern_of,
    write_cell,
)
from inkdigit.forms.results import FieldReading, Record, Value, columns_of, row_of

PILE_FORMATS = ("json", "csv", "xlsx")
CROP_WIDTH, CROP_HEIGHT = 280, 44  # pixels of the cell that holds a crop


class PileSheet(NamedTuple):
    """How to write a pile. `names` are its fields, in the columns' order."""

    names: Sequence[str]
    decimal_mark: str = "."
    in_memory: bool = False  # or else a workbook's rows wait in a temporary file

    def write(self, file: IO[bytes], records: Iterable[Record], format: str) -> None:
        require(format in PILE_FORMATS, "A pile is written as json, csv or xlsx.", "invalid_option")
        if format == "json":
            file.writelines(json_pieces(records))
        elif format == "csv":
            file.write(as_csv(row for row, _ in self.rows(records)))
        else:
            self.write_xlsx(file, records)

    def rows(self, records: Iterable[Record]) -> Iterator[tuple[list[SheetCell], dict[int, str]]]:
        """The header, and then each record's cells, with its crops by their columns."""
        columns = columns_of(self.names)
        yield [SheetCell(name) for name in columns], {}
        for record in records:
            cells, crops = [], {}
            values = row_of(record, self.names) | {"file": shown(record.file)}
            for left, name in enumerate(columns):
                field = record.fields.get(name, FieldReading())
                is_alarm = name in ("failed_checks", "reason") and bool(values[name])
                cells.append(self.cell(values[name], field.doubtful or is_alarm))
                if field.image and values[name] is None:
                    crops[left] = field.image
            yield cells, crops

    def cell(self, value: Value, doubtful: bool) -> SheetCell:
        if isinstance(value, int | float):
            text = f"{value:.15g}".replace(".", self.decimal_mark)
            return SheetCell(text, Number(value, "0" if abs(value) >= 1e11 else "General"), doubtful)
        return SheetCell((value or "")[:MAX_CHARACTERS], None, doubtful)

    def write_xlsx(self, file: IO[bytes], records: Iterable[Record]) -> None:
        with Workbook(file, {"in_memory" if self.in_memory else "constant_memory": True}) as book:

            @cache
            def style(pattern: str, doubtful: bool) -> Any:
                return book.add_format({"num_format": pattern} | ({"bg_color": TINT} if doubtful else {}))

            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 2)
            widths: dict[int, int] = {}  # in pixels
            for top, (cells, crops) in enumerate(self.rows(records)):
                require(top < MAX_ROWS, "This is more than a worksheet holds; use CSV.", "too_many_cells")
                for left, crop in crops.items():
                    place_crop(sheet, top, left, crop)
                    widths[left] = CROP_WIDTH
                for left, cell in enumerate(cells):
                    write_cell(sheet, top, left, cell, style(pattern_of(cell), cell.doubtful))
                    characters = min(max(len(cell.text), NARROWEST), WIDEST)
                    widths[left] = max(widths.get(left, 0), 7 * characters + 14)
            for left, width in widths.items():
                sheet.set_column_pixels(left, left, width)


def json_pieces(records: Iterable[Record]) -> Iterator[bytes]:
    yield b'{"records":['
    for index, record in enumerate(records):
        yield b"," * bool(index) + msgspec.json.encode(record)
    yield b"]}\n"


def place_crop(sheet: Any, top: int, left: int, data_url: str) -> None:
    """Within its cell, so that it moves with its row when the sheet is sorted."""
    try:
        image = Image(io.BytesIO(pybase64.b64decode(data_url.partition(",")[2], validate=True)))
        width, height = image.width * 96 / image.x_dpi, image.height * 96 / image.y_dpi
        zoom = min((CROP_WIDTH - 4) / width, (CROP_HEIGHT - 4) / height)
    except Exception:  # XlsxWriter has no one error for a damaged picture
        raise InputError("A field's image must be a JPEG or a PNG in a data: URL.", "invalid_body") from None
    sheet.set_row_pixels(top, CROP_HEIGHT)
    sheet.insert_image(top, left, image, {"x_scale": zoom, "y_scale": zoom, "x_offset": 2, "y_offset": 2})
