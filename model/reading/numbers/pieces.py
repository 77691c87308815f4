"""Takes a line apart into pieces, small enough that none spans two digits."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.ink.ink import bounds

# Lengths are in digit heights.
WIDE = 0.7  # a mark narrower than this is one digit at most
SLICE = 0.1
CLEAR = 0.06  # ink that is nearer than this to other ink is part of it
SLANTS = (0.0, 0.3)  # upright writing, and writing that leans to the right
MEASURES = np.array([(1, 0), (0, 1), *((1, slant) for slant in SLANTS)]).T  # x, y, and each slant's column


@dataclass(frozen=True)
class Piece:
    dots: Integers
    mark: int
    low: Floats  # x and y of its box's top left corner
    high: Floats
    starts: Floats  # its first and last column, for each of the slants
    ends: Floats


def piece(place: Floats, dots: Integers, mark: int) -> Piece:
    low, high = bounds(place.take(dots, axis=0) @ MEASURES)
    return Piece(dots, mark, low[:2], high[:2], low[2:], high[2:])


def left_to_right(pieces: list[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda each: each.low[0] + each.high[0])


def sliced(whole: list[Piece], place: Floats, slant: float) -> list[Piece]:
    """The wide pieces cut into strips that lean by `slant`; digits that touch part between two of them."""
    across = place[:, 0] + slant * (place[:, 1] - 0.5)
    pieces = []
    for each in whole:
        strips = ((across[each.dots] - across[each.dots].min()) / SLICE).astype(int)
        if each.high[0] - each.low[0] < WIDE:
            strips[:] = 0
        pieces += [piece(place, each.dots[strips == strip], each.mark) for strip in np.unique(strips)]
    return sorted(pieces, key=lambda each: across[each.dots].min() + across[each.dots].max())


def is_punctuation(candidate: Piece, others: list[Piece], place: Floats) -> bool:
    """A decimal mark or a minus sign: small, below the top, and standing clear of the digits."""
    width, height = candidate.high - candidate.low
    dash = width > 2 * height and width > 0.15
    if height > 0.45 or not (dash or width < 0.3):
        return False
    tall = [each for each in others if each.high[1] - each.low[1] > 0.5]
    if not tall:
        return False
    centre = (candidate.low + candidate.high) / 2
    beside = sorted(tall, key=lambda each: abs((each.low[0] + each.high[0]) / 2 - centre[0]))[:2]
    depth = (centre[1] - beside[0].low[1]) / (beside[0].high[1] - beside[0].low[1])
    own = place[candidate.dots[:: len(candidate.dots) // 16 + 1]]
    near = [
        each
        for each in others
        if each is not candidate
        and (each.low < candidate.high + CLEAR).all()
        and (each.high > candidate.low - CLEAR).all()
    ]
    touching = any(np.hypot(*(place[each.dots, None] - own).T).min() < CLEAR for each in near)
    # The foot of a 1 or the bar of a 7 may miss its stem, but it lies in the same columns.
    margin = -0.3 * width if dash else 0.1
    within = any(each.low[0] + margin < centre[0] < each.high[0] - margin for each in beside)
    return bool(depth > (0.3 if dash else 0.4) and not touching and not within)
