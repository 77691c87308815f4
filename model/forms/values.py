"""From a field's n-best list of texts to its candidates: values, weighed by what the form expects."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from inkdigit.common.errors import require
from inkdigit.forms.field import Field
from inkdigit.ink.symbols import UNREAD

type NBest = Sequence[tuple[str, float]]
"""Texts and their chances, which may add up to less than 1. The empty text says that nothing is written."""

# Priors, beside 1 for a text that is as expected.
UNEXPECTED = 0.05  # so that writing which is clearer than 20 to 1 is returned as written
BOXES_LEFT_EMPTY = 0.3
DASH_IS_MINUS = 0.4  # in -5, where the form does not say whether an integer can be negative

FILLERS, UNITS = "×.,-", "$€£%°"
DIGITS = r"[0-9]{1,15}"  # a float, or a spreadsheet, rounds away any more
GROUPED = r"[1-9][0-9]{0,2}(?P<gap>[.,])[0-9]{3}(?:(?P=gap)[0-9]{3}){0,3}"
WHOLE = re.compile(rf"(?P<whole>{DIGITS}|{GROUPED})")
FRACTION = re.compile(rf"(?P<whole>{DIGITS}|{GROUPED}|)(?:(?!(?P=gap))[.,](?P<places>{DIGITS})|(?P<half>½))")


@dataclass(frozen=True)
class Candidate:
    text: str  # without its fillers
    value: Decimal | str | None  # None if the field is empty, or if its text is no number
    chance: float = 1
    expected: bool = True

    @property
    def is_unreadable(self) -> bool:
        return self.value is None and bool(self.text)


def candidates_of(field: Field, n_best: NBest) -> list[Candidate]:
    """The likeliest first. What their chances lack of 1 belongs to texts that are not on the list."""
    choices = allowed_values(field)
    weighed = []
    for text, chance in n_best:
        for meaning in meanings(field, text):
            expected = is_expected(field, meaning, choices)
            unfilled = field.boxes and 0 < len(text.replace(" ", "")) < field.boxes
            prior = (1 if expected else UNEXPECTED) * (BOXES_LEFT_EMPTY if unfilled else 1)
            weighed.append(replace(meaning, chance=chance * meaning.chance * prior, expected=expected))
    total = sum(each.chance for each in weighed) + max(0, 1 - sum(chance for _, chance in n_best))
    by_value: dict[object, Candidate] = {}  # 07, ×7 and 7 are one candidate
    for each in sorted(weighed, key=lambda each: -each.chance):
        key = (each.text,) if each.value is None else each.value
        first = by_value.get(key, replace(each, chance=0))
        by_value[key] = replace(first, chance=first.chance + each.chance / total)
    found = sorted((each for each in by_value.values() if each.chance > 0), key=lambda each: -each.chance)
    return found or [Candidate(UNREAD, None, 0, expected=False)]


def meanings(field: Field, written: str) -> Iterator[Candidate]:
    """One, or two where a dash may be a filler or a minus."""
    if not field.is_number:
        yield Candidate(written.strip(), written.strip() or None)
        return
    text = "".join(written.split())
    if not text.strip(FILLERS):
        yield Candidate("-", Decimal(0)) if text else Candidate("", None)
        return
    core = text.strip(FILLERS)
    before, _, after = text.partition(core)
    if field.kind == "decimal" and before in (".", ",", "-.", "-,") and core.isdigit():  # .5
        before, core = before[:-1], before[-1] + core
    if (number := number_of(core.strip(UNITS).removeprefix("+"), field.kind)) is None:
        yield Candidate(written.strip(), None)
        return
    minus = chance_of_minus(field) if before == "-" and "-" not in after and number else 0
    if minus < 1:
        yield Candidate(core, number, 1 - minus)
    if minus > 0:
        yield Candidate("-" + core, -number, minus)


def number_of(text: str, kind: str) -> Decimal | None:
    """1.234 is over a thousand in an integer, and about one in a decimal."""
    for pattern in (WHOLE, FRACTION) if kind == "integer" else (FRACTION, WHOLE):
        if found := pattern.fullmatch(text):
            parts = found.groupdict()
            places = "5" if parts.get("half") else parts.get("places") or ""
            return Decimal(f"0{re.sub('[.,]', '', parts['whole'])}.{places}")
    return None


def chance_of_minus(field: Field) -> float:
    if field.min is not None and field.min < 0:
        return 1
    if field.kind == "decimal" and not field.boxes:
        return 1
    return DASH_IS_MINUS if field.min is None and not field.boxes else 0


def typed(field: Field, text: str) -> Candidate:
    """The meaning of a text that has no fillers left, as a record holds it or a person corrects it."""
    return next(meanings(Field(field.name, field.corners, field.kind, min=-1), text))


def allowed_values(field: Field) -> set[Decimal | str | None]:
    texts = [each if isinstance(each, str) else f"{each:.15g}" for each in field.choices or []]
    if not field.is_number:
        return {text.replace(" ", "") for text in texts}
    values = {typed(field, text).value for text in texts}
    require(None not in values, "its choices must be numbers")
    return values


def is_expected(field: Field, meaning: Candidate, choices: set[Decimal | str | None]) -> bool:
    value = meaning.value
    if value is None or UNREAD in meaning.text:
        return not meaning.text
    if choices and (value.replace(" ", "") if isinstance(value, str) else value) not in choices:
        return False
    if field.boxes and sum(map(str.isdigit, meaning.text)) > field.boxes:
        return False
    number = number_of(value, "decimal") if isinstance(value, str) else value
    if number is None:
        return True
    too_low = field.min is not None and float(number) < field.min
    too_high = field.max is not None and float(number) > field.max
    return not (too_low or too_high or (field.kind == "integer" and number % 1))
