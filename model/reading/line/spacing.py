"""Parts a line's marks into numbers."""

import statistics
from itertools import pairwise

from inkdigit.reading.line.marks import Mark

# The line network sees only the nearest gaps, so it parts a widely spaced number here and there.
CLEAR_GAP = 1.5  # times the usual gap inside the line's numbers: a space is at least this wide
ALWAYS_CLEAR = 1.0  # digit heights: a gap this wide is a space whatever the others are
LEVEL = 0.3  # digit heights: the feet of two digits of one number differ by less


def numbers_among(marks: list[Mark], parted: bool) -> list[list[Mark]]:
    numbers: list[list[Mark]] = [[]]
    joined = merely_wide(marks)
    for index, mark in enumerate(marks):
        numbers[-1].append(mark)
        if parted and mark.symbol == " " and index not in joined:
            numbers.append([])
    return numbers


def merely_wide(marks: list[Mark]) -> set[int]:
    """The places between two digits whose gap is hardly wider than those inside the line's numbers."""
    written = [(index, mark, mark.segment.edges) for index, mark in enumerate(marks) if mark.segment]
    gaps, heights = {}, []
    for (start, one, (_, top, right, foot)), (end, other, (left, _, _, next_foot)) in pairwise(written):
        if one.symbol.isdigit() and other.symbol.isdigit() and abs(foot - next_foot) < LEVEL * (foot - top):
            gaps[range(start, end)] = left - right
            heights.append(foot - top)
    inner = [gap for places, gap in gaps.items() if all(marks[index].symbol != " " for index in places)]
    if not inner:
        return set()
    widest = min(CLEAR_GAP * statistics.median(inner), ALWAYS_CLEAR * statistics.median(heights))
    return {index for places, gap in gaps.items() if gap < widest for index in places}
