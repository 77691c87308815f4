"""A table's columns are parted by upright rules, and by gutters: valleys in how many numbers cover each x."""

from itertools import pairwise

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.segmentation.items import Item, numbers_among

FINE = 8  # samples to a digit's height
VALLEY = 0.35  # of the lower peak beside it
WORDS_COUNT = 0.3  # of a number, since headings run across gutters
SAMPLED = 40  # rows
NARROWEST = 0.9  # digit heights that an item covers, at least
RAGGED = 0.3  # digit heights at its ends that do not count, since a hand's columns wander


def gutters(items: list[Item]) -> list[float]:
    if not items:
        return []
    reaches = [max((item.right - item.left) / 2 - RAGGED, NARROWEST / 2) for item in items]
    spans = np.array([[item.x] for item in items]) + np.outer(reaches, [-1, 1])
    start = spans.min()
    firsts, lasts = ((spans - start) * FINE).astype(int).T
    counts = np.array([1 if item.is_number else WORDS_COUNT for item in items])
    size = lasts.max() + 1
    cover = (np.bincount(firsts, counts, size) - np.bincount(lasts, counts, size)).cumsum().round(6)
    found = [float(start + (place + 0.5) / FINE) for place in valleys(cover)]
    columns = [
        [each for each in numbers_among(items) if left <= each.x < right]
        for left, right in pairwise([-np.inf, *found, np.inf])
    ]
    widths = [usual_gap(*pair) for pair in pairwise(columns)]
    narrow = [
        bool(column) and np.median([each.right - each.left for each in column]) < 1.4 for column in columns
    ]
    # People leave a gap before a number's last digit too, but a far smaller one than between their columns.
    return [
        gutter
        for gutter, width, is_one_digit in zip(found, widths, narrow[1:], strict=True)
        if not (is_one_digit and width < min(NARROWEST, np.quantile(widths, 0.75) / 4))
    ]


def usual_gap(before: list[Item], after: list[Item]) -> float:
    """Between the numbers of two columns that face each other."""
    lefts, rights = (
        [(each.y, each.right) for each in before],
        [(each.y, each.left) for each in after[:SAMPLED]],
    )
    steps = np.reshape(rights, (-1, 1, 2)) - np.reshape(lefts, (-1, 2))
    gaps = np.where(np.abs(steps[..., 0]) < 0.7, steps[..., 1], np.inf).min(axis=1, initial=np.inf)
    return max(float(np.median(gaps[gaps < np.inf])), 0.1) if (gaps < np.inf).any() else NARROWEST + 1


def valleys(cover: Floats) -> list[float]:
    """The deepest parts the cover in two, and each side is searched in its turn."""
    found, sides = [], [(0, len(cover))]
    while sides:
        start, end = sides.pop()
        side = cover[start:end]
        peaks = np.minimum(np.maximum.accumulate(side), np.maximum.accumulate(side[::-1])[::-1])
        depths = np.where(peaks > 0, side / np.maximum(peaks, 1e-9), 1)
        if depths.min(initial=1) <= VALLEY:
            first = start + int(depths.argmin())
            last = first + int(np.argmax(cover[first:end] != cover[first]))
            found.append((first + last - 1) / 2)
            sides += [(start, first), (last, end)]
    return sorted(found)


def gutters_between(items: list[Item], rules: list[float]) -> list[float]:
    """Between two rules, a gutter counts only if many rows have a number on both sides of it."""
    found = []
    for left, right in pairwise(rules):
        inside = [item for item in items if left <= item.x < right]
        edges = [left, *gutters(inside), right]
        for before, gutter, after in zip(edges, edges[1:], edges[2:], strict=False):
            one, other = (
                np.array([item.y for item in numbers_among(inside) if start <= item.x < end])
                for start, end in ((before, gutter), (gutter, after))
            )
            beside = np.count_nonzero((np.abs(one[:, None] - other) < 0.7).any(axis=1))
            if beside >= max(3, max(len(one), len(other)) / 2):
                found.append(gutter)
    return found
