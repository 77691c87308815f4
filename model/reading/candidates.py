"""From the line network's columns to candidates: places that may hold a character, each with its chances."""

from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.symbols import ALPHABET, UNREAD
from inkdigit.network.ctc import BLANK

MIX = 0
FAINTEST = 0.02  # a column with less chance than this of any symbol is a blank
ALIKE = 0.35  # neighbouring columns show one character if their symbols' chances overlap by this much
DIP = 0.6  # of the weaker neighbour: a column this much nearer to a blank parts a repeat, as in 11
UNEXPECTED = 0.03  # how much less likely a mark is to be a symbol that the caller did not expect


class Candidates(NamedTuple):
    columns: Floats  # where each lies
    chances: Floats  # (candidates, ALPHABET): the blank's is the chance that nothing is there


def candidates_in(outputs: Floats) -> Candidates:
    """A character shows in one to three columns. Its chance is summed over all paths through them."""
    columns = np.flatnonzero(outputs[:, BLANK] < 1 - FAINTEST)
    if not len(columns):
        return Candidates(np.empty(0), np.empty((0, len(ALPHABET))))
    symbols = outputs[columns, 1:].astype(float)
    inked = symbols.sum(axis=1)
    shapes = np.sqrt(symbols / inked[:, None])
    parted = (np.diff(columns) > 1) | ((shapes[1:] * shapes[:-1]).sum(axis=1) < ALIKE)
    parted[1:] |= ~parted[:-1] & (inked[1:-1] < DIP * np.minimum(inked[:-2], inked[2:]))
    starts = np.flatnonzero(np.append(True, parted))
    nothing = np.multiply.reduceat(outputs[columns, BLANK], starts)
    mass = np.add.reduceat(inked, starts)
    nothing = MIX * nothing + (1 - MIX) * (1 - mass).clip(0)
    chances = np.add.reduceat(symbols, starts) * ((1 - nothing) / mass)[:, None]
    return Candidates(np.add.reduceat(inked * columns, starts) / mass, np.column_stack([nothing, chances]))


def expecting(chances: Floats, symbols: str) -> Floats:
    """A mark that could be either becomes the expected symbol. A clear other one becomes ?, and stays."""
    unexpected = np.array([symbol not in symbols + UNREAD + " " for symbol in ALPHABET])
    if not unexpected.any():
        return chances
    marks = np.array([bool(symbol.strip()) for symbol in ALPHABET])
    allowed = np.where(unexpected, 0, chances)
    allowed[:, ALPHABET.index(UNREAD)] += UNEXPECTED * chances[:, unexpected].sum(axis=1)
    allowed[:, marks] *= (chances @ marks / (allowed @ marks + 1e-30))[:, None]
    return allowed
