"""Connectionist temporal classification (Graves and others, 2006): a loss for texts without positions.

In each column the network puts out one symbol, or a blank. A *path* through the columns spells a text once
repeats are merged and blanks are dropped: both `11_1_7` and `_1_177` spell 117. The chance of a text is the
sum over all its paths, and E is minus its logarithm.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.network.losses import Loss

BLANK = 0
SLACK = 1.2  # columns that a symbol may lie from its known place, before its paths count for less
FLOOR = 1e-12  # keeps a path open where the network or the places rule it out


class Transcript(NamedTuple):
    """The target for one line."""

    symbols: Integers  # as output neurons
    places: Floats | None = None  # the column of each, if known; the network then learns to point at them
    unwritten: tuple[int, ...] = ()  # symbols that the line may hold, though its label leaves them out
    also: tuple[tuple[int, int], ...] = ()  # a symbol of the label, and another that it may stand for


class Ctc(Loss):
    """For softmax outputs, with a row for each column of each line."""

    cancels_derivative = True

    def __call__(self, outputs: Floats, targets: Sequence[Transcript]) -> tuple[float, Floats]:
        chances = outputs.reshape(len(targets), -1, outputs.shape[1]).astype(float) + FLOOR
        spells, weights, may_skip, ends = lattice(targets, *chances.shape[1:])
        # From here on, arrays are (lines, columns, states).
        emitted = chances @ spells.swapaxes(1, 2)
        starts = np.zeros_like(ends)
        starts[:, :2] = 1
        before, total = paths_up_to(emitted * weights, starts, may_skip)
        # The paths after a column are those up to it, with the line and its text both reversed.
        skips_back = np.roll(may_skip, -2, axis=1)[:, ::-1]
        after, _ = paths_up_to((emitted * weights)[:, ::-1, ::-1], ends[:, ::-1], skips_back)
        through = before * weights * emitted * after[:, ::-1, ::-1]
        fits = through[:, -1].sum(axis=1) > 0  # a text that is too long for its line has no path
        total += np.log(through[:, -1].sum(axis=1) + ~fits)
        through /= through.sum(axis=2, keepdims=True) + 1e-300
        # As with cross-entropy, δ = t − x. Here t is the share of the paths that put out each symbol.
        deltas = ((through / emitted) @ spells - 1) * chances * fits[:, None, None]
        return -float(total[fits].sum()), deltas.reshape(outputs.shape).astype(outputs.dtype)


def lattice(targets: Sequence[Transcript], columns: int, outputs: int) -> tuple[Floats, ...]:
    """A path's states are the text's symbols, with a blank before and after each: _1_1_7_.

    Returns the outputs that each state spells, what each state counts in each column, the states that can
    be reached by skipping a blank, and those that a path can end in.
    """
    states = 2 * max(len(target.symbols) for target in targets) + 1
    spells = np.zeros((len(targets), states, outputs))
    weights = np.zeros((len(targets), columns, states))
    may_skip, ends = np.zeros((2, len(targets), states))
    for line, (symbols, places, unwritten, also) in enumerate(targets):
        last = 2 * len(symbols)
        spells[line, :, BLANK] = 1
        spells[line, : last + 1 : 2, list(unwritten)] = 1
        spells[line, 1:last:2] = np.eye(outputs)[symbols]
        for symbol, other in also:
            spells[line, 1:last:2, other] += symbols == symbol
        weights[line, :, : last + 1] = 1
        if places is not None:
            distances = (np.arange(columns)[:, None] - places) / SLACK
            weights[line, :, 1:last:2] = np.exp(-np.square(np.square(distances))) + FLOOR
        may_skip[line, 3:last:2] = symbols[1:] != symbols[:-1]  # a repeat needs its blank
        ends[line, max(last - 1, 0) : last + 1] = 1
    return spells, weights, may_skip, ends


def paths_up_to(emitted: Floats, starts: Floats, may_skip: Floats) -> tuple[Floats, Floats]:
    """The summed chance of the paths that arrive at each state in each column.

    Each column's are scaled up so that they cannot underflow; the second result is the logarithm to add back.
    """
    arriving, scales = np.empty(emitted.shape), np.zeros(len(emitted))
    arriving[:, 0] = starts
    for column in range(1, emitted.shape[1]):
        leaving = arriving[:, column - 1] * emitted[:, column - 1]
        total = leaving.sum(axis=1, keepdims=True)
        leaving /= total
        scales += np.log(total[:, 0])
        arriving[:, column] = leaving  # a path stays in its state,
        arriving[:, column, 1:] += leaving[:, :-1]  # moves to the next,
        arriving[:, column, 2:] += leaving[:, :-2] * may_skip[:, 2:]  # or skips a blank
    return arriving, scales
