"""Parts a line into numbers. The line network sees only the nearest gaps, so their ink has a say too."""

import math
import statistics
from itertools import pairwise
from typing import NamedTuple

from inkdigit.common.cells import SURE
from inkdigit.ink.region import box_around
from inkdigit.ink.symbols import ALPHABET
from inkdigit.reading.decoding import SPACE, Passage
from inkdigit.recognition.n_best import Hypothesis

ALWAYS_CLEAR = 0.88  # digit heights: in a line with spaces, a gap this wide is one
NARROW = 0.5  # and one below this is a space only as print has it, which the network knows best
CLEAR_GAP = 1.4  # times the usual gap inside the line's numbers: a space is at least this wide
RAISED = 0.3  # of a digit's height: how far the feet of cents stand above it


class Gap(NamedTuple):
    """Between two neighbouring digits."""

    before: int  # their places in the passage
    after: int
    width: float  # in digit heights
    raised: bool


def numbers_in(line: Passage) -> list[tuple[Passage, bool]]:
    """Each with whether it is settled where it starts and ends."""
    best = line.paths[0]
    spaces, gaps = {at for at, output in enumerate(best.path) if output == SPACE}, gaps_in(line, best)
    inner = [gap.width for gap in gaps if spaces.isdisjoint(range(gap.before, gap.after))]
    widest = min(CLEAR_GAP * statistics.median(inner or [0]), ALWAYS_CLEAR)
    spaced = [gap.width for gap in gaps if not spaces.isdisjoint(range(gap.before, gap.after))]
    chances, starts = line.chances.copy(), set()
    for gap in gaps:
        if gap.raised or gap.width > max(ALWAYS_CLEAR, min(spaced or [math.inf]) / CLEAR_GAP):
            starts.add(gap.after)
        elif NARROW < gap.width < widest:
            between = slice(gap.before + 1, gap.after)
            chances[between, 0] += chances[between, SPACE]
            chances[between, SPACE] = 0
            spaces -= set(range(gap.before, gap.after))
    edges = sorted({0, len(chances), *starts, *spaces, *(at + 1 for at in spaces)})
    unsure = {
        at
        for gap in gaps
        if gap.after not in starts and 0.5 < chances[gap.before : gap.after, SPACE].sum() < SURE
        for at in (gap.before, gap.after)
    }
    return [
        (Passage(line.marks[start:end], chances[start:end]), unsure.isdisjoint(range(start, end)))
        for start, end in pairwise(edges)
    ]


def gaps_in(line: Passage, best: Hypothesis) -> list[Gap]:
    written = [(at, ALPHABET[output]) for at, output in enumerate(best.path) if ALPHABET[output].strip()]
    boxes = {
        at: box_around(own.inks[place].corners / own.region.heading)
        for at, (own, place) in enumerate(line.marks)
        if place in own.inks
    }
    gaps = []
    for (at, one), (following, other) in pairwise(written):
        if (one + other).isdecimal() and at in boxes and following in boxes:
            (left, top, width, height), (next_left, next_top, _, next_height) = boxes[at], boxes[following]
            raised = next_top + next_height < top + (1 - RAISED) * height
            gap = (next_left - left - width) / line.marks[at].line.region.height
            gaps.append(Gap(at, following, gap, raised and next_top < top - 0.03 * height))
    return gaps
