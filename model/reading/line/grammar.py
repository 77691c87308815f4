"""Chooses between look-alikes, such as 1, / and (, by how well formed the whole text would be.

Only the form counts. Whether a sum is right or a date exists is never asked.
"""

import re

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.ink.symbols import ALPHABET

CLEAR = 0.93  # a character with this chance is never changed
LEAST = 0.004  # of the likeliest text's chance: a text with less is not considered
BEAM = 24  # the likeliest texts that are compared

# What is seldom written, and how much less likely each occurrence makes a text.
ODDITIES = {
    re.compile(pattern): factor
    for pattern, factor in {
        r"(^|[-+/:×÷=(]) ?[/:×÷)]": 0.02,  # an operator or a closing bracket with nothing before it
        r"[/×÷(+] ?($|[=+,.])": 0.03,  # an operator with nothing after it
        r"\d ?\(|\) ?\d": 0.1,  # a bracket without its operator
        r"\(\d+\)": 0.4,  # brackets around a bare number
        r"(^|[^\d?])[.,]": 0.15,  # a point that follows no digit
        r"[.,:] ?[^\d =-]": 0.2,
        r"\d[.,]?(?=\?)|\?[.,]?(?=\d)": 0.15,  # a letter that touches a digit
    }.items()
}
UNMATCHED_BRACKET = 0.04
LIST_ITEM = 0.2  # as in "12)"
NO_FORM = 1e-4  # some lines are neither numbers nor sums, and in those only the shapes count


def prior(text: str) -> float:
    depth = unmatched = 0
    text, items = re.subn(r"^(\d{1,2})\)( |$)", r"\1\2", text)
    for bracket in re.findall(r"[()]", text):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            depth, unmatched = 0, unmatched + 1
    chance = UNMATCHED_BRACKET ** min(depth + unmatched, 50) * LIST_ITEM**items
    for pattern, factor in ODDITIES.items():
        chance *= factor ** min(len(pattern.findall(text)), 15)
    return chance + NO_FORM


def most_plausible(chances: Floats) -> tuple[Integers, Floats]:
    """The best symbol for each candidate, and the candidates' chances once the text's form is counted."""
    best = chances.argmax(axis=1)
    doubtful = np.flatnonzero(chances.max(axis=1, initial=0) < CLEAR)
    if not len(doubtful):
        return best, chances
    beam: list[tuple[float, tuple[int, ...]]] = [(1, ())]
    for row in chances[doubtful].tolist():
        top = max(row)
        choices = [(chance / top, symbol) for symbol, chance in enumerate(row) if chance > LEAST * top]
        longer = [(so_far * chance, (*path, symbol)) for so_far, path in beam for chance, symbol in choices]
        beam = sorted((each for each in longer if each[0] > LEAST), reverse=True)[:BEAM]
    texts = np.tile(best, (len(beam), 1))
    texts[:, doubtful] = [path for _, path in beam]
    before = np.array([chance for chance, _ in beam])
    after = before * [prior("".join(map(ALPHABET.__getitem__, text)).strip()) for text in texts.tolist()]
    # Each choice gains or loses as the texts that hold it do. One outside the beam keeps its chance.
    chosen = np.eye(len(ALPHABET))[texts[:, doubtful]].T
    shares_before, shares_after = (chosen @ (weights / weights.sum()) for weights in (before, after))
    revised = chances.copy()
    revised[doubtful] *= ((shares_after + 1e-12) / (shares_before + 1e-12)).T
    return texts[after.argmax()], revised / revised.sum(axis=1, keepdims=True)
