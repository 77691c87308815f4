"""A beam search through a line's candidates for its likeliest texts, which a prior then weighs."""

import re
from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.symbols import ALPHABET, UNREAD

type Prior = Callable[[str], float]
"""How likely a text is beforehand, up to a constant factor."""

CLEAR = 0.93  # a prior never changes a character that has this chance
LEAST = 0.001  # of the likeliest text's chance: a text with less is not considered
BEAM = 16


class Hypothesis(NamedTuple):
    text: str
    chance: float
    path: tuple[int, ...]  # the output that it takes for each candidate


def paths_through(chances: Floats, beam_width: int = BEAM) -> list[Hypothesis]:
    """The likeliest first. Two paths may spell the same text."""
    best, tops = chances.argmax(axis=1).tolist(), chances.max(axis=1, initial=0)
    odds = chances / tops[:, None]
    places, symbols = np.nonzero(odds > LEAST)
    rivals = zip(odds[places, symbols].tolist(), places.tolist(), symbols.tolist(), strict=True)
    changes = sorted((each for each in rivals if each[2] != best[each[1]]), reverse=True)
    beam: list[tuple[float, dict[int, int]]] = [(1, {})]
    for factor, place, symbol in changes[:beam_width]:
        beam += [
            (odds * factor, made | {place: symbol})
            for odds, made in beam
            if place not in made and odds * factor > LEAST
        ]
        beam = sorted(beam, key=itemgetter(0), reverse=True)[:beam_width]
    top, found = float(tops.prod()), []
    for share, made in beam:
        path = best.copy()
        for place, symbol in made.items():
            path[place] = symbol
        found.append(Hypothesis(spelled(path), top * share, tuple(path)))
    return found


def spelled(path: list[int]) -> str:
    """With single spaces, and one ? for all the letters of a word."""
    text = " ".join("".join([ALPHABET[output] for output in path]).split())
    return re.sub(r"\?+", UNREAD, text) if UNREAD in text else text


def weighed(paths: list[Hypothesis], chances: Floats, prior: Prior) -> list[Hypothesis]:
    """The paths after the prior, the chosen one first. What the beam has left out keeps its chance."""
    if len(paths) == 1:
        return paths
    before = np.array([each.chance for each in paths]) + 1e-300
    after = before * [prior(each.text) for each in paths]
    after *= before.sum() / after.sum()
    clear = np.flatnonzero(chances.max(axis=1, initial=0) >= CLEAR).tolist()
    revised = [each._replace(chance=chance) for each, chance in zip(paths, after.tolist(), strict=True)]
    return sorted(
        revised, key=lambda each: (any(each.path[at] != paths[0].path[at] for at in clear), -each.chance)
    )


def merged(paths: list[Hypothesis], same: Callable[[str], str] = str) -> list[Hypothesis]:
    """One hypothesis for each text, with the chances of all its paths. The first stays first."""
    texts: dict[str, Hypothesis] = {}
    for each in paths:
        known = texts.get(same(each.text))
        texts[same(each.text)] = known._replace(chance=known.chance + each.chance) if known else each
    first, *others = texts.values()
    return [first, *sorted(others, key=lambda each: -each.chance)]


def marginals(chances: Floats, before: list[Hypothesis], after: list[Hypothesis]) -> Floats:
    """Each candidate's chances, which gain or lose as the paths through them did."""
    if len(before) == 1:
        return chances
    cells = np.arange(len(chances)) * chances.shape[1]
    shares = [
        np.bincount(
            (cells + [each.path for each in paths]).ravel(),
            np.repeat([each.chance for each in paths], len(cells)),
            chances.size,
        ).reshape(chances.shape)
        + 1e-12
        for paths in (before, after)
    ]
    revised: Floats = chances * shares[1] / shares[0]
    revised /= revised.sum(axis=1, keepdims=True)
    return revised
