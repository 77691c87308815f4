"""What the small net is to learn: a built-in set of patterns, or a table that the learner typed or pasted."""

import re
from functools import partial
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from inkdigit.common.errors import InputError, attempt, require
from inkdigit.training.tasks import Examples

MAX_PATTERNS = 32
MAX_NEURONS = 8  # in a layer, so that every weight can be written on the diagram
MAX_VALUE = 1000
DIVIDER = re.compile(r"\||→|->|:")  # between a row's inputs and its targets
INNER_COMMA = re.compile(r"(?<=\d),(?=\d)")  # in 0,2 it may be a decimal comma, or part two cells

type Lines = dict[int, str]
"""A table's rows, by their numbers."""


class PatternSet(NamedTuple):
    title: str
    table: str
    hidden: tuple[int, ...]


PATTERN_SETS = frozendict(
    {
        "and": PatternSet("AND", "0 0 | 0\n0 1 | 0\n1 0 | 0\n1 1 | 1", hidden=()),
        "or": PatternSet("OR", "0 0 | 0\n0 1 | 1\n1 0 | 1\n1 1 | 1", hidden=()),
        "xor": PatternSet("XOR", "0 1 | 1\n1 1 | 0\n1 0 | 1\n0 0 | 0", hidden=(2,)),
        "encoder": PatternSet(
            "Encoder",
            "1 0 0 0 | 1 0 0 0\n0 1 0 0 | 0 1 0 0\n0 0 1 0 | 0 0 1 0\n0 0 0 1 | 0 0 0 1",
            hidden=(2,),
        ),
        "own": PatternSet("Your own", "1 0.5 | 1\n0.2 0.9 | 0\n0.8 0 | 1\n0 0.3 | 0", hidden=(2,)),
    }
)


def patterns_in(table: str, outputs: int = 1) -> Examples:
    """A row's targets stand after a bar, or else in its last `outputs` columns. A heading is passed over."""
    table = re.sub(r'"(.*?)"', lambda cell: INNER_COMMA.sub(".", cell[1]), table.lstrip("\ufeff"))
    filled = [(number, line) for number, line in enumerate(table.splitlines(), 1) if cells(line)]
    lines = dict(dropwhile(lambda each: is_heading(each[1]), filled))
    require(1 <= len(lines) <= MAX_PATTERNS, f"The table needs from 1 to {MAX_PATTERNS} rows of numbers.")
    return examples_in(with_commas_settled(lines, outputs), outputs)


def is_heading(line: str) -> bool:
    """It has no number, other than one that ends a name, as in Input 1."""
    names = re.sub(r"(?<=[^\W\d]) \d+\b", "", line)
    return not any(map(is_number, cells(DIVIDER.sub(" ", names))))


def with_commas_settled(lines: Lines, outputs: int) -> Lines:
    """The lines, with a point for each comma between digits if the table shows that those are decimal."""
    decimal = {number: INNER_COMMA.sub(".", line) for number, line in lines.items()}
    if decimal == lines:
        return lines
    table, read = "\n".join(lines.values()), partial(examples_in, outputs=outputs)
    fits_decimal, fits_parted = (isinstance(attempt(read, each), Examples) for each in (decimal, lines))
    if fits_decimal != fits_parted:
        return decimal if fits_decimal else lines
    if re.search(r"\d(,?[ \t;])+[-−+.\d]", table):  # something else parts the cells
        return decimal
    is_binary = ",0" in table and set(re.findall(r"\d+", table)) <= {"0", "1"}
    if "." in table or is_binary or not fits_decimal:
        return lines
    number, (whole, part) = next(
        (number, found.groups())
        for number, line in lines.items()
        if (found := re.search(r"(\d+),(\d+)", line))
    )
    raise InputError(
        f"In line {number} of the table, “{whole},{part}” may be one number or two. "
        f"Write {whole}.{part} for one, or {whole} {part} for two."
    )


def examples_in(lines: Lines, outputs: int) -> Examples:
    rows = [row_in(line, number, outputs) for number, line in lines.items()]
    widths = [tuple(map(len, row)) for row in rows]
    for number, width in zip(lines, widths, strict=True):
        require(width == widths[0], f"Line {number} of the table has other columns than line {min(lines)}.")
    require(
        max(widths[0]) <= MAX_NEURONS, f"A row may have at most {MAX_NEURONS} inputs, and as many targets."
    )
    return Examples(*map(np.array, zip(*rows, strict=True)))


def row_in(line: str, number: int, outputs: int) -> tuple[list[float], list[float]]:
    where = f"Line {number} of the table"
    parts = [numbers_in(part, where, MAX_VALUE) for part in DIVIDER.split(line)]
    if len(parts) == 1:
        parts = [parts[0][:-outputs], parts[0][-outputs:]]
    require(len(parts) == 2 and all(parts), f"{where} needs inputs and then targets, as in 0 1 | 1.")
    return parts[0], parts[1]


def numbers_in(text: str, where: str, limit: float) -> list[float]:
    for cell in cells(text):
        if not (is_number(cell) and abs(float(cell)) <= limit):
            raise InputError(f"{where} holds “{cell[:20]}”, which is no number within ±{limit:,.0f}.")
    return [float(cell) for cell in cells(text)]


def cells(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text.replace("−", "-"))


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", cell))
