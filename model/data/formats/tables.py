"""CSV files with a row of pixels and a label for each sample."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from inkdigit.common.errors import InputError, require
from inkdigit.data.formats.text import lines_of
from inkdigit.data.samples import LABEL_COLUMNS, SEPARATORS, Record, number_in
from inkdigit.imaging.inputs import pixels_ink
from inkdigit.ink.ink import Bitmap

FEWEST_PIXELS = 16  # a line with fewer cells, above the data, is a title


@dataclass(frozen=True)
class Layout:
    separator: str | None  # None for runs of spaces
    width: int
    pixels: list[int]


def table_records(path: Path) -> Iterator[Record]:
    skipped, separator, first = first_wide_line(path)
    has_header = is_header(first)

    def rows() -> Iterator[tuple[str, str]]:
        return itertools.islice(lines_of(path), skipped + has_header, None)

    # A header that numbers its pixels (pixel7, 3x12) says where each belongs, in whatever order they stand.
    numbers = {
        index: list(map(int, re.findall(r"\d{1,9}", name))) for index, name in enumerate(first) if name
    }
    columns = list(numbers)
    label = next((index for index in columns if first[index] in LABEL_COLUMNS), None) if has_header else None
    if has_header and is_square(sum(map(bool, numbers.values()))):
        others = [index for index in columns if not numbers[index]]
        label = others[0] if label is None and len(others) == 1 and first[others[0]] != "id" else label
        columns = sorted(set(columns) - set(others), key=lambda index: (numbers[index], index))
    elif label is None and is_square(len(columns) - 1):
        label = label_column(path, (line for _, line in rows()), separator, columns)
    pixels = [index for index in columns if index != label]
    require(is_square(len(pixels)), f"{path}: {len(pixels)} columns do not make a square of pixels.")
    layout = Layout(separator, len(first), pixels)
    for where, line in rows():
        written = None if label is None else cell_at(line, separator, label)
        yield Record(where, written, partial(row_ink, line, layout))


def is_square(count: int) -> bool:
    return count >= FEWEST_PIXELS and math.isqrt(count) ** 2 == count


def bare(line: str) -> str:
    return line.replace('"', "").rstrip().rstrip(SEPARATORS)


def cell_at(line: str, separator: str | None, column: int) -> str:
    return "".join(line.split(separator, column + 1)[column : column + 1])


def first_wide_line(path: Path) -> tuple[int, str | None, list[str]]:
    """How many title lines there are, the separator, and the cells of the header or first row."""
    for index, (_, line) in enumerate(lines_of(path)):
        # Commas come last, since they may be decimal marks.
        separator = next((each for each in SEPARATORS[::-1] if line.count(each) >= FEWEST_PIXELS - 1), None)
        cells = [cell.strip().lower() for cell in bare(line).split(separator)]
        if sum(map(bool, cells)) >= FEWEST_PIXELS and (separator or not is_header(cells)):
            return index, separator, cells
    raise InputError(f"{path} has no rows of pixels. For a labels.csv, name its folder.")


def is_header(cells: list[str]) -> bool:
    """Mostly words, or columns that are just counted, as pandas does."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    counted = set(np.diff(numbers[1:-1]).tolist()) == {1}
    return len(numbers) < sum(map(bool, cells)) / 2 or counted


def label_column(path: Path, lines: Iterator[str], separator: str | None, columns: list[int]) -> int:
    """Without a header to say so, the label is at the end that is not a corner of bare paper."""
    ends = columns[0], columns[-1]
    digits = [[number_in(cell_at(line, separator, end)) in range(1, 10) for end in ends] for line in lines]
    first, last = np.reshape(digits, (-1, 2)).sum(axis=0)
    if first == last == 0:  # the labels are all 0 either way
        return ends[len(columns) == 65]
    advice = "The label could be the first or the last column; add a header that calls it label."
    require(max(first, last) > 2 * min(first, last), f"{path}: {advice}")
    return ends[0] if first > last else ends[1]


def row_ink(line: str, layout: Layout) -> Bitmap | None:
    line = bare(line if layout.separator == "," else line.replace(",", "."))
    width = len(line.split(layout.separator))
    require(width == layout.width, f"There are {width} values, not {layout.width}.")
    try:
        values = np.loadtxt([line], delimiter=layout.separator, usecols=layout.pixels, comments=None)
    except ValueError as error:
        cause = str(error).partition(" at row")[0]  # NumPy has seen only this row, and would call it row 0
        raise InputError(f"A pixel is not a number ({cause[:70]}).") from None
    return pixels_ink(values)
