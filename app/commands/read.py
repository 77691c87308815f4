"""`inkdigit read`."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from inkdigit.app.api.pdf_pictures import picture_of
from inkdigit.app.commands import many_files, read_forms
from inkdigit.app.commands.findings import doubtful_cells, failed_pages
from inkdigit.app.commands.output import check_out
from inkdigit.common.cores import use_one_thread
from inkdigit.common.errors import InputError, counted, require
from inkdigit.common.files import descriptor_named, replacing
from inkdigit.common.progress import Progress, silent, tracked
from inkdigit.common.terminal import Bars, fail, tell
from inkdigit.data.formats.records import at
from inkdigit.export.readings import FORMATS, export, export_files, format_of
from inkdigit.imaging.sources import content_of
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.pages import joined, without_characters
from inkdigit.reading.results import Reading

type Outcome = Reading | InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    many_files.add_file_arguments(parser)
    parser.add_argument("--format", choices=FORMATS, help="default: by the suffix of --out, or else text")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write here instead of printing")
    parser.add_argument("--form", type=Path, metavar="FILE", help="a form file; each page then gives one row")


def run(arguments: argparse.Namespace) -> None:
    use_one_thread()
    if arguments.form:
        format = arguments.format or (None if arguments.out and arguments.out.suffix else "csv")
        read_forms.run(arguments, chosen_format(format, arguments.out))
        return
    out, format = arguments.out, chosen_format(arguments.format, arguments.out)
    options, files = many_files.checked_options(arguments), many_files.files_in(arguments.paths)
    if out:
        check_out(out, [arguments.model, *files])
    failed: list[Path] = []
    gaps: list[str] = []

    def tell_findings(file: Path, reading: Reading, progress: Bars) -> None:
        gaps.extend(pages := list(failed_pages(reading)))
        shows_doubt = format in ("json", "xlsx")
        for finding in [*pages, *([] if shows_doubt else doubtful_cells(reading))]:
            progress.make_room()
            tell(f"{file}, {finding}")

    def outcomes(progress: Bars) -> Iterator[tuple[str, Outcome]]:
        work = partial(outcomes_of, model=arguments.model, options=options, format=format)
        results = many_files.on_all_cores(work, files, many_files.PAGE_COST, progress)
        for file, outcome in zip(files, results, strict=True):
            if isinstance(outcome, InputError):
                failed.append(file)
                if out or format != "text" or not sys.stdout.isatty():  # or it would not be seen
                    progress.make_room()
                    tell(f"{file}: {outcome}")
            else:
                tell_findings(file, outcome, progress)
            yield str(file), outcome
        require(not out or len(failed) < len(files), f"No file could be read, so {out} was not written.")

    with Bars() as progress:
        if len(files) == 1 and files == arguments.paths:
            with at(str(files[0])):
                reading = reading_of(files[0], arguments.model, options, format, progress)
            write([export(reading, format)], out, progress)
            tell_findings(files[0], reading, progress)
        else:
            write(in_pieces(outcomes(progress), format), out, progress)
    many_files.report(len(files), len(failed))
    if gaps:
        fail(f"{counted(len(gaps), 'page')} could not be read.")


def chosen_format(format: str | None, out: Path | None) -> str:
    if out is None or descriptor_named(out) is not None:
        require(format != "xlsx" or out or not sys.stdout.isatty(), "--format xlsx needs --out FILE.xlsx.")
        return format or "text"
    if format and out.suffix.lower() not in (each.suffix for each in FORMATS.values()):
        return format
    with at(str(out)):
        named = format_of(out)
    require(format in (None, named), f"{out} is named like {named}, but --format says {format}.")
    return named


def reading_of(
    file: Path, model: Path, options: ReadOptions, format: str, progress: Progress = silent
) -> Reading:
    picture = picture_of(content_of(file))
    pages = many_files.recogniser_for(model).read_pages(picture, **asdict(options))
    wanted = pages if format == "json" else map(without_characters, pages)
    return joined(tracked(wanted, "Reading pages", progress, picture.page_count))


def outcomes_of(files: list[Path], model: Path, options: ReadOptions, format: str) -> list[Outcome]:
    read = partial(reading_of, model=model, options=options, format=format)
    return [many_files.outcome_of(read, file) for file in files]


def in_pieces(outcomes: Iterable[tuple[str, Outcome]], format: str) -> Iterator[bytes]:
    """What `export_files` gives. Text and JSON come file by file, so that nothing piles up."""
    if format == "text":
        for index, outcome in enumerate(outcomes):
            yield (b"\n" if index else b"") + export_files([outcome], format)
    elif format == "json":
        for index, outcome in enumerate(outcomes):
            yield (b"," if index else b"[") + export_files([outcome], format)[1:-1]
        yield b"]\n"
    else:
        yield export_files(outcomes, format)


def write(pieces: Iterable[bytes], out: Path | None, progress: Bars) -> None:
    if out:
        with replacing(out) as file:
            file.writelines(pieces)
        return
    for piece in pieces:
        progress.make_room()
        sys.stdout.buffer.write(piece)
        sys.stdout.buffer.flush()
