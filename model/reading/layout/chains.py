"""Links level marks to their neighbours. Distances are in character heights, unless they say otherwise."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask
from inkdigit.reading.layout.marks import THIN, Marks, nearest

ALIKE = 0.55  # the least ratio of the heights of two neighbours in a chain
IN_STEP = 0.4  # how far their middles may differ
REACH = 3  # the widest gap in a chain, and between a sign and its row
STIFFNESS = 20  # square heights that are added to the spread of a chain, so that a short one counts as level
RULE_GAP, RULE_STEP = 0.35, 0.1  # how far the pieces of a broken rule lie apart, along it and across it
RULE_DOT = 0.45  # the longest piece of a dotted rule
RULE_LENGTH, RULE_PIECES = 3, 5  # a rule has this length, or so many pieces


@dataclass(frozen=True)
class Chain:
    """Marks of about one size that follow each other, from left to right."""

    members: Integers
    levels: Floats  # the chain's middle at each of them
    height: float
    slope: float
    doubtful: bool

    @staticmethod
    def of(members: Integers, marks: Marks, heights: Floats) -> Chain:
        x, y = marks.centre[members].T
        height = np.sort(heights[members])[len(members) // 2]
        padded = np.concatenate([y[:1], y, y[-1:]])
        x = x - x.sum() / len(x)
        slope = x @ y / (x @ x + STIFFNESS * height**2)
        return Chain(
            members, (padded[:-2] + y + padded[2:]) / 3, height, slope, bool(marks.doubtful[members].all())
        )


def chains_of(marks: Marks) -> list[Chain]:
    """Each mark is linked to the nearest one on its right that is like it. Rules are left out."""
    written = np.flatnonzero(~in_rules(marks))
    if not len(written):
        return []
    heights = np.maximum(marks.height, 0.5 * np.minimum(marks.width, marks.typical))  # a dash has a size too
    (x, y), height = marks.centre[written].T, heights[written]
    others = nearest(np.column_stack([x, 3 * y, 3 * height]))
    taller = np.maximum(height[others], height[:, None])
    linked = (
        (x[others] > x[:, None])
        & (np.minimum(height[others], height[:, None]) > ALIKE * taller)
        & (np.abs(y[others] - y[:, None]) < IN_STEP * taller)
        & (marks.low[written[others], 0] - marks.high[written, :1] < REACH * taller)
    )
    last = ends(others, linked)
    order = np.lexsort((x, last))
    groups = np.split(written[order], np.flatnonzero(np.diff(last[order])) + 1)
    return [Chain.of(members, marks, heights) for members in groups]


def in_rules(marks: Marks) -> Mask:
    """Which marks are underlines, or the pieces of a dotted or broken line."""
    low = marks.height < THIN * marks.typical
    low &= marks.width >= marks.height - 1  # unlike small digits
    ruled, thin = np.zeros(len(marks), bool), np.flatnonzero(marks.dots | marks.flat | low)
    if len(thin):
        (x, y), left, right = marks.centre[thin].T, marks.low[thin, 0], marks.high[thin, 0]
        others = nearest(np.column_stack([x, 10 * y]))
        # A row of written dashes has gaps as well, but they are wide beside such long pieces.
        gap = np.where(marks.width[thin] < RULE_DOT * marks.typical, RULE_GAP, RULE_GAP / 3)
        near = left[others] - right[:, None] < gap[:, None] * marks.typical
        level = np.abs(y[others] - y[:, None]) < RULE_STEP * marks.typical + 1
        last = ends(others, (x[others] > x[:, None]) & near & level)
        long = np.bincount(last, marks.width[thin]) > RULE_LENGTH * marks.typical
        ruled[thin] = (long | (np.bincount(last) >= RULE_PIECES))[last]
    return ruled


def ends(others: Integers, linked: Mask) -> Integers:
    """Where each mark ends up, if it goes on and on to the first of its `others` that is `linked`."""
    own = np.arange(len(others))
    last: Integers = np.where(linked.any(axis=1), others[own, linked.argmax(axis=1)], own)
    for _ in range(len(others).bit_length()):  # each round doubles how far it has gone
        last = last[last]
    return last
