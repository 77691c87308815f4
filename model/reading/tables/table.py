"""A table that was found on a page, and is yet to be read."""

from dataclasses import dataclass
from typing import Literal

from inkdigit.common.arrays import Floats
from inkdigit.ink.line import Line

type Kind = Literal["table", "boxes"]


@dataclass(frozen=True)
class Field:
    """One cell. Its corners, and its line's `to_input`, are in the pixels of the raster that was searched."""

    corners: Floats  # (4, 2), clockwise from the top left
    line: Line | None = None  # None where nothing is written
    legible: bool = True  # False for writing that is not one whole line, which shows as "?"
    certain: bool = False  # True where it is surely writing, which shows as "?" if it is read as nothing
    suspect: bool = False  # True where a rule may have been lost, or the rows may not be the writing's


@dataclass(frozen=True)
class Table:
    kind: Kind
    outline: Floats  # (points, 2): a polygon around the rules and all the writing that the cells hold
    rows: list[list[Field]]  # all of one length
