"""Whether a field can be seen. One that is cut off or covered must not pass for an empty one."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Integers, Mask
from inkdigit.forms.field import Field
from inkdigit.forms.registration import Registration, insides_of
from inkdigit.forms.sketch import square

PRINTED, TRACE = 70, 1  # darkness of sure print on the form's picture, and of what is left of it on a page
REACH = 5  # pixels around a field's edge, within which its print lies
LEAST_PRINT = 30  # pixels; less tells nothing


class Shares(NamedTuple):
    off_paper: float  # of a field: beyond the page's edge, or under something wide and dark
    blotted: float  # of a field: darker than on the form's picture
    lost_print: float  # of the print around it, which something light may cover


MOST = Shares(off_paper=0.12, blotted=0.7, lost_print=0.6)


def hidden_fields(fields: Sequence[Field], registration: Registration) -> set[str]:
    shares = zip(fields, shares_of(fields, registration), strict=True)
    return {field.name for field, own in shares if np.greater(own, MOST).any()}


def shares_of(fields: Sequence[Field], registration: Registration) -> list[Shares]:
    form, page = registration.template.sketch, registration.sketch
    outlines = [form.places_of(field.outline).round().astype(np.int32) for field in fields]
    printed = (form.darkness > PRINTED) & ~insides_of(fields, form)  # the picture's fields may be filled in
    lost = printed & (cv2.dilate(page.darkness, square(REACH)) < TRACE)
    off_paper = (page.paper == 0) & (form.paper > 0)
    blotted = cv2.subtract(page.darkness, form.darkness) > PRINTED
    return [
        Shares(
            count_in(off_paper, outline) / area,
            count_in(blotted, outline) / area,
            count_in(lost, outline, REACH) / max(count_in(printed, outline, REACH), LEAST_PRINT),
        )
        for outline in outlines
        for area in [max(1, np.ptp(outline, axis=0).prod())]
    ]


def count_in(mask: Mask, outline: Integers, reach: int = 0) -> int:
    """The set pixels in the box around an outline."""
    (left, top), (right, bottom) = np.clip(
        [outline.min(axis=0) - reach, outline.max(axis=0) + reach], 0, None
    )
    return int(mask[top:bottom, left:right].sum())
