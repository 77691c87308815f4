"""What a caller may ask of a reading."""

from dataclasses import dataclass

from inkdigit.common.errors import require
from inkdigit.ink.symbols import SYMBOLS
from inkdigit.reading.digits import MIN_CONFIDENCE

TURNS = (0, 90, 180, 270)


@dataclass(frozen=True)
class ReadOptions:
    symbols: str = SYMBOLS  # what to expect; any other clear mark is "?"
    min_confidence: float = MIN_CONFIDENCE
    inside: bool = False
    turned: int | None = None  # degrees clockwise that set the page upright; None has them guessed

    def __post_init__(self) -> None:
        known = self.symbols.strip() and set(self.symbols) <= set(SYMBOLS)
        require(known, f"`symbols` must be some of {SYMBOLS.strip()} and the space.", "invalid_option")
        require(self.turned in (None, *TURNS), "`turned` must be 0, 90, 180 or 270.", "invalid_option")
        check_confidence(self.min_confidence)


def check_confidence(min_confidence: float) -> None:
    require(0 <= min_confidence <= 1, "`min_confidence` must be from 0 to 1.", "invalid_option")
