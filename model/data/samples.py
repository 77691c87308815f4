"""A piece of ink with what it shows."""

from typing import NamedTuple

from model.ink.ink import Ink

NO_DIGIT = 10  # the label of the eleventh output
UNLABELLED = -1


class Sample(NamedTuple):
    ink: Ink
    label: int
    writer: str = ""
