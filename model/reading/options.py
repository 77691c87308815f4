"""What a caller may ask of a reading."""

from dataclasses import dataclass

from inkdigit.common.errors import require
from inkdigit.ink.symbols import SYMBOLS
from inkdigit.reading.digits import MIN_CONFIDENCE


@dataclass(frozen=True)
class ReadOptions:
    symbols: str = SYMBOLS  # what to expect; any other clear mark is "?"
    min_confidence: float = MIN_CONFIDENCE
    inside: bool = False

    def __post_init__(self) -> None:
        known = self.symbols.strip() and set(self.symbols) <= set(SYMBOLS)
        require(known, f"`symbols` must be some of {SYMBOLS.strip()} and the space.", "invalid_option")
        check_confidence(self.min_confidence)


def check_confidence(min_confidence: float) -> None:
    require(0 <= min_confidence <= 1, "`min_confidence` must be from 0 to 1.", "invalid_option")
