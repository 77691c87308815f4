"""Which texts are plain numbers. Where that is in doubt they stay text, which loses nothing."""

import re
from collections.abc import Iterable
from typing import NamedTuple

MAX_DIGITS = 15  # a spreadsheet rounds away any more
GENERAL_DIGITS = 11  # with more, its general format shows 1.23E+11
PLAIN = re.compile(r"-?(?P<whole>0|[1-9][0-9]*|(?=[.,]))(?:(?P<mark>[.,])(?P<decimals>[0-9]+))?")
GROUPED = re.compile(  # 1,234.50 or 1.234,50
    r"-?(?P<whole>[1-9][0-9]{0,2}(?P<gap>[.,])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
    r"(?!(?P=gap))(?P<mark>[.,])(?P<decimals>[0-9]+)"
)
AMBIGUOUS = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1,234 is about one, or about a thousand


class Number(NamedTuple):
    value: float
    pattern: str  # the spreadsheet's number format, which shows 2.50 with its last 0


def parts_of(text: str) -> re.Match[str] | None:
    return PLAIN.fullmatch(text) or GROUPED.fullmatch(text)


def decimal_mark(texts: Iterable[str]) -> str:
    """The comma if all clear decimals among these have one; otherwise the point."""
    marks = {parts["mark"] for text in texts if not AMBIGUOUS.fullmatch(text) and (parts := parts_of(text))}
    return "," if marks - {None} == {","} else "."


def number_in(text: str, usual_mark: str) -> Number | None:
    parts = parts_of(text)
    if not parts or (AMBIGUOUS.fullmatch(text) and parts["mark"] != usual_mark):
        return None
    whole, decimals = re.sub("[.,]", "", parts["whole"]), parts["decimals"] or ""
    if len(whole + decimals) > MAX_DIGITS:
        return None
    value = float(f"{whole}.{decimals}") * (-1 if text.startswith("-") else 1)
    pattern = ("#,##0" if parts.re is GROUPED else "0") + ("." + "0" * len(decimals) if decimals else "")
    # Only where it is needed, because the pattern of a 7 would show a 7.5 typed over it as 8.
    needed = decimals.endswith("0") or parts.re is GROUPED or len(text) > GENERAL_DIGITS
    return Number(value, pattern if needed else "General")
