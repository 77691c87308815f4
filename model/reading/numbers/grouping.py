"""Joins neighbouring pieces into digits, in the way that the network is surest of."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.data.samples import NO_DIGIT
from inkdigit.reading.numbers.pieces import Piece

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
NEARLY = 0.5  # paths this close to the cheapest are judged along with it, as one batch

Judge = Callable[[list[Integers]], Floats]
"""The network's outputs for each set of dots."""
Run = tuple[int, int]
"""The start and end of some neighbouring pieces."""


class Shape(NamedTuple):
    tall: bool  # enough to be a digit
    cost: float


@dataclass(frozen=True)
class Group:
    pieces: list[Piece]
    outputs: Floats | None  # None where it is too small to be a digit
    cost: float

    @property
    def dots(self) -> Integers:
        return np.concatenate([piece.dots for piece in self.pieces])


def total_cost(groups: list[Group]) -> float:
    return sum(group.cost for group in groups)


def best_groups(pieces: list[Piece], judge: Judge, to_beat: float = math.inf) -> list[Group]:
    """The cheapest way to part the row of pieces into runs: a shortest path, found left to right."""
    runs = possible_runs(pieces)
    judged = judge_the_promising(runs, pieces, judge, to_beat)
    best: dict[int, tuple[float, list[Group]]] = {0: (0, [])}
    for (start, end), shape in runs.items():
        outputs = judged.get((start, end))
        cost = shape.cost + (DECLINE if outputs is None else doubt_in(outputs))
        total = best[start][0] + cost
        if end not in best or total < best[end][0]:
            best[end] = (total, [*best[start][1], Group(pieces[start:end], outputs, cost)])
    return best[len(pieces)][1]


def judge_the_promising(
    runs: dict[Run, Shape], pieces: list[Piece], judge: Judge, to_beat: float
) -> dict[Run, Floats]:
    """Judging is slow, so we hope the best of each run, and check only those that could then win."""
    costs = {run: shape.cost + (0 if shape.tall else DECLINE) for run, shape in runs.items()}
    judged: dict[Run, Floats] = {}
    while waiting := [run for run, shape in runs.items() if shape.tall and run not in judged]:
        totals = least_totals(costs)
        bar = min(min(totals.values()) + NEARLY, to_beat)
        if not (promising := [run for run in waiting if totals[run] < bar]):
            break
        sets = [np.concatenate([piece.dots for piece in pieces[start:end]]) for start, end in promising]
        for run, outputs in zip(promising, judge(sets), strict=True):
            judged[run] = outputs
            costs[run] += doubt_in(outputs)
    return judged


def least_totals(costs: dict[Run, float]) -> dict[Run, float]:
    """The cost of the cheapest path through each run."""
    before, after = {0: 0.0}, {max(costs)[1]: 0.0}
    for (start, end), cost in costs.items():
        before[end] = min(before.get(end, math.inf), before[start] + cost)
    for (start, end), cost in reversed(costs.items()):
        after[start] = min(after.get(start, math.inf), cost + after[end])
    return {(start, end): before[start] + cost + after[end] for (start, end), cost in costs.items()}


def doubt_in(outputs: Floats) -> float:
    """A letter is left whole: cut apart, an M would read as 11."""
    sign = outputs[NO_DIGIT : NO_DIGIT + 1].sum()
    return min(-math.log(outputs[:10].max() + 1e-9), SIGN - math.log(sign + 1e-9), DECLINE)


def possible_runs(pieces: list[Piece]) -> dict[Run, Shape]:
    """The runs that could hold one digit, from left to right."""
    boxes = [(*piece.low.tolist(), *piece.high.tolist()) for piece in pieces]
    runs = {}
    for start in range(len(pieces)):
        left, top, right, bottom = boxes[start]
        cost = parting_cost(pieces, start)
        for end in range(start + 1, min(start + MOST_PIECES, len(pieces)) + 1):
            box = boxes[end - 1]
            cost += GAP * max(0, box[0] - right - 0.05)
            left, top = min(left, box[0]), min(top, box[1])
            right, bottom = max(right, box[2]), max(bottom, box[3])
            if right - left > WIDEST and end > start + 1:
                break
            height = bottom - top
            odd_shape = 6 * max(0, 0.7 - height) + 3 * max(0, right - left - 1.1 * max(height, 1))
            runs[start, end] = Shape(height >= SHORTEST, cost + odd_shape)
    return runs


def parting_cost(pieces: list[Piece], at: int) -> float:
    """Neighbouring digits share few columns and touch in few places; the parts of one sign share many."""
    before, after = pieces[max(0, at - 4) : at], pieces[at : at + 4]
    if not before:
        return 0.0
    if {piece.mark for piece in before} & {piece.mark for piece in after}:
        crossed = min(before[-1].high[1], after[0].high[1]) - max(before[-1].low[1], after[0].low[1])
        return float(CUT + CROSSING * max(0, crossed - 0.3))
    ends, starts = [piece.ends for piece in before], [piece.starts for piece in after]
    shared = np.max(ends, axis=0) - np.min(starts, axis=0)
    return float(OVERLAP * max(0, shared.min() - 0.1))
