"""A piece of ink with what it shows."""

from collections.abc import Callable
from typing import NamedTuple

from inkdigit.common.errors import InputError, require
from inkdigit.ink.ink import Ink

# Beyond the ten digits, a network may have an output for letters, signs and scribbles, and one for
# several digits. Both mean "not a digit", but only the second is worth cutting apart.
NO_DIGIT, SEVERAL = 10, 11
NO_DIGIT_NAMES = ("none", "not_a_digit")
LABEL_COLUMNS = ("label", "labels", "digit", "class", "target", "y")
SEPARATORS = ",;\t|"


class Sample(NamedTuple):
    ink: Ink
    label: int


class Record(NamedTuple):
    """A sample in a user's file. It is decoded later, perhaps in another process."""

    where: str
    label: str | None  # as written; None where the file gives none
    ink: Callable[[], Ink | None]


def number_in(text: str) -> float | None:
    try:
        return float(text.strip(" '\"").replace(",", "."))
    except ValueError:
        return None


def parse_label(text: str | None) -> int:
    if not text:
        raise InputError("There is no label.")
    if text.strip(' "').lower() in NO_DIGIT_NAMES:
        return NO_DIGIT
    number = number_in(text)
    require(number in range(10), f"The label {text[:20]!r} is not a digit from 0 to 9, or none.")
    return int(number or 0)
