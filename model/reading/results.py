"""What `predict` and `read` give. The service sends these as JSON."""

import os
from typing import Any, Literal

import msgspec

type Box = list[float]
"""x, y, width and height in the input's coordinates."""


class Answer(msgspec.Struct):
    """`outputs` is the network's output vector for 0 to 9. `digit` is null where `reason` says why."""

    digit: int | None
    confidence: float
    outputs: list[float]
    reason: Literal["blank", "not_a_digit", "uncertain"] | None
    model: str


class Character(Answer, omit_defaults=True):
    """`symbol` is the character as `text` has it. What follows `box` comes with `inside`."""

    symbol: str
    box: Box
    inside: dict[str, Any] | None = None
    strokes: list[list[list[float]]] | None = None
    image: str | None = None


class Cell(msgspec.Struct):
    """A number of a line, or a cell of a table. `confidence` is the chance that all of `text` is right."""

    text: str
    confidence: float
    box: Box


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


class LineView(msgspec.Struct):
    """The line network's input, as a PNG, and for each column of it the chance of each of `symbols`."""

    box: Box
    strip: str
    symbols: list[str]  # the first is "", for no symbol
    outputs: list[list[float]]


class Reading(msgspec.Struct, omit_defaults=True):
    """`digits` has an entry for each character of `text` but white space. `lines` comes with `inside`."""

    text: str
    blocks: list[Block]
    digits: list[Character]
    lines: list[LineView] | None = None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes text, JSON, CSV or XLSX, as the suffix says."""
        from inkdigit.reading.export import save  # which itself imports this module

        save(self, path)
