"""Where the lines of writing are, and how they slope."""

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.ink.ink import bounds, rotation

SLOPES = np.radians(np.arange(-50, 51, 2.5))


def groups(labels: Integers) -> list[Integers]:
    """The indices that share each label, in the order of the labels."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


def slope_of(points: Floats, marks: list[Integers]) -> float:
    """The angle at which the writing is lowest; 0 unless that makes it a long and clearly lower line."""
    if len(marks) < 2:
        return 0.0
    sample = points[:: len(points) // 500 + 1]
    heights = np.ptp(sample @ [-np.sin(SLOPES), np.cos(SLOPES)], axis=0)
    angle = float(SLOPES[heights.argmin()])
    length, height = np.ptp(sample @ rotation(angle), axis=0)
    return angle if length > 1.6 * height and height < 0.8 * np.ptp(sample[:, 1]) else 0.0


def lines_of(levelled: Floats, marks: list[Integers]) -> list[list[Integers]]:
    """The marks of each line, top to bottom. A line ends where no mark reaches down to the next."""
    spans = [(levelled[mark, 1].min(), levelled[mark, 1].max()) for mark in marks]
    tallest = max(bottom - top for top, bottom in spans)
    lines: list[list[Integers]] = []
    floor, line_has_digit = -np.inf, False
    for (top, bottom), mark in sorted(zip(spans, marks, strict=True), key=lambda pair: pair[0][0]):
        if bottom - top > 0.45 * tallest:
            # The two rings of an 8 may not quite touch, so a line of one mark needs a clearer gap.
            if line_has_digit and top > floor + (0.05 if len(lines[-1]) > 1 else 0.15) * tallest:
                lines.append([])
            floor, line_has_digit = max(floor, bottom), True
        if not lines:
            lines.append([])
        lines[-1].append(mark)
    return lines


def digit_height(levelled: Floats, marks: list[Integers]) -> float:
    """The height of the line's digits: that of the ink in the columns of a typical mark."""
    low, high = np.stack([bounds(levelled.take(mark, axis=0)) for mark in marks], axis=1)
    overlap = (low[:, None, 0] <= high[:, 0]) & (high[:, None, 0] >= low[:, 0])
    tops, bottoms = np.where(overlap, low[:, 1], np.inf), np.where(overlap, high[:, 1], -np.inf)
    heights = bottoms.max(axis=1) - tops.min(axis=1)
    return float(np.median(np.repeat(heights, [len(mark) for mark in marks])))
