"""What `read_forms` gives. The service sends records as JSON."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

OWN_COLUMNS = ("file", "page", "doubtful", "failed_checks", "reason")
Whole = Annotated[int, msgspec.Meta(ge=-(10**18), le=10**18)]
Value = Whole | float | str | None


class FieldReading(msgspec.Struct):
    """`value` is null if the field is empty, and also if `text` is no number where one is expected.

    A doubtful field has up to three `guesses`. `box` is x, y, width and height on its own page.
    `image` is the upright crop of a field of the kind `picture`, as a data: URL.
    """

    value: Value = None
    text: str = ""
    confidence: float = 1
    doubtful: bool = False
    guesses: list[str] = []
    box: list[float] = []
    image: str | None = None


class Record(msgspec.Struct):
    """One page. If it is not `matched`, `reason` is other_form, blank or an error's code.

    `turned` is the angle, clockwise in degrees, that sets the page as the form's picture is.
    """

    file: str
    page: Whole
    matched: bool
    reason: str | None = None
    failed_checks: list[str] = []
    fields: dict[str, FieldReading] = {}
    turned: int = 0


def columns_of(names: Sequence[str]) -> list[str]:
    return [*OWN_COLUMNS[:2], *names, *OWN_COLUMNS[2:]]


def row_of(record: Record, names: Sequence[str]) -> dict[str, Value]:
    """Writing that is no number stands as its text, so that it cannot pass for an empty field."""
    fields = {name: record.fields.get(name, FieldReading()) for name in names}
    return {
        "file": record.file,
        "page": record.page,
        **{name: each.text or None if each.value is None else each.value for name, each in fields.items()},
        "doubtful": "; ".join(name for name, each in fields.items() if each.doubtful),
        "failed_checks": "; ".join(record.failed_checks),
        "reason": record.reason,
    }
