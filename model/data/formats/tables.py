"""CSV files with a row of pixels and a label for each sample."""

import itertools
import math
import operator
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from inkdigit.common.errors import InputError, require
from inkdigit.data.formats.idx import is_emnist
from inkdigit.data.formats.labels import label_column_in, number_in
from inkdigit.data.formats.records import DataSet, Record
from inkdigit.data.formats.text import SEPARATORS, Row, cell_at, filled_width, lines_of, rows_of
from inkdigit.imaging.picture import Picture

FEWEST_PIXELS = 16  # a row with fewer cells, above the data, is a title
OPTDIGITS_COLUMNS = 65
COLUMN_BEFORE_ROW = re.compile(r".*(x|c|col|column)[\W_]*#[\W_]*(y|r|row)[\W_]*#\W*")  # as in x3_y12


def table_data(path: Path) -> DataSet:
    return DataSet(path, partial(table_records, path), [path])


def table_records(path: Path) -> Iterator[Record]:
    separator = separator_of(path)

    def wide_rows() -> Iterator[Row]:
        return itertools.dropwhile(lambda row: not is_wide(row.cells, separator), rows_of(path, separator))

    first = next(wide_rows(), Row("", [])).cells
    has_header, width = is_header(first), filled_width(first)

    def rows() -> Iterator[Row]:
        return itertools.islice(wide_rows(), has_header, None)

    start = next((at for at, cell in enumerate(first) if cell), 0)  # a sheet may leave columns empty
    label, pixels = named_columns(first) if has_header else (None, list(range(start, width)))
    if label is None and is_square(len(pixels) - 1):
        label = label_at_an_end(path, rows(), pixels)
        pixels.remove(label)
    require(is_square(len(pixels)), f"{path}: {len(pixels)} columns do not make a square of pixels.")
    if is_emnist(path):
        pixels = np.reshape(pixels, (math.isqrt(len(pixels)), -1)).T.ravel().tolist()

    pixel_cells = operator.itemgetter(*pixels)
    for where, cells in rows():
        filled = filled_width(cells)
        require(filled <= width <= len(cells), f"{where}: There are {filled} values, not {width}.")
        # One string is far quicker than hundreds to send to another process.
        load = partial(row_picture, ";".join(pixel_cells(cells)), len(pixels))
        yield Record(where, None if label is None else cell_at(cells, label), load)


def separator_of(path: Path) -> str:
    for line in lines_of(path):
        for separator in SEPARATORS + " ":
            if is_wide(line.split(separator), separator):
                return separator
    raise InputError(f"{path} has no rows of pixels. For a labels.csv, name its folder.")


def is_wide(cells: list[str], separator: str) -> bool:
    """Many words that only spaces part are a sentence, and no header."""
    filled = sum(bool(cell.strip(' "\n')) for cell in cells)
    return filled >= FEWEST_PIXELS and not (separator == " " and is_header(cells))


def is_square(count: int) -> bool:
    return count >= FEWEST_PIXELS and math.isqrt(count) ** 2 == count


def is_header(cells: list[str]) -> bool:
    """Mostly words, or columns that are just counted, as pandas does."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None and math.isfinite(number)]
    counted = set(np.diff(numbers[1:-1]).tolist()) == {1}
    return len(numbers) < sum(map(bool, cells)) / 2 or counted


def named_columns(header: list[str]) -> tuple[int | None, list[int]]:
    """The label's column, if the header tells, and the pixels' columns, row by row."""
    names = {at: cell.strip().lower() for at, cell in enumerate(header)}
    names = {at: name for at, name in names.items() if name and not name.startswith("unnamed:")}
    label = label_column_in(header)
    # Names that differ only in their numbers (pixel7, 3x12) say where each pixel belongs.
    patterns = {at: re.sub(r"\d+", "#", name) for at, name in names.items()}
    pattern, count = (Counter(patterns.values()).most_common(1) or [("", 0)])[0]
    if "#" not in pattern or not is_square(count):
        return label, [at for at in names if at != label]
    others = [at for at in names if patterns[at] != pattern and names[at] not in ("id", "index")]
    order = -1 if COLUMN_BEFORE_ROW.fullmatch(pattern) else 1

    def place(at: int) -> list[int]:
        return [int(number) for number in re.findall(r"\d{1,9}", names[at])][::order]

    pixels = sorted((at for at in names if patterns[at] == pattern), key=place)
    return others[0] if label is None and len(others) == 1 else label, pixels


def label_at_an_end(path: Path, rows: Iterator[Row], columns: list[int]) -> int:
    """Without a header to say so, the label is at the end that is not a corner of bare paper."""
    ends = columns[0], columns[-1]
    digits = [[number_in(cell_at(row.cells, end)) in range(1, 10) for end in ends] for row in rows]
    first, last = np.reshape(digits, (-1, 2)).sum(axis=0)
    if first == last == 0:  # the labels are all 0 either way
        return ends[len(columns) == OPTDIGITS_COLUMNS]
    advice = "The label could be the first or the last column; add a header that calls it label."
    require(max(first, last) > 2 * min(first, last), f"{path}: {advice}")
    return ends[0] if first > last else ends[1]


def row_picture(cells: str, count: int) -> Picture:
    try:
        values = np.loadtxt([cells.replace(",", ".")], delimiter=";", comments=None)
    except ValueError as error:
        cause = str(error).partition(" at row")[0]  # NumPy has seen only this row, and would call it row 0
        raise InputError(f"A pixel is not a number ({cause[:70]}).") from None
    require(values.size == count, "A pixel is not a number.")
    return Picture(values)
