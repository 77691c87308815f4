"""What `predict` and `read` give. The service sends these as JSON."""

import os
from typing import Any, Literal

import msgspec

from inkdigit.common.cells import Block as Block
from inkdigit.common.cells import Box as Box
from inkdigit.common.cells import Cell as Cell
from inkdigit.common.cells import text_of
from inkdigit.export.readings import save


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


class LineView(msgspec.Struct):
    """The line network's input, as a PNG, and for each column of it the chance of each of `symbols`."""

    box: Box
    strip: str
    symbols: list[str]  # the first is "", for no symbol
    outputs: list[list[float]]


class PageView(msgspec.Struct):
    """What the page network was shown, and its maps, as PNGs of the same part of the page."""

    page: int
    darkness: str
    numbers: str
    words: str
    rules: str


class PageError(msgspec.Struct):
    """Why one page of a document could not be read."""

    page: int
    code: str
    detail: str


class Reading(msgspec.Struct, omit_defaults=True):
    """`digits` has an entry for each character of `text` but white space.

    `lines` and `maps` come with `inside`. `errors` names the pages
    that could not be read. Each has a lone `?` in its place.
    """

    text: str
    blocks: list[Block]
    digits: list[Character]
    lines: list[LineView] | None = None
    errors: list[PageError] = []
    maps: list[PageView] | None = None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes text, JSON, CSV or XLSX, as the suffix says, with any edits of the cells."""
        save(msgspec.structs.replace(self, text=text_of(self.blocks)), path)
