"""A place on a form, and what is expected there."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from inkdigit.common.arrays import Floats

MAX_CHOICES = 1000
Point = Annotated[list[float], Meta(min_length=2, max_length=2)]


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    """`corners` run clockwise from the top left. `boxes`, `min`, `max` and `choices` guide the reading."""

    name: Annotated[str, Meta(max_length=200)]
    corners: Annotated[list[Point], Meta(min_length=4, max_length=4)]
    kind: Literal["integer", "decimal", "text", "picture"]
    boxes: Annotated[int, Meta(ge=1, le=100)] | None = None
    min: float | None = None
    max: float | None = None
    choices: Annotated[list[float | str], Meta(min_length=1, max_length=MAX_CHOICES)] | None = None

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "decimal")

    @property
    def outline(self) -> Floats:
        return np.array(self.corners, np.float32)

    @property
    def size(self) -> tuple[float, float]:
        """Width and height, along its own edges."""
        top, right, bottom, left = np.linalg.norm(np.roll(self.outline, -1, axis=0) - self.outline, axis=1)
        return float(top + bottom) / 2, float(left + right) / 2
