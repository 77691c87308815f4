"""Joins neighbouring pieces into digits, in the way that the network is surest of."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Integers
from model.data.samples import NO_DIGIT
from model.numbers.pieces import Piece

# Lengths are in digit heights, and costs in the units of −log(confidence).
WIDEST = 1.7
SHORTEST = 0.42
MOST_PIECES = 24
CUT = 0.9  # for parting a stroke or blot
OVERLAP = 12.0  # for parting pieces that share columns, by how much they share
GAP = 10.0  # for joining across empty columns, by their width
CROSSING = 1.0  # more, by the height of the ink that the cut runs through
SIGN = 0.5  # for calling the ink a letter or sign
DECLINE = 5.0  # for giving up on it

Judge = Callable[[list[Integers]], Floats]
"""The network's outputs for each set of dots."""


@dataclass(frozen=True)
class Group:
    pieces: list[Piece]
    outputs: Floats | None  # None where it is too small to be a digit
    cost: float

    @property
    def dots(self) -> Integers:
        return np.concatenate([piece.dots for piece in self.pieces])


def best_groups(pieces: list[Piece], judge: Judge) -> list[Group]:
    """The cheapest way to part the row of pieces into runs: a shortest path, found left to right."""
    runs = possible_runs(pieces)
    tall = [run for run, (height, _) in runs.items() if height >= SHORTEST]
    sets = [np.concatenate([piece.dots for piece in pieces[start:end]]) for start, end in tall]
    judged = dict(zip(tall, judge(sets), strict=True)) if tall else {}
    best: dict[int, tuple[float, list[Group]]] = {0: (0, [])}
    for (start, end), (_, shape_cost) in runs.items():
        outputs = judged.get((start, end))
        doubt = DECLINE if outputs is None else doubt_in(outputs)
        total = best[start][0] + doubt + shape_cost
        if end not in best or total < best[end][0]:
            best[end] = (total, [*best[start][1], Group(pieces[start:end], outputs, doubt + shape_cost)])
    return best[len(pieces)][1]


def doubt_in(outputs: Floats) -> float:
    """A letter is left whole: cut apart, an M would read as 11."""
    sign = outputs[NO_DIGIT : NO_DIGIT + 1].sum()
    return min(-math.log(outputs[:10].max() + 1e-9), SIGN - math.log(sign + 1e-9), DECLINE)


def possible_runs(pieces: list[Piece]) -> dict[tuple[int, int], tuple[float, float]]:
    """For each start and end that could hold one digit: its height, and what its shape costs."""
    boxes = [(*piece.low.tolist(), *piece.high.tolist()) for piece in pieces]
    runs = {}
    for start in range(len(pieces)):
        left, top, right, bottom = boxes[start]
        cost = parting_cost(pieces, start)
        for end in range(start + 1, min(start + MOST_PIECES, len(pieces)) + 1):
            box = boxes[end - 1]
            cost += GAP * max(0, box[0] - right - 0.05)
            left, top, right, bottom = (
                min(left, box[0]),
                min(top, box[1]),
                max(right, box[2]),
                max(bottom, box[3]),
            )
            if right - left > WIDEST and end > start + 1:
                break
            height = bottom - top
            odd_shape = 6 * max(0, 0.7 - height) + 3 * max(0, right - left - 1.1 * max(height, 1))
            runs[start, end] = (height, cost + odd_shape)
    return runs


def parting_cost(pieces: list[Piece], at: int) -> float:
    """Neighbouring digits share few columns and touch in few places; the parts of one sign share many."""
    before, after = pieces[max(0, at - 4) : at], pieces[at : at + 4]
    if not before:
        return 0.0
    if {piece.mark for piece in before} & {piece.mark for piece in after}:
        return CUT + CROSSING * max(
            0, min(before[-1].high[1], after[0].high[1]) - max(before[-1].low[1], after[0].low[1]) - 0.3
        )
    shared = np.max([piece.ends for piece in before], axis=0) - np.min(
        [piece.starts for piece in after], axis=0
    )
    return float(OVERLAP * max(0, shared.min() - 0.1))
