"""The plain data of a sheet, which reading makes and the exports take."""

from collections.abc import Iterable
from typing import Literal, cast

import msgspec

SURE = 0.9  # confidence
type Box = list[float]
"""x, y, width and height in the input's coordinates."""


class Cell(msgspec.Struct):
    """A number of a line, or a cell of a table. `confidence` is the chance that all of `text` is right.

    `doubtful` says that a person should look at it, and `guesses` has up to three likeliest whole texts.
    Where `doubtful` is not given, it is true for a `?` or a confidence below 0.9.
    """

    text: str
    confidence: float
    box: Box
    doubtful: bool = cast(bool, msgspec.UNSET)
    guesses: list[str] = []

    def __post_init__(self) -> None:
        if not isinstance(self.doubtful, bool):
            self.doubtful = self.confidence < SURE or "?" in self.text

    @property
    def still_doubtful(self) -> bool:
        """A confidence of 1 means that a person has checked the cell, so a reader gives less in doubt."""
        return self.doubtful and (self.confidence < 1 or "?" in self.text)


class Block(msgspec.Struct):
    """Lines or a table. `turned` is the angle, clockwise in degrees, that set the page upright."""

    kind: Literal["lines", "table"]
    page: int
    turned: int
    box: Box
    rows: list[list[Cell]]

    @property
    def text(self) -> str:
        between = "\t" if self.kind == "table" else " "
        return "\n".join(between.join(cell.text for cell in row) for row in self.rows)


def text_of(blocks: Iterable[Block]) -> str:
    return "\n".join(block.text for block in blocks)
