"""What `read` and `predict` share: their options, finding the files, and reading them on all cores."""

import argparse
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from inkdigit.app.commands import add_model_option
from inkdigit.common.cores import core_count, in_parallel
from inkdigit.common.errors import InputError, attempt, require
from inkdigit.common.progress import Progress, tracked
from inkdigit.common.terminal import fail, tell, tell_passed_over
from inkdigit.imaging.listing import listing_of
from inkdigit.ink.symbols import SYMBOLS
from inkdigit.reading.digits import MIN_CONFIDENCE
from inkdigit.reading.options import TURNS, ReadOptions
from inkdigit.reading.recogniser import load

# Work is estimated in bytes of input, and even the smallest file costs something.
DIGIT_COST, PAGE_COST = 2_000, 20_000
BATCH_COST = 200_000
PROCESSES_PAY_FROM = 3_000_000

recogniser_for = cache(load)  # once in each process


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="FILE", help="pictures, PDFs, or folders of them"
    )
    parser.add_argument("--symbols", help="the characters to expect, such as 0123456789 (default: all)")
    parser.add_argument(
        "--turned",
        type=int,
        choices=TURNS,
        help="degrees clockwise that set pages upright (default: guessed)",
    )
    add_model_option(parser)
    parser.add_argument("--min-confidence", type=float, default=MIN_CONFIDENCE, help="default: %(default)s")


def checked_options(arguments: argparse.Namespace) -> ReadOptions:
    """A bad option or weights file stops the command here, before any work."""
    recogniser_for(arguments.model)
    symbols = SYMBOLS if arguments.symbols is None else arguments.symbols
    return ReadOptions(symbols, arguments.min_confidence, turned=arguments.turned)


def files_in(paths: list[Path]) -> list[Path]:
    files = []
    for path in paths:
        if path.is_dir():
            listing = listing_of(path)
            tell_passed_over(listing.passed_over)
            files += listing.pictures
        else:
            files.append(path)
    require(files, f"There are no pictures or PDFs in {', '.join(map(str, paths))}.")
    return files


def on_all_cores[T](
    work: Callable[[list[Path]], list[T]], files: list[Path], least_cost: int, progress: Progress
) -> Iterator[T]:
    """Each file's result, in order. Only a few are held at a time."""
    costs = [least_cost + (file.stat().st_size if file.is_file() else 0) for file in files]
    processes = core_count() if sum(costs) >= PROCESSES_PAY_FROM else 1
    batches = in_parallel(work, batches_of(files, costs), processes, worth_it=2)
    return tracked((result for batch in batches for result in batch), "Reading", progress, len(files))


def batches_of(files: list[Path], costs: list[int]) -> Iterator[list[Path]]:
    """Small files go to a process together, and a large one alone."""
    start = spent = 0
    for end, cost in enumerate(costs, 1):
        spent += cost
        if spent >= BATCH_COST or end == len(files):
            yield files[start:end]
            start, spent = end, 0


def outcome_of[T](work: Callable[[Path], T], file: Path) -> T | InputError:
    try:
        return attempt(work, file)
    except Exception as error:  # a fault of ours on one file must not lose the other files' results
        return InputError(f"inkdigit failed on this file ({error!r}).", "internal_error")


def report(count: int, failed: int) -> None:
    if failed:
        fail(f"{failed:,} of {count:,} files could not be read.")
    if count > 1:
        tell(f"Read {count:,} files.")
