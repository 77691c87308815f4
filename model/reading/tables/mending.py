"""Mends the ridges that writing has broken. It hides a rule's crest, but only adds to its darkness."""

from collections.abc import Callable
from itertools import compress

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask, Raster
from inkdigit.reading.tables.ridges import STRIP, Pieces, Ridge, chains, crests, in_strips, sample
from inkdigit.reading.tables.vetting import is_print

FARTHEST = 30  # strips for which a ridge is followed under writing
EARNED = 16  # strips: a piece this long is followed for its own length again, and a shorter one for less
STILL_DARK = 0.55  # of a ridge's darkness
WHITE_GAP = 0.1  # of its length, that a rule may fade out for
LONGEST_GAP = 24  # pixels, likewise
IN_LINE = 3  # pixels by which two pieces of one rule may miss each other
RISE = 30  # pixels that a sloping rule may climb while it is hidden
CROWD = 150  # ridges: fewer are quick to vet one by one
MOST = 1500  # ridges each way: the longest are kept, which bounds the work on any texture
BASE = 20  # crests at a ridge's end, which give its direction there


def find_ridges(darkness: Raster, wanted: Callable[[Floats, Floats], Mask] | None = None) -> list[Ridge]:
    """`wanted` chooses among them by their left and right tips."""
    strips = in_strips(darkness)
    pieces = chains(*crests(strips))
    if crowded := len(pieces.counts) >= CROWD:
        pieces = pieces.only(~is_print(darkness, pieces))
        pieces = pieces.only(np.argsort(np.argsort(-pieces.counts)) < MOST)
    if not len(pieces.counts):
        return []
    strips = cv2.blur(strips, (3, 3))
    starts, ends = End(pieces, strips, -1), End(pieces, strips, 1)
    runs = runs_of(successors(starts, ends, STRIP * (pieces.counts - 1.0)), len(pieces.counts))
    if wanted:
        chosen = wanted(starts.tips[[run[0] for run in runs]], ends.tips[[run[-1] for run in runs]])
        runs = list(compress(runs, chosen))
    ridges = [joined(run, pieces, starts, ends) for run in runs]
    return list(compress(ridges, ~is_print(darkness, Pieces.of(ridges)))) if crowded and ridges else ridges


def runs_of(following: dict[int, int], count: int) -> list[list[int]]:
    runs = [[first] for first in sorted(set(range(count)) - set(following.values()))]
    for run in runs:
        while run[-1] in following:
            run.append(following[run[-1]])
    return runs


def joined(run: list[int], pieces: Pieces, starts: End, ends: End) -> Ridge:
    trusted = [slice(starts.crest[piece], ends.crest[piece] + 1) for piece in run]
    (left, left_y), (right, right_y) = starts.tips[run[0]].tolist(), ends.tips[run[-1]].tolist()
    along = np.concatenate([[left], *(pieces.along[crests] for crests in trusted), [right]])
    across = np.concatenate([[left_y], *(pieces.across[crests] for crests in trusted), [right_y]])
    whole = np.arange(left, right + 1, STRIP)
    return Ridge(whole, np.interp(whole, along, across))


class End:
    """The left ends of all pieces, or their right ends, and how far the darkness goes on from each."""

    def __init__(self, pieces: Pieces, strips: Raster, direction: int) -> None:
        along, across, counts = pieces
        outermost = pieces.starts + (counts - 1 if direction > 0 else 0)
        # A ridge's last crests are often led astray by whatever broke it.
        skipped = np.minimum(counts // 4, 3)
        near = outermost - direction * skipped
        far = outermost - direction * np.minimum(counts - 1 - skipped, BASE)
        self.crest, self.x, self.y = near, along[near], across[near]
        self.slope = (self.y - across[far]) / (self.x - along[far])
        spread = np.linspace(near, far, 5).astype(int)
        level = np.sort(sample(strips, along[spread] // STRIP, across[spread]), axis=0)[1]
        steps = direction * STRIP * np.arange(1, FARTHEST + 1)[:, None]
        dark = sample(strips, (self.x + steps) // STRIP, self.y + self.slope * steps) > STILL_DARK * level
        reach = (
            direction
            * STRIP
            * np.clip(np.cumprod(dark, axis=0).sum(axis=0), skipped, counts * counts // EARNED)
        )
        self.tips = np.column_stack([self.x + reach, self.y + self.slope * reach])


def near_pairs(first: Floats, second: Floats) -> tuple[Integers, Integers]:
    """The indices of all pairs of heights that differ by less than `RISE`."""
    order = np.argsort(second)
    low, high = np.searchsorted(second[order], [first - RISE, first + RISE])
    counts = high - low
    places = np.arange(counts.sum()) + np.repeat(high - np.cumsum(counts), counts)
    return np.repeat(np.arange(len(first)), counts), order[places]


def successors(starts: End, ends: End, lengths: Floats) -> dict[int, int]:
    """The next piece of each piece's rule, if any. Long pieces with short gaps choose first."""
    first, second = near_pairs(ends.y, starts.y)
    white = starts.tips[second, 0] - ends.tips[first, 0]
    allowed = np.minimum(WHITE_GAP * np.minimum(lengths[first], lengths[second]), LONGEST_GAP) + STRIP
    close = (starts.x[second] > ends.x[first]) & (white <= allowed)
    first, second = first[close], second[close]
    weights = lengths[first], lengths[second]
    slope = (weights[0] * ends.slope[first] + weights[1] * starts.slope[second]) / (weights[0] + weights[1])
    gap = starts.x[second] - ends.x[first]
    fits = np.abs(starts.y[second] - ends.y[first] - slope * gap) < IN_LINE + gap / 100
    order = np.argsort((gap / (weights[0] + weights[1]))[fits])
    following: dict[int, int] = {}
    taken = set()
    for one, other in zip(first[fits][order].tolist(), second[fits][order].tolist(), strict=True):
        if one not in following and other not in taken:
            following[one] = other
            taken.add(other)
    return following
