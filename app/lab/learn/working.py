"""Lines of working: a formula, the same with its numbers filled in, and its value."""

import re
from collections.abc import Iterable
from typing import NamedTuple, SupportsFloat

import msgspec


class Term(NamedTuple):
    """A symbol with its value. In a symbol, _ starts a subscript."""

    symbol: str
    value: SupportsFloat
    is_exact: bool = False  # written in full, for a setting such as 0.9999


class Text(NamedTuple):
    """Part of a formula, in symbols and in numbers."""

    formula: str
    numbers: str


class Line(msgspec.Struct):
    symbol: str
    formula: str
    numbers: str
    value: str
    note: str = ""


def written(value: SupportsFloat) -> str:
    """Three digits that count, or three decimals where that is more."""
    number = float(value) + 0.0  # not −0
    text = f"{number:.3g}" if abs(number) < 1 else f"{number:.3f}".rstrip("0").rstrip(".")
    return re.sub(r"e-0?", "e-", text).replace("-", "−")


def text(template: str, **parts: Term | Text) -> Text:
    """`template` is a formula with a {name} for each part."""
    texts = {name: part if isinstance(part, Text) else as_factor(part) for name, part in parts.items()}
    return Text(
        template.format(**{name: part.formula for name, part in texts.items()}),
        template.format(**{name: part.numbers for name, part in texts.items()}),
    )


def as_factor(term: Term) -> Text:
    number = f"{float(term.value):g}" if term.is_exact else written(term.value)
    return Text(term.symbol, f"({number})" if "−" in number else number)


def total(parts: Iterable[Text]) -> Text:
    formulas, numbers = zip(*parts, strict=True)
    return Text(" + ".join(formulas), " + ".join(numbers))


def line(result: Term, template: str, note: str = "", **parts: Term | Text) -> Line:
    return Line(result.symbol, *text(template, **parts), written(result.value), note)
