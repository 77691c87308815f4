"""Decides each field's value, and whether a person should look at it."""

from collections.abc import Container, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from inkdigit.common.cells import SURE
from inkdigit.forms.checks import Check, places_of
from inkdigit.forms.field import Field
from inkdigit.forms.inference import miss_of, posteriors
from inkdigit.forms.results import FieldReading, Value
from inkdigit.forms.values import FILLERS, Candidate, NBest, candidates_of
from inkdigit.ink.symbols import UNREAD

OVERWHELMING = 0.999  # the confidence that is asked of a value which is under suspicion
GUESSES = 3


class Decision(NamedTuple):
    fields: dict[str, FieldReading]
    failed_checks: list[str]


def decide(
    fields: Sequence[Field], checks: Sequence[Check], n_best: Mapping[str, NBest], hidden: Container[str] = ()
) -> Decision:
    """`hidden` names the fields that are cut off or covered, in part or whole."""
    lists = {name: glimpsed(texts) if name in hidden else texts for name, texts in n_best.items()}
    candidates = {field.name: candidates_of(field, lists[field.name]) for field in fields}
    beliefs = posteriors(candidates, checks)
    ranks = {name: (-belief[:-1]).argsort(stable=True) for name, belief in beliefs.items()}
    chosen = {name: candidates[name][rank[0]] for name, rank in ranks.items()}
    failed = [check for check in checks if miss_of(check, chosen)]
    suspects = {name for check in failed for name in check.names}
    readings = {}
    for field in fields:
        name, best = field.name, chosen[field.name]
        confidence = float(beliefs[name][ranks[name][0]])
        changed = best is not candidates[name][0]
        suspect = changed or name in suspects or may_be_off_by_one(best, candidates[name])
        unsure = confidence < (OVERWHELMING if suspect else SURE)
        doubtful = unsure or not best.expected or name in hidden
        guesses = [candidates[name][rank].text for rank in ranks[name][:GUESSES]] if doubtful else []
        readings[name] = FieldReading(value_of(field, best), best.text, confidence, doubtful, guesses)
    return Decision(readings, [check.text for check in failed])


def may_be_off_by_one(best: Candidate, candidates: Sequence[Candidate]) -> bool:
    """A sum that holds cannot tell such a misreading from the commonest of writers' slips."""
    if not isinstance(best.value, Decimal):
        return False
    unit = Decimal(1).scaleb(-places_of(best.value))
    neighbours = best.value - unit, best.value + unit
    return sum(each.chance for each in candidates if each.value in neighbours) > 1 - SURE


def glimpsed(n_best: NBest) -> NBest:
    """What shows of a hidden field may be half its number, and nothing showing does not make it empty."""
    return [(text if text.strip(FILLERS + " ") else UNREAD, chance / 2) for text, chance in n_best]


def value_of(field: Field, candidate: Candidate) -> Value:
    if not isinstance(value := candidate.value, Decimal):
        return value
    return int(value) if field.kind == "integer" and not value % 1 else float(value)
