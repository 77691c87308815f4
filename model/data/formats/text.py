"""Opens data files, gzipped or not, as bytes, lines or rows of cells."""

import csv
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast

from inkdigit.common.errors import InputError, require

MAX_LINE = 25_000_000
SEPARATORS = "|\t;,"  # commas come last, since they may be decimal marks


class Row(NamedTuple):
    where: str
    cells: list[str]


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield cast(IO[bytes], file)
    except gzip.BadGzipFile, EOFError, zlib.error:
        raise InputError(f"{path} is not a whole gzip file.") from None


@contextmanager
def opened_text(path: Path) -> Iterator[IO[str]]:
    with opened(path) as file, io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace") as text:
        yield text


def lines_of(path: Path) -> Iterator[str]:
    with opened_text(path) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), 1):
            where = f"{path}, line {number}"
            require("\0" not in line, f"{where}: This is not UTF-8 text; save the file as UTF-8.")
            require(len(line) < MAX_LINE, f"{where}: A line may have at most {MAX_LINE:,} characters.")
            yield line


def rows_of(path: Path, separator: str, strict: bool = True) -> Iterator[Row]:
    """Each row that is not empty. Unless `strict`, a quote that is never closed swallows the rows below."""
    lines = (line.rstrip(" \n") + "\n" for line in lines_of(path))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    first_line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(f"{path}, line {first_line}", cells)
            first_line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {first_line}: Check this row's quotes ({error}).") from None


def cell_at(cells: list[str], column: int) -> str:
    return cells[column].strip() if column < len(cells) else ""


def filled_width(cells: list[str]) -> int:
    """Without the empty cells at the end."""
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1].strip()), 0)
