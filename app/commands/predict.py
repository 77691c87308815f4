"""`inkdigit predict`."""

import argparse
import json
import sys
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

import msgspec

from inkdigit.app.commands import add_model_option
from inkdigit.common.cores import chunks, in_parallel, use_one_thread
from inkdigit.common.errors import InputError, attempt, require
from inkdigit.common.terminal import progress
from inkdigit.data.formats.folders import file_ink, pictures_in
from inkdigit.reading import weights
from inkdigit.reading.digits import MIN_CONFIDENCE, DigitReader
from inkdigit.reading.numbers.reading import read, text_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE", help="pictures, or folders of them")
    parser.add_argument("--number", action="store_true", help="read a line of digits in each picture")
    add_model_option(parser)
    parser.add_argument("--min-confidence", type=float, default=MIN_CONFIDENCE, help="default: %(default)s")
    parser.add_argument("--json", action="store_true", help="print a JSON list instead of lines")


def run(arguments: argparse.Namespace) -> None:
    use_one_thread()
    require(0 <= arguments.min_confidence <= 1, "--min-confidence must be from 0 to 1.")
    recogniser_for(arguments.model)  # a bad weights file stops us before any work
    paths = [file for path in arguments.paths for file in (pictures_in(path) if path.is_dir() else [path])]
    require(paths, "There are no pictures in that folder.")
    work = partial(
        results_for, model=arguments.model, number=arguments.number, min_confidence=arguments.min_confidence
    )
    batches = in_parallel(work, chunks(paths, 16 if arguments.number else 64), worth_it=16)
    results = list(progress((result for batch in batches for result in batch), "Reading", len(paths)))
    print(json.dumps(results) if arguments.json else "\n".join(map(line_for, results)))
    if failed := sum("detail" in result for result in results):
        sys.exit(f"inkdigit: {failed:,} of {len(paths):,} files could not be read.")


@cache
def recogniser_for(model: Path) -> DigitReader:
    return DigitReader(weights.load(model))


def results_for(paths: list[Path], model: Path, number: bool, min_confidence: float) -> list[dict[str, Any]]:
    recogniser = recogniser_for(model)

    def number_in(path: Path) -> dict[str, Any]:
        characters = read(recogniser, file_ink(path), min_confidence)
        digits = [msgspec.to_builtins(each.answer) | {"box": each.box} for each in characters]
        return {"text": text_of(characters), "digits": digits}

    if number:
        outcomes: Iterable[Any] = [attempt(number_in, path) for path in paths]
    else:
        outcomes = recogniser.answer_each(paths, file_ink, min_confidence)
    return [{"file": str(path), **fields_of(outcome)} for path, outcome in zip(paths, outcomes, strict=True)]


def fields_of(outcome: Any) -> Any:
    if isinstance(outcome, InputError):
        return {"detail": str(outcome), "code": outcome.code}
    return msgspec.to_builtins(outcome)


def line_for(result: dict[str, Any]) -> str:
    name = result["file"] if result["file"].isprintable() else repr(result["file"])
    if "detail" in result:
        return f"{name}\terror\t{result['detail']}"
    if "text" in result:
        return f"{name}\t{result['text'] or 'blank'}"
    return f"{name}\t{result['reason'] or result['digit']}\t{result['confidence']:.2f}"
