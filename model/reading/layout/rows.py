"""Gathers level marks into rows. Distances are in character heights, unless they say otherwise."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.reading.layout.marks import Marks, nearest

ALIKE = 0.55  # the least ratio of the heights of two neighbours in a chain
IN_STEP = 0.4  # how far their middles may differ
REACH = 3  # the widest gap in a chain, and between a sign and its row
DOT_REACH = 1.3  # the widest gap between a point and its row
FAR_APART = 2.5  # a gap at which a row is cut in parts, each to be read at its own scale and level
HANG = 0.22  # how far below the middle of its row a small mark is expected
STIFFNESS = 20  # square heights that are added to the spread of a chain, so that a short one counts as level
DASH = 0.35, 1.4  # how wide a dash is, that is neither a speck nor a rule
SMALL = 0.3  # a lone mark that is lower than this is no character


@dataclass(frozen=True)
class Chain:
    """Marks of about one size that follow each other, from left to right."""

    members: Integers
    levels: Floats  # the chain's middle at each of them
    height: float
    slope: float
    doubtful: bool


def rows_of(marks: Marks) -> list[list[Integers]]:
    """From top to bottom, each row as its parts from left to right. Specks and rules are in none."""
    row, bands = np.full(len(marks), -1), np.zeros((3, len(marks)))
    level, height, slope = bands  # of the chain that each mark is in, once others may join its row through it
    count = 0
    for chain in sorted(chains_of(marks), key=lambda c: (c.doubtful, -len(c.members) * c.height**2)):
        if is_rule(chain, marks):
            continue
        hosts = np.flatnonzero(height)
        host = host_of(chain, marks, hosts, bands[:, hosts]) if count else None
        if host is None and not stands_alone(chain, marks):
            continue
        row[chain.members] = count if host is None else row[host]
        count += host is None
        if host is None or chain.height > ALIKE * height[host]:
            level[chain.members], height[chain.members] = chain.levels, chain.height
            slope[chain.members] = chain.slope
    rows = [np.flatnonzero(row == number) for number in range(count)]
    rows.sort(key=lambda members: np.average(level[members], weights=height[members]))
    return [parts_of(members, marks, height) for members in rows] or signs_alone(marks)


def signs_alone(marks: Marks) -> list[list[Integers]]:
    """Where no character gives a scale, a dash or two are still writing."""
    dashes = np.flatnonzero(~marks.dots & ~marks.doubtful)
    return [[dashes]] if 0 < len(dashes) <= 2 else []


def chains_of(marks: Marks) -> list[Chain]:
    """Each mark is linked to the nearest one on its right that is like it."""
    x, y = marks.centre.T
    height = np.maximum(marks.height, 0.5 * np.minimum(marks.width, marks.typical))  # a dash has a size too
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
    return [chain_of(members, marks, np.sort(height[members])[len(members) // 2]) for members in groups]


def chain_of(members: Integers, marks: Marks, height: float) -> Chain:
    x, y = marks.centre[members].T
    padded = np.concatenate([y[:1], y, y[-1:]])
    x = x - x.sum() / len(x)
    slope = x @ y / (x @ x + STIFFNESS * height**2)
    return Chain(
        members, (padded[:-2] + y + padded[2:]) / 3, height, slope, bool(marks.doubtful[members].all())
    )


def is_rule(chain: Chain, marks: Marks) -> bool:
    """An underline, or a dotted line."""
    members = chain.members
    if marks.flat[members].all() and marks.width[members].max() > 3 * marks.typical:
        return True
    tiny = marks.dots[members] | (marks.flat[members] & (marks.width[members] < SMALL * marks.typical))
    return len(members) > 4 and tiny.mean() > 0.7


def host_of(chain: Chain, marks: Marks, hosts: Integers, bands: Floats) -> int | None:
    """The mark through which the chain joins a row, if it lies in one."""
    members, (levels, heights, slopes) = chain.members, bands
    left, right = marks.low[members[0], 0], marks.high[members[-1], 0]
    before, after = marks.low[hosts, 0] - right, left - marks.high[hosts, 0]
    gaps = np.maximum(before, after).clip(0) / heights
    x, own_x = marks.centre[hosts, 0], marks.centre[members, 0]
    run = x.clip(own_x[0], own_x[-1]) - x
    below = np.interp(x, own_x, chain.levels) - levels - run * (slopes + chain.slope) / 2
    below /= np.maximum(heights, chain.height)
    costs = np.abs(below)
    if len(members) < 3:
        # Points and commas hang below their row, so between two rows they are the upper one's.
        small = chain.height < 0.8 * heights
        costs = np.where(
            small, np.abs(below - HANG * ~marks.flat[members[0]]) + 0.3 * np.minimum(gaps, 2), np.abs(below)
        )
    best = int(np.argmin(costs + 0.1 * np.minimum(gaps, 10)))
    host, share = int(hosts[best]), chain.height / heights[best]
    enclosed = marks.low[host, 0] < left and right < marks.high[host, 0] and len(members) >= 3
    if (chain.doubtful and share > 1.6) or (enclosed and share < 0.4):
        return None  # the larger of the two is no character, but a stain or a drawing
    highest, lowest = room_for(chain, marks, share, gaps[best])
    return host if highest < below[best] < lowest or is_bar_of_five(chain, marks, host) else None


def room_for(chain: Chain, marks: Marks, share: float, gap: float) -> tuple[float, float]:
    """How far from a row's middle its own may be, at this share of the row's height and this gap."""
    members, touching, nowhere = chain.members, 0.5 + share / 2, (0, 0)
    if len(members) < 3:
        if marks.dots[members].all():
            return (-0.7, 0.95) if gap < DOT_REACH else nowhere
        if marks.flat[members].all():  # a sign, or the bar of a 5
            return (-1, 1) if gap < REACH else nowhere if chain.doubtful else (-0.8, 0.8)
        if share < 0.8 and gap < DOT_REACH:  # a comma need only come near the row
            return -touching, touching + 0.35
    if share < SMALL:
        return (-0.5, 0.5) if gap < REACH or stands_alone(chain, marks) else nowhere
    return (-touching, touching) if share < 0.65 else (-0.62, 0.62)


def is_bar_of_five(chain: Chain, marks: Marks, body: int) -> bool:
    """A quick hand leaves the bar afloat, and may bend it."""
    bar, height = chain.members[0], marks.height[body]
    lying = marks.width[bar] > 1.3 * marks.height[bar] and marks.height[bar] < 0.6 * height
    beside = max(marks.low[bar, 0] - marks.high[body, 0], marks.low[body, 0] - marks.high[bar, 0])
    above = marks.low[body, 1] - marks.high[bar, 1]
    return len(chain.members) == 1 and lying and max(beside, abs(above)) < 0.3 * height


def stands_alone(chain: Chain, marks: Marks) -> bool:
    """Whether it is writing even with no row to belong to."""
    members = chain.members
    shaped = np.count_nonzero(~marks.dots[members] & ~marks.flat[members])
    if shaped:
        return bool(shaped >= 3 or chain.height > SMALL * marks.typical)
    dashes = marks.flat[members] & (marks.width[members] > DASH[0] * marks.typical)
    return bool(dashes.any()) and np.median(marks.width[members]) < DASH[1] * marks.typical


def parts_of(members: Integers, marks: Marks, heights: Floats) -> list[Integers]:
    """`heights` is 0 for signs and dots, which stay with their neighbours since they give no scale."""
    members = members[np.argsort(marks.low[members, 0])]
    gaps = marks.low[members[1:], 0] - np.maximum.accumulate(marks.high[members[:-1], 0])
    before, after = heights[members[:-1]], heights[members[1:]]
    cuts = (gaps > FAR_APART * np.minimum(before, after)) & (before > 0)
    cuts &= after > 0
    return np.split(members, np.flatnonzero(cuts | (gaps > 2 * REACH * heights[members].max())) + 1)
