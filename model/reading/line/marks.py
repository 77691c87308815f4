"""What the line reader has decided about one place in a line."""

from typing import NamedTuple

from inkdigit.ink.strip import Framed
from inkdigit.ink.symbols import ALPHABET
from inkdigit.reading.line.segmentation import Segment


class Mark(NamedTuple):
    """A candidate and what it was read as: a symbol, a space, or "" for nothing."""

    symbol: str
    chances: list[float]
    segment: Segment | None
    frame: Framed
    x: float  # in the frame's picture

    @property
    def confidence(self) -> float:
        if self.symbol.strip():
            return self.chances[ALPHABET.index(self.symbol)]
        return self.chances[ALPHABET.index("")] + self.chances[ALPHABET.index(" ")]
