"""What a label in a user's file means: a digit, no digit, or the text of a line."""

import re
import string
import unicodedata
from collections.abc import Iterable

from inkdigit.common.errors import InputError, require
from inkdigit.data.samples import NO_DIGIT
from inkdigit.ink.symbols import SYMBOLS

LABEL_COLUMNS = ("label", "labels", "digit", "class", "target", "y", "text")
NO_DIGIT_NAMES = ("none", "not_a_digit")
DIGIT_AS_FLOAT = re.compile(r"\d([.,]0+)?(e\+?0+)?", re.IGNORECASE)  # as pandas and NumPy write a 7
IDLE_ZEROS = re.compile(r"-?(0[0-9][0-9.,]*|[0-9]*[.,][0-9]*0)")
DATE_OR_TIME = re.compile(r"[0-9]{1,4}([:/][0-9]{1,4}){1,2}")
DECIMAL_MARKS = ".,"
DASHES = str.maketrans("−–—", "---")


def cleaned(label: str | None) -> str:
    """Without what editors add: odd spaces and dashes, and a spreadsheet's ="007" or '007."""
    text = unicodedata.normalize("NFKC", label or "").translate(DASHES).strip()
    text = re.sub(r'^="(.*)"$', r"\1", text).strip("'\"")
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def is_no_digit(label: str | None) -> bool:
    return cleaned(label).lower() in NO_DIGIT_NAMES


def is_class(label: str | None) -> bool:
    """Whether it names one of the digit network's classes, as 7 and none do."""
    return bool(re.fullmatch("[0-9]", cleaned(label))) or is_no_digit(label)


def is_text(label: str | None, numeric: bool = True) -> bool:
    """Whether only a line can have this label. In a `numeric` column, 7.0 may be the digit 7."""
    text = cleaned(label)
    return bool(text) and not is_class(text) and not (numeric and DIGIT_AS_FLOAT.fullmatch(text))


def is_written_in_symbols(label: str) -> bool:
    return bool(label) and set(label) <= {*SYMBOLS, "?", "\n"}


def number_in(text: str) -> float | None:
    try:
        return float(text.strip(" '\"").replace(",", "."))
    except ValueError:
        return None


def has_idle_zeros(text: str) -> bool:
    """As 025 and 62.90 have, which a spreadsheet would not keep."""
    return bool(IDLE_ZEROS.fullmatch(text))


def is_resaved(written: str, label: str) -> bool:
    """Whether the label is what a spreadsheet makes of this text: the same value in other digits."""
    runs, label_runs = (re.findall("[0-9]+", text) for text in (written, label))
    if "".join(runs) == "".join(label_runs):
        return False
    if DATE_OR_TIME.fullmatch(written) and DATE_OR_TIME.fullmatch(label):  # 9:30 becomes 09:30:00
        return list(map(int, runs)) == list(map(int, label_runs))[: len(runs)]
    return number_in(written) is not None and number_in(written) == number_in(label)


def class_of(label: str | None) -> int:
    text = present(label)
    if is_no_digit(text):
        return NO_DIGIT
    number = number_in(text)
    require(number in range(NO_DIGIT), f"The label {text[:20]!r} is not a digit from 0 to 9, or none.")
    return int(number or 0)


def text_of(label: str | None) -> str:
    text = present(label)
    require(
        is_written_in_symbols(text),
        f"The label {text[:20]!r} must be none, or be made of {SYMBOLS.strip()} and spaces, "
        "with ? for any other writing.",
    )
    return text


def left_out_of(labels: Iterable[str]) -> str:
    """The symbols that these labels do not seem to record, whether or not they were written."""
    used = {symbol for label in labels for symbol in " ".join(label.split())}
    spaces = "" if " " in used else " "
    if used <= set(string.digits + " "):
        return "".join(symbol for symbol in SYMBOLS.strip() + "?" if not symbol.isdigit()) + spaces
    return ("" if used & set(DECIMAL_MARKS) else DECIMAL_MARKS) + spaces


def present(label: str | None) -> str:
    if text := cleaned(label):
        return text
    raise InputError("There is no label.")


def label_column_in(header: list[str]) -> int | None:
    names = [cell.strip().lower() for cell in header]
    return next((names.index(name) for name in LABEL_COLUMNS if name in names), None)
