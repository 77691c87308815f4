"""Readings as the bytes of a file: text, JSON, CSV or XLSX."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from inkdigit.common.errors import InputError, require
from inkdigit.common.files import check_writable, write_atomically
from inkdigit.reading.numerals import decimal_mark, number_in
from inkdigit.reading.results import Block, Reading
from inkdigit.reading.spreadsheet import Rows, SheetCell, as_csv, as_xlsx

DOUBTFUL_BELOW = 0.9  # confidence
type Outcome = Reading | InputError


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


def save(reading: Reading, path: str | os.PathLike[str]) -> None:
    content = export(reading, format_of(path))
    check_writable(Path(path))
    write_atomically(Path(path), content)


def export(reading: Reading, format: str) -> bytes:
    if format == "json":
        return msgspec.json.encode(reading)
    if format == "text":
        return (reading.text + "\n").encode() if reading.text else b""
    return spreadsheet(list(rows_of(reading.blocks)), format)


def export_blocks(blocks: Sequence[Block], format: str) -> bytes:
    """For blocks that were edited, and so no longer have their characters."""
    return export(Reading("\n".join(block.text for block in blocks), list(blocks), []), format)


def export_files(outcomes: Iterable[tuple[str, Outcome]], format: str) -> bytes:
    """Several files in one. In a spreadsheet each row starts with its file's name."""
    if format == "json":
        return msgspec.json.encode([record_of(name, outcome) for name, outcome in outcomes])
    if format == "text":
        return "\n".join(
            f"==> {shown(name)} <==\n{text_of(outcome)}\n" for name, outcome in outcomes
        ).encode()
    return spreadsheet([row for name, outcome in outcomes for row in named_rows(name, outcome)], format)


def spreadsheet(rows: Rows, format: str) -> bytes:
    require(format in FORMATS, f"`format` must be one of {', '.join(FORMATS)}.", "invalid_option")
    return as_csv(rows) if format == "csv" else as_xlsx(rows)


def rows_of(blocks: Sequence[Block]) -> Iterator[list[SheetCell]]:
    """One block below the other, with an empty row between a table and its neighbours."""
    mark = decimal_mark(cell.text for block in blocks for row in block.rows for cell in row)
    for index, block in enumerate(blocks):
        if index and "table" in (blocks[index - 1].kind, block.kind):
            yield []
        for row in block.rows:
            yield [
                SheetCell(
                    cell.text,
                    number_in(cell.text, mark),
                    cell.confidence < DOUBTFUL_BELOW or "?" in cell.text,
                )
                for cell in row
            ]


def named_rows(name: str, outcome: Outcome) -> Rows:
    """A file that is blank or was refused has a row too, so that none goes missing unseen."""
    if isinstance(outcome, InputError):
        return [[SheetCell(shown(name)), SheetCell(text_of(outcome), doubtful=True)]]
    return [[SheetCell(shown(name)), *row] for row in list(rows_of(outcome.blocks)) or [[]]]


def record_of(name: str, outcome: Outcome) -> dict[str, Any]:
    file = {"file": encodable(name)}
    if isinstance(outcome, InputError):
        return file | {"detail": encodable(str(outcome)), "code": outcome.code}
    return file | dict(msgspec.to_builtins(outcome))


def text_of(outcome: Outcome) -> str:
    return f"error: {shown(str(outcome))}" if isinstance(outcome, InputError) else outcome.text


def shown(text: str) -> str:
    """A file's name may hold a newline, or an escape that a terminal would obey."""
    return text if text.isprintable() else repr(text)


def encodable(text: str) -> str:
    """A file's name may hold bytes that are not UTF-8."""
    return text.encode(errors="backslashreplace").decode()
