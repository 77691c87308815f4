"""Marks that are larger than a character: a ring around a number, or digits of two rows that touch."""

import numpy as np

from inkdigit.common.arrays import Mask
from inkdigit.reading.layout.chains import REACH
from inkdigit.reading.layout.marks import Marks

LARGEST = 200  # marks: only this many are examined, which bounds the work
ROOMY = 1.25  # times the lowest mark's height: a lower one goes around nothing
NARROWEST_RING = 0.6  # of its height
CONTENTS = 0.3  # of its height: the least that the heights of the marks in a ring add up to
HOLLOW = 0.3  # of its width and height: how far it keeps from its middle
NEIGHBOUR = 0.25, 0.62  # of the height of two touching digits: that of a single one beside them
TIGHTEST = 0.9  # typical heights: the least distance between two rows
TWO_ROWS = (1.6, 3.4)  # typical heights: how tall two touching digits are


def untangled(marks: Marks) -> Marks:
    """Without rings and frames, and with what joins two rows cut in two."""
    shaped = ~marks.dots & ~marks.flat
    if not shaped.any():
        return marks
    tall = np.flatnonzero(marks.height > ROOMY * marks.height[shaped].min())
    dropped, cuts = [], {}
    wide = marks.width > NARROWEST_RING * marks.height
    for mark in tall[np.argsort(-marks.height[tall])][:LARGEST]:
        if wide[mark] and marks.height[mark] >= marks.typical and is_ring(mark, marks, shaped):
            dropped.append(mark)
        elif (level := between_rows(mark, marks, shaped)) is not None:
            cuts[mark] = level
    if not dropped and not cuts:
        return marks
    labels = marks.labels()
    kept = ~np.isin(labels, dropped)
    for mark, level in cuts.items():
        span = marks.span(mark)
        labels[span] += len(marks) * (marks.points[span, 1] > level)
    twice = np.tile(marks.dots, 2), np.tile(marks.doubtful, 2)
    return Marks.of(marks.points[kept], marks.origins[kept], labels[kept], *twice)


def is_ring(mark: int, marks: Marks, shaped: Mask) -> bool:
    """Whether it goes around characters, and keeps clear of the middle."""
    inside = (marks.low > marks.low[mark]) & (marks.high < marks.high[mark])
    inside = inside[:, 0] & inside[:, 1] & shaped & ~marks.doubtful
    if marks.height[inside].sum() < CONTENTS * marks.height[mark]:
        return False
    x, y = ((marks.points[marks.span(mark)] - marks.centre[mark]) / (marks.width[mark], marks.height[mark])).T
    octants = np.unique(np.floor(np.arctan2(y, x) * 4 / np.pi))
    return len(octants) >= 8 and np.hypot(x, y).min() > HOLLOW


def between_rows(mark: int, marks: Marks, shaped: Mask) -> float | None:
    """The level between two rows of neighbours, if the mark stands in both."""
    if not TWO_ROWS[0] < marks.height[mark] / marks.typical < TWO_ROWS[1]:
        return None
    gap = np.maximum(marks.low[:, 0] - marks.high[mark, 0], marks.low[mark, 0] - marks.high[:, 0])
    share, levels = marks.height / marks.height[mark], marks.centre[:, 1]
    beside = shaped & (gap < REACH * marks.typical) & (share > NEIGHBOUR[0]) & (share < NEIGHBOUR[1])
    beside &= (levels > marks.low[mark, 1]) & (levels < marks.high[mark, 1])
    upper = levels < marks.centre[mark, 1]
    if not (beside & upper).any() or not (beside & ~upper).any():
        return None
    top, bottom = np.median(levels[beside & upper]), np.median(levels[beside & ~upper])
    return float(top + bottom) / 2 if bottom - top > TIGHTEST * marks.typical else None
