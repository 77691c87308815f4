"""Parts a line's marks into numbers.

The line network sees only the nearest gaps, so it parts a widely or unevenly spaced number here and there.
"""

import statistics
from itertools import pairwise
from typing import NamedTuple

from inkdigit.reading.line.marks import Mark

LEVEL = 0.3  # digit heights: the feet of two digits of one number differ by less
ALWAYS_CLEAR = 1.0  # digit heights: a gap this wide is a space, whatever the others are
CLEAR_GAP = 1.5  # times the usual gap inside the line's numbers: a space is at least this wide
NARROW = 0.6  # digit heights: a gap below this is a space only where it breaks an even pitch, as in print
BROKEN_PITCH = 1.33  # times the longest pitch inside the line's numbers


class Gap(NamedTuple):
    """Between two neighbouring digits."""

    places: range  # of the marks from the first digit up to the second
    width: float
    pitch: float  # from centre to centre
    height: float  # of the first digit


def numbers_among(marks: list[Mark], parted: bool) -> list[list[Mark]]:
    numbers: list[list[Mark]] = [[]]
    joined = {place for gap in merely_wide(marks) for place in gap.places}
    for place, mark in enumerate(marks):
        numbers[-1].append(mark)
        if parted and mark.symbol == " " and place not in joined:
            numbers.append([])
    return numbers


def merely_wide(marks: list[Mark]) -> list[Gap]:
    """The gaps that hardly differ from those inside the line's numbers."""
    gaps = gaps_among(marks)
    inner = [gap for gap in gaps if all(marks[place].symbol != " " for place in gap.places)]
    if not inner:
        return []
    height = statistics.median(gap.height for gap in gaps)
    widest = min(CLEAR_GAP * statistics.median(gap.width for gap in inner), ALWAYS_CLEAR * height)
    longest = BROKEN_PITCH * max(gap.pitch for gap in inner)
    return [
        gap for gap in gaps if gap.width < widest or (gap.width < NARROW * height and gap.pitch < longest)
    ]


def gaps_among(marks: list[Mark]) -> list[Gap]:
    gaps = []
    written = [(place, mark.symbol, mark.segment) for place, mark in enumerate(marks) if mark.segment]
    for (start, one, ink), (end, other, next_ink) in pairwise(written):
        (left, top, right, foot), (next_left, _, next_right, next_foot) = ink.edges, next_ink.edges
        level = abs(foot - next_foot) < LEVEL * (foot - top)
        # The edges of a digit that was cut from its neighbour say nothing of a space beside it.
        measurable = (ink.whole and next_ink.whole) or end == start + 1
        if one.isdigit() and other.isdigit() and level and measurable:
            pitch = (next_left + next_right - left - right) / 2
            gaps.append(Gap(range(start, end), next_left - right, pitch, foot - top))
    return gaps
