"""Readings as the bytes of a file: text, JSON, CSV or XLSX."""

import itertools
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import msgspec

from inkdigit.common.cells import Block, text_of
from inkdigit.common.errors import InputError, require
from inkdigit.common.files import check_writable, write_atomically
from inkdigit.export.numerals import Number
from inkdigit.export.rows import Row, rows_of
from inkdigit.export.spreadsheet import Rows, SheetCell, as_csv, as_xlsx


class HasBlocks(Protocol):
    """A reading. Its JSON also holds whatever else it has."""

    blocks: list[Block]


class Format(NamedTuple):
    suffix: str
    media_type: str


FORMATS = frozendict(
    text=Format(".txt", "text/plain; charset=utf-8"),
    json=Format(".json", "application/json"),
    csv=Format(".csv", "text/csv; charset=utf-8"),
    xlsx=Format(".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
)


def format_of(path: str | os.PathLike[str]) -> str:
    names = {each.suffix: name for name, each in FORMATS.items()}
    suffix = Path(path).suffix.lower()
    require(suffix in names, f"The file's name must end in one of {', '.join(names)}.", "invalid_option")
    return names[suffix]


def save(reading: HasBlocks, path: str | os.PathLike[str]) -> None:
    content = export(reading, format_of(path))
    check_writable(Path(path))
    write_atomically(Path(path), content)


def export(reading: HasBlocks, format: str) -> bytes:
    return msgspec.json.encode(reading) if format == "json" else export_blocks(reading.blocks, format)


def export_blocks(blocks: Sequence[Block], format: str) -> bytes:
    if format == "text":
        return f"{text}\n".encode() if (text := text_of(blocks)) else b""
    return spreadsheet([(None, list(rows_of(blocks)))], format)


def export_files(outcomes: Iterable[tuple[str, HasBlocks | InputError]], format: str) -> bytes:
    """Several files in one. In a spreadsheet each row starts with its file's name."""
    if format == "json":
        return msgspec.json.encode([record_of(name, outcome) for name, outcome in outcomes])
    if format == "text":
        return "\n".join(
            f"==> {shown(name)} <==\n{text_or_error(outcome)}\n" for name, outcome in outcomes
        ).encode()
    return spreadsheet([(shown(name), rows_or_error(outcome)) for name, outcome in outcomes], format)


def spreadsheet(files: Sequence[tuple[str | None, list[Row]]], format: str) -> bytes:
    """From each file's rows, and its name if that is to be shown."""
    require(format in FORMATS, f"`format` must be one of {', '.join(FORMATS)}.", "invalid_option")
    rows = [[*name_cell(name), *row.cells] for name, its_rows in files for row in its_rows]
    if format == "csv":
        return as_csv(rows)
    has_pages = any(row.page not in (None, 1) for _, its_rows in files for row in its_rows)
    return as_xlsx(rows, Pages=page_list(files)) if has_pages else as_xlsx(rows)


def page_list(files: Sequence[tuple[str | None, list[Row]]]) -> Rows:
    """Which rows of the first worksheet came from which page."""
    titles = (
        ["page", "first row", "last row"]
        if files[0][0] is None
        else ["file", "page", "first row", "last row"]
    )
    listed, tops = [[SheetCell(title) for title in titles]], itertools.count(1)
    for name, rows in files:
        numbered = [(row.page, top) for row, top in zip(rows, tops, strict=False) if row.page is not None]
        for page, run in itertools.groupby(numbered, lambda each: each[0]):
            span = [top for _, top in run]
            numbers = [SheetCell(str(each), Number(each, "General")) for each in (page, span[0], span[-1])]
            listed.append([*name_cell(name), *numbers])
    return listed


def name_cell(name: str | None) -> list[SheetCell]:
    return [] if name is None else [SheetCell(name)]


def rows_or_error(outcome: HasBlocks | InputError) -> list[Row]:
    """A file that is blank or was refused has a row too, so that none goes missing unseen."""
    if isinstance(outcome, InputError):
        return [Row(None, [SheetCell(text_or_error(outcome), doubtful=True)])]
    return list(rows_of(outcome.blocks)) or [Row(None, [])]


def record_of(name: str, outcome: HasBlocks | InputError) -> dict[str, Any]:
    file = {"file": encodable(name)}
    if isinstance(outcome, InputError):
        return file | {"detail": encodable(str(outcome)), "code": outcome.code}
    return file | dict(msgspec.to_builtins(outcome))


def text_or_error(outcome: HasBlocks | InputError) -> str:
    return f"error: {shown(str(outcome))}" if isinstance(outcome, InputError) else text_of(outcome.blocks)


def shown(text: str) -> str:
    """A file's name may hold a newline, or an escape that a terminal would obey."""
    return text if text.isprintable() else repr(text)


def encodable(text: str) -> str:
    """A file's name may hold bytes that are not UTF-8."""
    return text.encode(errors="backslashreplace").decode()
