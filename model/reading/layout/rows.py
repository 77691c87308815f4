"""Gathers level marks into rows. Distances are in character heights, unless they say otherwise."""

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.reading.layout.chains import ALIKE, REACH, RULE_PIECES, Chain, chains_of
from inkdigit.reading.layout.marks import Marks

DOT_REACH = 1.3  # the widest gap between a point or a comma and its row
HANG = 0.22  # how far below the middle of its row such a mark is expected
SPECK = 0.2  # a smaller mark is no writing by itself
GAP_COST, SMALL_GAP_COST = 0.1, 0.3  # what a gap counts for against a difference in level, in choosing a row
FAR = 10  # a wider gap counts for no more
LYING = 1.3  # widths to a height, of a bar
FEW = 2  # marks: a chain of no more may be signs, or pieces of a character

# Shares of a row's height
SMALL = 0.3  # a lower mark must lie within the row
RAISED = 0.65  # lower characters need only touch their row, as cents do
COMMA = 0.8  # a lower mark may be a comma
AFLOAT = 0.25  # how far the bar of a 5 may be from its body
STAIN = 1.6  # a doubtful mark that is higher belongs to no row

# How far above and below the middle of its row a mark's middle may be
DOT_ROOM, BAR_ROOM, FAR_SIGN_ROOM = (-0.85, 0.95), (-1, 1), (-0.8, 0.8)
SMALL_ROOM, CHARACTER_ROOM, NO_ROOM = (-0.5, 0.5), (-0.62, 0.62), (0, 0)
COMMA_DROP = 0.35  # a comma may begin this far below its row


def rows_of(marks: Marks) -> list[Integers]:
    """Each row's marks, from top to bottom. The weightiest chains found rows, and the others join them."""
    row, bands = np.full(len(marks), -1), np.zeros((3, len(marks)))
    level, height, slope = bands  # of the chain that each mark is in, once others may join its row through it
    count = 0
    for chain in sorted(chains_of(marks), key=lambda c: (c.doubtful, -len(c.members) * c.height**2)):
        if len(chain.members) >= RULE_PIECES and marks.dots[chain.members].all():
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
    return rows or signs_alone(marks)


def signs_alone(marks: Marks) -> list[Integers]:
    """Where no character gives a scale, a dash or two are still writing."""
    dashes = np.flatnonzero(~marks.dots & ~marks.doubtful)
    return [dashes] if 0 < len(dashes) <= FEW else []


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
    # Points and commas hang below their row and close to a digit, so between two rows they go up.
    small = (chain.height < COMMA * heights) & (len(members) <= FEW)
    costs = np.abs(below - HANG * (small & ~marks.flat[members[0]])) + SMALL_GAP_COST * small * np.minimum(
        gaps, REACH
    )
    best = int(np.argmin(costs + GAP_COST * np.minimum(gaps, FAR)))
    host, share = int(hosts[best]), chain.height / heights[best]
    enclosed = marks.low[host, 0] < left and right < marks.high[host, 0] and len(members) > FEW
    if (chain.doubtful and share > STAIN) or (enclosed and share < ALIKE):
        return None  # the larger of the two is no character, but a stain or a drawing
    highest, lowest = room_for(chain, marks, share, gaps[best])
    return host if highest < below[best] < lowest or is_bar_of_five(chain, marks, host) else None


def room_for(chain: Chain, marks: Marks, share: float, gap: float) -> tuple[float, float]:
    """How far from a row's middle its own may be, at this share of the row's height and this gap."""
    members, touching = chain.members, 0.5 + share / 2
    near = gap < (DOT_REACH / 2 if chain.doubtful else DOT_REACH)
    if len(members) <= FEW:
        if marks.dots[members].all():
            return DOT_ROOM if near else NO_ROOM
        if marks.flat[members].all():
            return BAR_ROOM if gap < REACH else NO_ROOM if chain.doubtful else FAR_SIGN_ROOM
        if share < COMMA and near:
            return DOT_ROOM if share < SMALL else (-touching, touching + COMMA_DROP)
    if share < SMALL:
        return SMALL_ROOM if len(members) > FEW or (gap < REACH and not chain.doubtful) else NO_ROOM
    return (-touching, touching) if share < RAISED else CHARACTER_ROOM


def is_bar_of_five(chain: Chain, marks: Marks, body: int) -> bool:
    """A quick hand leaves the bar afloat, and may bend it."""
    bar, height = chain.members[0], marks.height[body]
    lying = marks.width[bar] > LYING * marks.height[bar] and marks.height[bar] < ALIKE * height
    beside = max(marks.low[bar, 0] - marks.high[body, 0], marks.low[body, 0] - marks.high[bar, 0])
    above = marks.low[body, 1] - marks.high[bar, 1]
    return len(chain.members) == 1 and lying and max(beside, abs(above)) < AFLOAT * height


def stands_alone(chain: Chain, marks: Marks) -> bool:
    """Whether it may be writing even with no row to belong to."""
    sizes = marks.size[chain.members][~marks.dots[chain.members]]
    return len(sizes) > FEW or bool((sizes > SPECK * marks.typical).any())
