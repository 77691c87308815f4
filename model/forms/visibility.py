"""Whether a field can be seen. One that is cut off or covered must not pass for an empty one."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Integers, Mask
from inkdigit.forms.field import Field
from inkdigit.forms.registration import Registration

INKED, TRACE = 70, 12  # darkness of sure print on the form's picture, and of what is left of it on a page
SLACK = 5  # pixels across which print may be out of place
REACH = 5  # pixels around a field, within which its print lies
OFF_PAPER = 0.15  # the share of a field that may be cut off, or lie under something dark
LOST_PRINT = 0.6  # the share of the print around it that may be missing
LEAST_PRINT = 30  # pixels; less tells nothing


class Shares(NamedTuple):
    off_paper: float
    lost_print: float


def hidden_fields(fields: Sequence[Field], registration: Registration) -> set[str]:
    shares = zip(fields, shares_of(fields, registration), strict=True)
    return {field.name for field, (off, lost) in shares if off > OFF_PAPER or lost > LOST_PRINT}


def shares_of(fields: Sequence[Field], registration: Registration) -> list[Shares]:
    form, page = registration.template.sketch, registration.sketch
    outlines = [(field.outline / form.scale).round().astype(np.int32) for field in fields]
    insides = np.zeros_like(form.darkness)
    for outline in outlines:
        cv2.fillConvexPoly(insides, outline, 1)
        cv2.polylines(insides, [outline], True, 0, REACH)
    printed = (form.darkness > INKED) & (insides == 0)  # the picture's fields may be filled in
    lost = printed & (cv2.dilate(page.darkness, np.ones((SLACK, SLACK), np.uint8)) < TRACE)
    off_paper = (page.paper == 0) & (form.paper > 0)
    shares = []
    for outline in outlines:
        (off,) = count_in(outline, 0, off_paper)
        missing, all_print = count_in(outline, REACH, lost, printed)
        shares.append(Shares(off / max(cv2.contourArea(outline), 1), missing / max(all_print, LEAST_PRINT)))
    return shares


def count_in(outline: Integers, reach: int, *masks: Mask) -> list[int]:
    """The set pixels of each mask in the box around an outline."""
    (left, top), (right, bottom) = (outline.min(axis=0) - reach).clip(0), outline.max(axis=0) + reach
    return [int(mask[top:bottom, left:right].sum()) for mask in masks]
