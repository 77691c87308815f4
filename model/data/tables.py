"""CSV files with a row of pixels for each sample, and the label before or after them."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from model.data.samples import LABEL_COLUMNS, SEPARATORS, Record
from model.data.text import lines_of
from model.errors import RefusalError, require
from model.ink.ink import Bitmap
from model.ink.inputs import pixels_ink

FEWEST_PIXELS = 16  # a line with fewer cells, above the data, is a title
NUMBER = re.compile(r"[-+]?[\d.,]+([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Table:
    separator: str | None  # None for runs of spaces
    header: list[str]
    skipped: int  # lines above the data
    numbered: bool  # the first column counts the rows, as pandas writes it

    def rows(self, path: Path) -> Iterator[tuple[str, str]]:
        for index, (where, line) in enumerate(lines_of(path)):
            if index >= self.skipped:
                row = line.replace('"', "").rstrip().rstrip(SEPARATORS)
                yield where, row.split(self.separator, 1)[-1] if self.numbered else row

    def ends(self, row: str) -> tuple[str, str]:
        return row.split(self.separator, 1)[0].strip(), row.rsplit(self.separator, 1)[-1].strip()


def table_records(path: Path) -> Iterator[Record]:
    table = layout_of(path)
    where, first = next(table.rows(path), ("", ""))
    require(first, f"{path} has a header but no rows.")
    width = len(first.split(table.separator))
    labelled = math.isqrt(width - 1) ** 2 == width - 1
    require(
        labelled or math.isqrt(width) ** 2 == width,
        f"{where}: {width} values are not a square of pixels and a label.",
    )
    column = label_column(path, table, width) if labelled else None
    pixels = slice(None) if column is None else slice(-1) if column else slice(1, None)
    for where, row in table.rows(path):
        label = None if column is None else table.ends(row)[column]
        yield Record(where, label, partial(row_ink, row, table.separator, width, pixels))


def layout_of(path: Path) -> Table:
    for index, (_, line) in enumerate(lines_of(path)):
        separator: str | None = max(SEPARATORS[::-1], key=lambda each: min(line.count(each), FEWEST_PIXELS))
        separator = separator if line.count(str(separator)) >= FEWEST_PIXELS - 1 else None
        cells = [cell.strip(' "').lower() for cell in line.rstrip().rstrip(SEPARATORS).split(separator)]
        words = [cell for cell in cells if not NUMBER.fullmatch(cell)]
        if sum(map(bool, cells)) < FEWEST_PIXELS or (separator is None and len(words) > len(cells) / 2):
            continue
        counting = [cell for cell in cells if cell.isdecimal()][:FEWEST_PIXELS] == list(
            map(str, range(FEWEST_PIXELS))
        )
        if len(words) <= len(cells) / 2 and not counting:
            return Table(separator, [], index, numbered=False)
        numbered = cells[0] in ("", "id", "index")
        return Table(separator, cells[numbered:], index + 1, numbered)
    raise RefusalError(f"{path} has no rows of pixels. For a labels.csv, name its folder.")


def label_column(path: Path, table: Table, width: int) -> int:
    """0 or −1. Without a header to say so, the label is the end that is not a corner of bare paper."""
    for column in (0, -1):
        if table.header and table.header[column] in LABEL_COLUMNS:
            return column
    require(
        not set(table.header) & set(LABEL_COLUMNS), f"{path}: The label must be the first or the last column."
    )
    ends = np.array([table.ends(row) for _, row in table.rows(path)])
    first, last = (
        np.isin(end, [f"{digit}{tail}" for digit in range(1, 10) for tail in ("", ".0", ",0")]).mean()
        for end in ends.T
    )
    if first == last == 0:  # only zeros: the labels are the same either way
        return -1 if width == 65 else 0
    require(
        max(first, last) > 2 * min(first, last),
        f"{path}: The label could be the first or the last column; add a header that calls it label.",
    )
    return 0 if first > last else -1


def row_ink(row: str, separator: str | None, width: int, pixels: slice) -> Bitmap | None:
    cells = (row if separator == "," else row.replace(",", ".")).split(separator)
    require(len(cells) == width, f"There are {len(cells)} values, where the first row has {width}.")
    try:
        return pixels_ink(np.array(cells[pixels], float))
    except ValueError as error:
        raise RefusalError(f"A pixel is not a number ({str(error)[:70]}).") from None
