"""A piece of ink with what it shows."""

from collections.abc import Callable
from typing import NamedTuple

from model.errors import require
from model.ink.ink import Ink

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


def parse_label(text: str | None) -> int:
    require(text, "There is no label.")
    word = str(text).strip().strip("'\"").lower().replace(",", ".").removesuffix(".0")
    names = {**{str(digit): digit for digit in range(10)}, **dict.fromkeys(NO_DIGIT_NAMES, NO_DIGIT)}
    require(word in names, f"The label {word[:20]!r} is not a digit from 0 to 9, or none.")
    return names[word]
