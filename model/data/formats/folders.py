"""Folders of pictures: with a labels.csv, with a folder for each digit, or without labels."""

import csv
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inkdigit.common.errors import InputError, require
from inkdigit.data.formats.text import lines_of
from inkdigit.data.samples import LABEL_COLUMNS, NO_DIGIT_NAMES, SEPARATORS, Record
from inkdigit.imaging.picture import SUFFIXES, Picture
from inkdigit.ink.ink import Bitmap

MAX_FILE = 600_000_000  # 64 megapixels of uncompressed 16-bit colour fit


def pictures_in(folder: Path) -> list[Path]:
    """At any depth. Hidden files are left out: macOS leaves a ._name.png beside each picture."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    shown = (path for path in found if not any(name.startswith(".") for name in names_below(folder, path)))
    return sorted(shown, key=str)


def names_below(folder: Path, path: Path) -> tuple[str, ...]:
    return path.parts[len(folder.parts) :]  # several times as fast as relative_to


def file_ink(path: Path) -> Bitmap | None:
    try:
        require(path.stat().st_size <= MAX_FILE, "The file is too large to be a picture.", "image_too_large")
        return Picture(path.read_bytes()).ink()
    except OSError as error:
        raise InputError(f"{error.strerror}.", "unreadable_file") from None


def folder_records(folder: Path) -> Iterator[Record]:
    lists = [path for path in folder.iterdir() if path.name.lower() == "labels.csv"]
    if lists:
        yield from listed_records(lists[0])
        return
    for path in pictures_in(folder):
        folders = [folder.name, *names_below(folder, path)[:-1]]
        label = next(filter(is_label, map(str.lower, reversed(folders))), None)
        yield Record(str(path), label, partial(file_ink, path))


def is_label(name: str) -> bool:
    return (name.isdecimal() and len(name) == 1) or name in NO_DIGIT_NAMES


def listed_records(path: Path) -> Iterator[Record]:
    """The file column is the one that names a picture, so its header may be anything, or missing."""
    above: list[str] = []
    columns = None
    for where, line in lines_of(path):
        if columns is None:
            separator = max(SEPARATORS[::-1], key=lambda each: len(cells_of(where, line, each)))
        cells = cells_of(where, line, separator)
        columns = columns or columns_of(where, cells, above)
        if columns is None:
            above = [cell.lower() for cell in cells]
            continue
        name, label = ((cells + [""] * max(columns))[column] for column in columns)
        yield Record(f"{where} ({name})", label, partial(file_ink, path.parent / name.replace("\\", "/")))
    require(columns, f"{path} has no row that names a picture and its label.")


def cells_of(where: str, line: str, separator: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"{where}: {error}.") from None


def columns_of(where: str, cells: list[str], header: list[str]) -> tuple[int, int] | None:
    """The columns of the file and the label, or None for a title or header."""
    files = [index for index, cell in enumerate(cells) if Path(cell).suffix.lower() in SUFFIXES]
    if not files:
        return None
    named = [header.index(name) for name in LABEL_COLUMNS if name in header]
    others = [index for index, cell in enumerate(cells) if cell and index != files[0]]
    require(named or len(others) == 1, f"{where}: Add a header that calls one column label.")
    return files[0], (named or others)[0]
