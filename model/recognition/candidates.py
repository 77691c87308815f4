"""From the line network's columns to candidates: places that may hold a character, each with its chances."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.symbols import ALPHABET
from inkdigit.network.ctc import BLANK

FAINTEST = 0.02  # a column with less chance than this of any symbol is a blank
ALIKE = 0.4  # neighbouring columns show one character if their symbols' chances overlap by this much
DIP = 0.6  # of the weaker neighbour: a column this much nearer to a blank parts a repeat, as in 11
UNEXPECTED = 0.03  # how much less likely a mark is to be a symbol that the caller did not expect
NO_MARK = [BLANK, ALPHABET.index(" ")]


class Candidates(NamedTuple):
    columns: Floats  # where each lies
    chances: Floats  # (candidates, ALPHABET): the blank's is the chance that nothing is there


def candidates_of(lines: Iterable[Floats]) -> list[Candidates]:
    """From each line's outputs. They are worked on end to end, which is quicker, with a blank after each."""
    lines, blank = list(lines), np.eye(1, len(ALPHABET), BLANK, np.float32)
    columns, chances = candidates_in(
        np.concatenate([blank, *(each for line in lines for each in (line, blank))])
    )
    starts = list(accumulate((len(line) + 1 for line in lines), initial=1))
    firsts = np.searchsorted(columns, np.subtract(starts, 0.5)).tolist()
    return [
        Candidates(columns[first:end] - start, chances[first:end])
        for start, (first, end) in zip(starts, pairwise(firsts), strict=False)
    ]


def candidates_in(outputs: Floats) -> Candidates:
    """A character shows in one to three columns. The paths that put it in each of them add up."""
    columns = np.flatnonzero(outputs[:, BLANK] < 1 - FAINTEST)
    if not len(columns):
        return Candidates(np.empty(0), np.empty((0, len(ALPHABET))))
    symbols = outputs[columns, 1:].astype(float)
    inked = symbols.sum(axis=1)
    shapes = np.sqrt(symbols / inked[:, None])
    parted = (np.diff(columns) > 1) | ((shapes[1:] * shapes[:-1]).sum(axis=1) < ALIKE)
    parted[1:] |= ~parted[:-1] & (inked[1:-1] < DIP * np.minimum(inked[:-2], inked[2:]))
    starts = np.flatnonzero(np.append(True, parted))
    mass = np.add.reduceat(inked, starts)
    there = np.minimum(mass, 1)
    chances = np.add.reduceat(symbols, starts) * (there / mass)[:, None]
    return Candidates(np.add.reduceat(inked * columns, starts) / mass, np.column_stack([1 - there, chances]))


def expecting(chances: Floats, symbols: str) -> Floats:
    """Favours the expected symbols. The chance that there is a mark at all stays, so that none is dropped."""
    marks = np.array([bool(symbol.strip()) for symbol in ALPHABET])
    favoured: Floats = chances * np.where(
        marks & [symbol not in symbols for symbol in ALPHABET], UNEXPECTED, 1
    )
    favoured[:, marks] *= (chances @ marks / (favoured @ marks + 1e-30))[:, None]
    return favoured
