"""Gathers level marks into rows. Distances are in character heights, unless they say otherwise."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.reading.layout.marks import Marks, nearest

ALIKE = 0.55  # the least ratio of the heights of two neighbours in a chain
IN_STEP = 0.4  # how far their middles may differ
REACH = 3  # the widest gap in a chain, and between a sign and its row
FAR_APART = 2.5  # a gap at which a row is cut in parts, each to be read at its own scale and level
HANG = 0.22  # how far below the middle of its row a small mark is expected
SMALL = 0.3  # a lone mark that is lower than this is no character


@dataclass(frozen=True)
class Chain:
    """Marks of about one size that follow each other, from left to right."""

    members: Integers
    levels: Floats  # the chain's middle at each of them
    height: float


def rows_of(marks: Marks) -> list[list[Integers]]:
    """From top to bottom, each row as its parts from left to right. Specks and rules are in none."""
    row, level, height = np.full(len(marks), -1), np.zeros(len(marks)), np.zeros(len(marks))
    count = 0
    for chain in sorted(chains_of(marks), key=lambda chain: -len(chain.members) * chain.height**2):
        if is_rule(chain, marks):
            continue
        hosts = np.flatnonzero(height)
        host = host_of(chain, marks, hosts, level[hosts], height[hosts]) if count else None
        if host is None and not stands_alone(chain, marks):
            continue
        row[chain.members] = count if host is None else row[host]
        count += host is None
        if host is None or chain.height > ALIKE * height[host]:  # then others may join the row through it
            level[chain.members], height[chain.members] = chain.levels, chain.height
    rows = [np.flatnonzero(row == number) for number in range(count)]
    rows.sort(key=lambda members: np.average(level[members], weights=height[members]))
    return [parts_of(members, marks, height) for members in rows]


def chains_of(marks: Marks) -> list[Chain]:
    """Each mark is linked to the nearest one on its right that is like it."""
    x, y = marks.centre.T
    height = np.maximum(marks.height, 0.35 * np.minimum(marks.width, marks.typical))  # a dash has a size too
    others = nearest(np.column_stack([x, 3 * y, 3 * height]))
    taller = np.maximum(height[others], height[:, None])
    linked = (
        (x[others] > x[:, None])
        & (np.minimum(height[others], height[:, None]) > ALIKE * taller)
        & (np.abs(y[others] - y[:, None]) < IN_STEP * taller)
        & (marks.low[others, 0] - marks.high[:, :1] < REACH * taller)
    )
    own = np.arange(len(marks))
    last = np.where(linked.any(axis=1), others[own, linked.argmax(axis=1)], own)
    for _ in range(len(marks).bit_length()):  # each round doubles how far along its chain a mark has looked
        last = last[last]
    order = np.lexsort((x, last))
    groups = np.split(order, np.flatnonzero(np.diff(last[order])) + 1)
    return [Chain(each, smoothed(y[each]), float(np.sort(height[each])[len(each) // 2])) for each in groups]


def smoothed(levels: Floats) -> Floats:
    padded = np.concatenate([levels[:1], levels, levels[-1:]])
    return (padded[:-2] + levels + padded[2:]) / 3


def is_rule(chain: Chain, marks: Marks) -> bool:
    """An underline, or a dotted line."""
    members = chain.members
    if marks.flat[members].all() and marks.width[members].max() > 3 * marks.typical:
        return True
    tiny = marks.dots[members] | (marks.flat[members] & (marks.width[members] < SMALL * marks.typical))
    return len(members) > 4 and tiny.mean() > 0.7


def host_of(chain: Chain, marks: Marks, hosts: Integers, levels: Floats, heights: Floats) -> int | None:
    """The mark through which the chain joins a row, if it lies in one."""
    members = chain.members
    left, right = marks.low[members[0], 0], marks.high[members[-1], 0]
    gap = np.maximum(marks.low[hosts, 0] - right, left - marks.high[hosts, 0]).clip(0) / heights
    below = np.interp(marks.centre[hosts, 0], marks.centre[members, 0], chain.levels) - levels
    below /= np.maximum(heights, chain.height)
    shares, few = chain.height / heights, len(members) < 3
    # Points and commas hang below their row, so between two rows they are the upper one's.
    below -= HANG * ((shares < 0.8) & few & (gap < 0.6) & ~marks.flat[members[0]])
    best = int(np.argmin(np.abs(below) + 0.1 * np.minimum(gap, 10)))
    share = shares[best]
    if few and marks.dots[members].all():
        fits = -0.8 < below[best] < 0.7 and gap[best] < 1.2
    elif few and marks.flat[members].all():  # a sign, or the bar of a 5
        fits = abs(below[best]) < 1 and gap[best] < REACH
    elif share < SMALL:
        fits = abs(below[best]) < (0.9 if few else 0.5) and (gap[best] < 1.2 or stands_alone(chain, marks))
    else:  # a comma or raised cents need only touch the row
        fits = abs(below[best]) < (0.5 + share / 2 if share < (0.8 if few else 0.65) else 0.62)
    return int(hosts[best]) if fits else None


def stands_alone(chain: Chain, marks: Marks) -> bool:
    """Whether it is writing even with no row to belong to."""
    members = chain.members
    shaped = np.count_nonzero(~marks.dots[members] & ~marks.flat[members])
    if shaped:
        return shaped >= 3 or chain.height > SMALL * marks.typical
    dashes = marks.flat[members] & (np.abs(np.log(marks.width[members] / marks.typical)) < 0.7)
    return np.count_nonzero(dashes) >= 3


def parts_of(members: Integers, marks: Marks, heights: Floats) -> list[Integers]:
    """`heights` is 0 for signs and dots, which stay with their neighbours since they give no scale."""
    members = members[np.argsort(marks.low[members, 0])]
    gaps = marks.low[members[1:], 0] - np.maximum.accumulate(marks.high[members[:-1], 0])
    before, after = heights[members[:-1]], heights[members[1:]]
    cuts = (gaps > FAR_APART * np.minimum(before, after)) & (before > 0)
    cuts &= after > 0
    return np.split(members, np.flatnonzero(cuts | (gaps > REACH * heights[members].max())) + 1)
