"""`inkdigit predict`."""

import argparse
import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from inkdigit.app.api.pdf_pictures import picture_of
from inkdigit.app.commands import many_files
from inkdigit.common.cores import use_one_thread
from inkdigit.common.errors import InputError, require
from inkdigit.common.terminal import Bars, printable
from inkdigit.imaging.picture import Picture
from inkdigit.imaging.sources import content_of
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Reading

SPREADSHEET_STARTS = tuple('=+-@"')


def add_arguments(parser: argparse.ArgumentParser) -> None:
    many_files.add_file_arguments(parser)
    parser.add_argument("--number", action="store_true", help="read a whole number or line in each picture")
    parser.add_argument("--json", action="store_true", help="print a JSON list instead of lines")


def run(arguments: argparse.Namespace) -> None:
    use_one_thread()
    require(arguments.number or arguments.symbols is None, "--symbols has no effect without --number.")
    require(arguments.number or arguments.turned is None, "--turned has no effect without --number.")
    options, files = many_files.checked_options(arguments), many_files.files_in(arguments.paths)
    work = partial(results_for, model=arguments.model, number=arguments.number, options=options)
    cost, failed = many_files.PAGE_COST if arguments.number else many_files.DIGIT_COST, 0
    with Bars() as progress:
        for index, result in enumerate(many_files.on_all_cores(work, files, cost, progress)):
            failed += "detail" in result
            progress.make_room()
            if arguments.json:
                print(", " if index else "[", json.dumps(result), sep="", end="")
            else:
                print(line_for(result))
    if arguments.json:
        print("]")
    many_files.report(len(files), failed)


def results_for(files: list[Path], model: Path, number: bool, options: ReadOptions) -> list[dict[str, Any]]:
    recogniser = many_files.recogniser_for(model)

    def number_in(file: Path) -> Reading:
        return recogniser.read(one_page(file), **asdict(options))

    if number:
        outcomes: list[Any] = [many_files.outcome_of(number_in, file) for file in files]
    else:
        answers = recogniser.digits.answer_each(
            files, lambda file: one_page(file).ink(), options.min_confidence
        )
        outcomes = list(answers)
    return [{"file": str(file), **fields_of(outcome)} for file, outcome in zip(files, outcomes, strict=True)]


def one_page(file: Path) -> Picture:
    picture = picture_of(content_of(file)).primary()
    several = f"This document has {picture.page_count} pages; the read command takes them all."
    require(picture.page_count == 1, several, "several_pages")
    return picture


def fields_of(outcome: Any) -> Any:
    if isinstance(outcome, InputError):
        return {"detail": str(outcome), "code": outcome.code}
    return msgspec.to_builtins(outcome)


def line_for(result: dict[str, Any]) -> str:
    name = printable(result["file"])
    if name.startswith(SPREADSHEET_STARTS):  # the same file, by a name that no spreadsheet runs as a formula
        name = f"./{name}"
    if "detail" in result:
        return f"{name}\terror\t{printable(result['detail'])}"
    if "text" in result:
        text = result["text"].replace("\t", " ").replace("\n", " | ")
        return f"{name}\t{text or 'blank'}"
    return f"{name}\t{result['reason'] or result['digit']}\t{result['confidence']:.2f}"
