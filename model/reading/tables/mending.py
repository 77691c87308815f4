"""Mends the ridges that writing has broken. It hides a rule's crest, but only adds to its darkness."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Raster
from inkdigit.reading.tables.ridges import STRIP, Ridge, chains, crests, in_strips
from inkdigit.reading.tables.vetting import without_print

FARTHEST = 30  # strips for which a ridge is followed under writing
EARNED = 16  # strips: a piece this long is followed for its own length again, and a shorter one for less
STILL_DARK = 0.55  # of a ridge's darkness
WHITE_GAP = 0.1  # of its length, that a rule may fade out for
LONGEST_GAP = 24  # pixels, likewise
IN_LINE = 3  # pixels by which two pieces of one rule may miss each other
RISE = 30  # pixels that a sloping rule may climb while it is hidden
MOST = 1500  # ridges each way: the longest are kept, which bounds the work on any texture
BASE = 20  # crests at a ridge's end, which give its direction there


def find_ridges(darkness: Raster) -> list[Ridge]:
    strips = in_strips(darkness)
    pieces = without_print(darkness, chains(*crests(strips)))
    pieces = sorted(pieces, key=lambda piece: -len(piece.along))[:MOST]
    if not pieces:
        return []
    strips = cv2.blur(strips, (3, 3))
    starts, ends = End(pieces, strips, -1), End(pieces, strips, 1)
    following = successors(starts, ends, np.array([piece.length for piece in pieces]))
    trusted = [
        np.compress((piece.along >= start) & (piece.along <= end), (piece.along, piece.across), axis=1)
        for piece, start, end in zip(pieces, starts.x, ends.x, strict=True)
    ]
    ridges = []
    for first in sorted(set(range(len(pieces))) - set(following.values())):
        run = [first]
        while run[-1] in following:
            run.append(following[run[-1]])
        along, across = np.concatenate([trusted[index] for index in run], axis=1)
        (left, left_y), (right, right_y) = starts.tips[first], ends.tips[run[-1]]
        whole = np.arange(left, right + 1, STRIP)
        ridges.append(Ridge(whole, np.interp(whole, [left, *along, right], [left_y, *across, right_y])))
    return without_print(darkness, ridges)


class End:
    """The left ends of all pieces, or their right ends, and how far the darkness goes on from each."""

    def __init__(self, pieces: list[Ridge], strips: Raster, direction: int) -> None:
        counts = np.array([len(piece.along) for piece in pieces])
        along, across = np.concatenate([(piece.along, piece.across) for piece in pieces], axis=1)
        outermost = np.cumsum(counts) - (1 if direction > 0 else counts)
        # A ridge's last crests are often led astray by whatever broke it.
        skipped = np.minimum(counts // 4, 3)
        near = outermost - direction * skipped
        far = outermost - direction * np.minimum(counts - 1 - skipped, BASE)
        self.x, self.y = along[near], across[near]
        self.slope = (self.y - across[far]) / (self.x - along[far])
        spread = np.linspace(near, far, 5).astype(int)
        level = np.sort(sample(strips, along[spread], across[spread]), axis=0)[1]
        steps = direction * STRIP * np.arange(1, FARTHEST + 1)[:, None]
        dark = sample(strips, self.x + steps, self.y + self.slope * steps) > STILL_DARK * level
        reach = (
            direction
            * STRIP
            * np.clip(np.cumprod(dark, axis=0).sum(axis=0), skipped, counts * counts // EARNED)
        )
        self.tips = np.column_stack([self.x + reach, self.y + self.slope * reach])


def sample(strips: Raster, x: Floats, y: Floats) -> Floats:
    """0 outside the raster."""
    row, strip = y.round().astype(int), (x // STRIP).astype(int)
    inside = (row >= 0) & (row < len(strips)) & (strip >= 0) & (strip < strips.shape[1])
    values: Floats = strips[row * inside, strip * inside] * inside
    return values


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
