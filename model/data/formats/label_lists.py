"""A labels.csv: a column that names pictures, and one with their labels."""

import itertools
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from inkdigit.common.errors import InputError, require
from inkdigit.data.formats.labels import is_class, is_written_in_symbols, label_column_in
from inkdigit.data.formats.text import SEPARATORS, Row, cell_at, filled_width, rows_of
from inkdigit.imaging.listing import is_picture_name

TRIED_ROWS = 50
COUNTED_HEADER = ["0", "1"]  # what pandas calls columns that have no names


class Entry(NamedTuple):
    where: str
    picture: Path
    label: str


def entries_of(path: Path) -> list[Entry]:
    """The file column is the one that names pictures, so a header may call it anything, or be missing."""
    folder = path.parent
    rows = list(rows_of(path, max(SEPARATORS, key=lambda separator: fit_of(separator, path))))
    first = next((index for index, row in enumerate(rows) if file_columns(row, folder)), None)
    if first is None:
        raise InputError(f"{path} has no row that names a picture, with its suffix, and its label.")
    file_column = file_columns(rows[first], folder)[0]
    headers = [index for index in range(first) if is_header(rows[index], file_column)]
    if headers:
        header, rows = rows[headers[-1]].cells, rows[headers[-1] + 1 :]
        label_column, width = label_column_in(header) or 0, len(header)
    else:
        label_column, width = other_column(rows[first], file_column), filled_width(rows[first].cells)
        rows = list(itertools.dropwhile(lambda row: is_title(row, file_column, label_column, folder), rows))
    return [entry_of(row, file_column, label_column, width, folder) for row in rows]


def fit_of(separator: str, path: Path) -> tuple[int, int]:
    """How many of the first rows, split by this separator, name a file that is there; and how many split."""
    found = split = 0
    with suppress(InputError):  # the reading itself reports it
        for row in itertools.islice(rows_of(path, separator, strict=False), TRIED_ROWS):
            found += any(is_there(cell, path.parent) for cell in row.cells)
            split += len(row.cells) > 1
    return found, split


def picture_at(name: str, folder: Path) -> Path:
    return folder / name.strip().replace("\\", "/")


def is_there(name: str, folder: Path) -> bool:
    return os.path.isfile(picture_at(name, folder))  # noqa: PTH113 (Path raises where a name is too long)


def file_columns(row: Row, folder: Path) -> list[int]:
    """The columns that could name a picture, the likeliest first."""
    likelihoods = [2 * is_there(cell, folder) + is_picture_name(cell.strip()) for cell in row.cells]
    return sorted(filter(likelihoods.__getitem__, range(len(row.cells))), key=lambda at: -likelihoods[at])


def is_header(row: Row, file_column: int) -> bool:
    return label_column_in(row.cells) not in (None, file_column) and len(row.cells) > file_column


def other_column(row: Row, file_column: int) -> int:
    others = [index for index, cell in enumerate(row.cells) if cell.strip() and index != file_column]
    require(others, f"{row.where}: There is no label.")
    require(len(others) == 1, f"{row.where}: Add a header that calls one column label.")
    return others[0]


def is_title(row: Row, file_column: int, label_column: int, folder: Path) -> bool:
    """A row with a label is a sample, even if the file that it names is missing or has no suffix."""
    label = cell_at(row.cells, label_column)
    labelled = cell_at(row.cells, file_column) and (is_class(label) or is_written_in_symbols(label))
    return row.cells == COUNTED_HEADER or not (labelled or file_columns(row, folder))


def entry_of(row: Row, file_column: int, label_column: int, width: int, folder: Path) -> Entry:
    name = cell_at(row.cells, file_column)
    require(
        filled_width(row.cells) <= width,
        f"{row.where}: This row has more than {width} cells; put a label with a comma in quotes.",
    )
    require(name, f"{row.where}: This row names no picture.")
    require(is_there(name, folder), f"{row.where}: There is no file {name}.")
    return Entry(f"{row.where} ({name})", picture_at(name, folder), cell_at(row.cells, label_column))
