"""Weighs the fields' candidates against the checks, by belief propagation (Pearl, 1988).

A check tells each of its fields how well each candidate would suit it, given what is believed of its other
fields. A few rounds carry that from check to check. Writers add wrongly too, so a check that fails makes a
reading less likely, and never rules it out.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import cast

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.forms.checks import Check, Values
from inkdigit.forms.values import Candidate

# How likely a sheet is, beside 1 for one on which the check holds.
OFF_BY_ONE = 0.03  # the commonest slip
WRONG_SUM = 0.005
UNKNOWN = 0.02  # the check is skipped, or rests on a text that is not among the candidates

ROUNDS = 3
BEAM = 200  # combinations of candidates that are tried for a check
NEGLIGIBLE = 1e-6  # of the likeliest combination's chance

type Candidates = Mapping[str, Sequence[Candidate]]


def posteriors(candidates: Candidates, checks: Sequence[Check]) -> dict[str, Floats]:
    """For each field, the chance of each candidate, and last that of any other text."""
    beliefs = {name: with_rest([each.chance for each in own]) for name, own in candidates.items()}
    said: list[dict[str, Floats]] = [{} for _ in checks]
    for _ in range(ROUNDS if len(checks) > 1 else 1):
        for index, check in enumerate(checks):
            # What a check said before is taken out, or it would hear its own echo.
            others = {name: normalised(beliefs[name] / said[index].get(name, 1)) for name in check.names}
            said[index] = messages(check, candidates, others)
            beliefs |= {name: normalised(others[name] * said[index][name]) for name in check.names}
    return beliefs


def with_rest(chances: list[float]) -> Floats:
    return np.array([*chances, max(0, 1 - sum(chances))])


def normalised(weights: Floats) -> Floats:
    shares: Floats = weights / weights.sum()
    return shares


def messages(check: Check, candidates: Candidates, beliefs: Mapping[str, Floats]) -> dict[str, Floats]:
    """For each field and each of its candidates, the sheet's likelihood if that candidate is right."""
    picks, chances = likeliest_combinations([beliefs[name][:-1] for name in check.names])
    # An unknown number is unlikely to hit a sum, but may well stay below a limit.
    unknown = UNKNOWN if check.relation == "=" else 1
    sheets = [{name: candidates[name][i] for name, i in zip(check.names, row, strict=True)} for row in picks]
    gains = chances * (np.array([likelihood(check, sheet, unknown) for sheet in sheets]) - unknown)
    said = {}
    for name, column in zip(check.names, picks.T, strict=True):
        gain = np.bincount(column, gains, len(beliefs[name])) / beliefs[name].clip(1e-300)
        said[name] = (unknown + gain).clip(WRONG_SUM, 1)
    return said


def likeliest_combinations(fields: list[Floats]) -> tuple[Integers, Floats]:
    """A beam search. Each row picks one candidate of each field, and has the product of their chances."""
    picks, chances = np.zeros((1, len(fields)), np.int16), np.ones(1)
    for place, own in enumerate(fields):
        joint = np.outer(chances, own).ravel()
        kept = np.argsort(-joint)[:BEAM]
        kept = kept[joint[kept] >= NEGLIGIBLE * joint[kept[0]]]
        picks, chances = picks[kept // len(own)], joint[kept]
        picks[:, place] = kept % len(own)
    return picks, chances


def likelihood(check: Check, sheet: Mapping[str, Candidate], unknown: float) -> float:
    miss = miss_of(check, sheet)
    if miss is None:
        return unknown
    return 1 if miss == 0 else OFF_BY_ONE if miss == 1 else WRONG_SUM


def miss_of(check: Check, sheet: Mapping[str, Candidate]) -> Decimal | None:
    """None if the check is skipped, or if one of its fields holds no number."""
    if any(sheet[name].is_unreadable for name in check.names):
        return None
    return check.miss(cast(Values, {name: sheet[name].value for name in check.names}))
