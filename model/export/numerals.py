"""Which texts are numbers. Where that is in doubt they stay text, which loses nothing."""

import re
from collections.abc import Iterable
from typing import NamedTuple

MAX_DIGITS = 15  # a spreadsheet rounds away any more
GENERAL_DIGITS = 11  # with more, its general format shows 1.23E+11
QUANTITY = re.compile(  # -$12.50, 2½, 12 € or 20°
    r"(?P<minus>-?)(?P<before>[$€£] ?)?(?P<late_minus>-?)"
    r"(?P<figure>[0-9.,]*)(?P<half> ?½)?(?P<after> ?[$€£%°])?"
)
PLAIN = re.compile(r"(?P<whole>0|[1-9][0-9]*|(?=[.,]))(?:(?P<mark>[.,])(?P<decimals>[0-9]+))?")
GROUPED = re.compile(  # 1,234.50 or 1.234,50
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[.,])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
    r"(?!(?P=gap))(?P<mark>[.,])(?P<decimals>[0-9]+)"
)
MILLIONS = re.compile(r"[1-9][0-9]{0,2}(?P<gap>[.,])[0-9]{3}(?:(?P=gap)[0-9]{3})+")  # 1,234,567
AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1,234 is about one, or about a thousand
OTHER_MARK = str.maketrans(".,", ",.")


class Number(NamedTuple):
    value: float
    pattern: str  # the spreadsheet's number format, which shows 2.50 with its last 0


def figure_in(text: str) -> str:
    """Without its sign and its unit. Empty if the text is no quantity."""
    return quantity["figure"] if (quantity := QUANTITY.fullmatch(text)) else ""


def parts_of(figure: str) -> re.Match[str] | None:
    return PLAIN.fullmatch(figure) or GROUPED.fullmatch(figure)


def is_ambiguous(text: str) -> bool:
    return bool(AMBIGUOUS.fullmatch(figure_in(text)))


def mark_shown_by(text: str) -> str | None:
    """The writer's decimal mark, where this text alone tells it."""
    figure = figure_in(text)
    if millions := MILLIONS.fullmatch(figure):
        return millions["gap"].translate(OTHER_MARK)
    return parts["mark"] if not AMBIGUOUS.fullmatch(figure) and (parts := parts_of(figure)) else None


def marks_shown_by(texts: Iterable[str]) -> set[str]:
    return {mark for text in texts if (mark := mark_shown_by(text))}


def decimal_mark(texts: Iterable[str]) -> str:
    """The comma if all clear decimals among these have one; otherwise the point."""
    return "," if marks_shown_by(texts) == {","} else "."


def settled_mark(column: list[str], sheet_marks: set[str]) -> str | None:
    """The decimal mark of a column, which says what its 12.000 means. None if that stays open."""
    marks = marks_shown_by(column)
    # Beside a 350 it may well be twelve thousand, however the other columns are written.
    if not marks and not any(figure_in(text).isdigit() for text in column):
        marks = sheet_marks
    return next(iter(marks)) if len(marks) == 1 else None


def with_mark(text: str, wanted: str, column_mark: str | None) -> str:
    """The same number with another decimal mark. One whose meaning is open stays as written."""
    written = column_mark if is_ambiguous(text) else mark_shown_by(text)
    return text if written in (None, wanted) else text.translate(OTHER_MARK)


def number_in(text: str, usual_mark: str) -> Number | None:
    quantity = QUANTITY.fullmatch(text)
    if not quantity or (quantity["minus"] and quantity["late_minus"]):
        return None
    before, half, after = (quantity[name] or "" for name in ("before", "half", "after"))
    figure = quantity["figure"] or ("0" if half else "")
    parts = parts_of(figure)
    if not parts or (before and after) or (half and parts["mark"]):
        return None
    whole, decimals = re.sub("[.,]", "", parts["whole"]), "5" if half else parts["decimals"] or ""
    if len(whole + decimals) > MAX_DIGITS or (AMBIGUOUS.fullmatch(figure) and parts["mark"] != usual_mark):
        return None
    sign, power = quantity["minus"] + quantity["late_minus"], -2 if "%" in after else 0
    value = float(f"{sign}{whole}.{decimals}e{power}")
    places = "." + "0" * len(decimals) if decimals else ""
    digits = "# ?/?" if half else ("#,##0" if parts.re is GROUPED else "0") + places
    # Only where it is needed, because the pattern of a 7 would show a 7.5 typed over it as 8.
    needed = decimals.endswith("0") or parts.re is GROUPED or len(text) > GENERAL_DIGITS
    if not (needed or before or half or after):
        return Number(value, "General")
    return Number(value, unit_pattern(before) + digits + unit_pattern(after))


def unit_pattern(unit: str) -> str:
    """Quoted, so that it is only shown. A bare % also makes a spreadsheet show 0.12 as 12."""
    return f'"{unit}"' if unit and "%" not in unit else unit
