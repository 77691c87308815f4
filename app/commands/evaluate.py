"""`inkdigit evaluate`."""

import argparse
import json
from pathlib import Path
from typing import Any

from inkdigit.app.commands import add_model_option
from inkdigit.app.commands.miss_sheets import sheet
from inkdigit.common.cores import core_count, use_one_thread
from inkdigit.common.errors import require
from inkdigit.common.files import check_writable, write_atomically
from inkdigit.common.terminal import Bars, printable, tell_passed_over
from inkdigit.data.formats.labels import DECIMAL_MARKS
from inkdigit.ink.symbols import SYMBOLS
from inkdigit.reading.recogniser import load
from inkdigit.reading.weights import CLASSES
from inkdigit.training.evaluation import MAX_MISSES, evaluate
from inkdigit.training.held_out import held_out_sources
from inkdigit.training.sources import samples_of, users_data
from inkdigit.training.text_evaluation import evaluate_texts

DIGITS_HEADLINE = """Accuracy {accuracy:.2%} on {count:,} samples; {declined:.2%} declined, {wrong:.2%} wrong.
Confidence is off by {calibration_error:.2%} on average."""
LINES_HEADLINE = """On {count:,} lines, the whole-line error is {line_error:.2%}, \
and the character error {character_error:.2%}.
{declined:.2%} were declined (they have a ?, or nothing), and {wrong:.2%} are wrong without a ?."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_option(parser)
    parser.add_argument(
        "--data",
        nargs="+",
        action="extend",
        metavar="SOURCE",
        help="digits or synthetic (their held-out part), or a path",
    )
    parser.add_argument(
        "--symbols", help="for labels that are texts: the characters to expect (default: all)"
    )
    parser.add_argument(
        "--misses", type=Path, metavar="PNG", help=f"write a sheet of the first {MAX_MISSES} misses"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")


def run(arguments: argparse.Namespace) -> None:
    use_one_thread()
    recogniser = load(arguments.model)
    sources = arguments.data or held_out_sources(recogniser.model)[:1]
    sets = users_data(sources)
    require(
        arguments.symbols is None or any(data.has_texts for data in sets),
        "--symbols has no effect on single digits, and no label here is a text.",
    )
    if arguments.misses:
        check_writable(arguments.misses, [arguments.model, *(file for data in sets for file in data.files)])
    for data in sets:
        tell_passed_over(data.passed_over)

    with Bars() as progress:
        symbols = SYMBOLS if arguments.symbols is None else arguments.symbols
        lines = evaluate_texts(recogniser, sets, symbols, progress, core_count())
        parts = (
            samples_of(name, held_out=True, progress=progress, processes=core_count()) for name in sources
        )
        digits = evaluate(recogniser.digits, (sample for part in parts for sample in part))

    if not lines.count:
        print(json.dumps(digits.summary()) if arguments.json else digit_tables(digits.summary()))
    else:
        summary = lines.summary() | ({"digits": digits.summary()} if digits.count else {})
        print(json.dumps(summary) if arguments.json else line_report(summary))
    if arguments.misses:
        write_atomically(arguments.misses, sheet(digits.misses, lines.misses))


def line_report(summary: dict[str, Any]) -> str:
    lines = [LINES_HEADLINE.format(**summary)]
    for source, ignored in summary["ignored"].items():
        if DECIMAL_MARKS in ignored:
            symbols = " ".join(ignored.strip()) + (" and spaces" if " " in ignored else "")
            lines.append(
                f"No label of {printable(source)} has a separator, so separators are ignored: {symbols}"
            )
        else:
            lines.append(f"No label of {printable(source)} has a space, so spaces are ignored.")
    if "digits" in summary:
        lines += [
            "\nThe single digits, by the digit network alone:",
            DIGITS_HEADLINE.format(**summary["digits"]),
        ]
    return "\n".join(lines)


def digit_tables(summary: dict[str, Any]) -> str:
    lines = [DIGITS_HEADLINE.format(**summary), "\ndigit   count   recall  precision"]
    for row in summary["per_digit"]:
        lines.append(
            f"{str(row['digit']).lower():>5}{row['count']:8}{row['recall']:9.1%}{row['precision']:11.1%}"
        )
    lines.append("\nConfusion: a row for each label, a column for each guess")
    names = CLASSES[: len(summary["confusion"])]
    for name, cells in zip(["", *names], [names, *summary["confusion"]], strict=True):
        lines.append(f"{name:>5}" + "".join(f"{cell or '.':>7}" for cell in cells))
    return "\n".join(lines)
