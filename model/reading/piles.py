"""A pile of forms: its files shared out as jobs, and their records gathered into one table."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from inkdigit.common.errors import InputError, attempt, require
from inkdigit.common.files import check_writable, replacing
from inkdigit.export.piles import PileSheet
from inkdigit.export.readings import encodable, format_of
from inkdigit.forms.form import Form
from inkdigit.forms.results import Record, Value, row_of
from inkdigit.imaging.listing import NUMBER, Listing, listing_of, natural_order
from inkdigit.imaging.picture import Picture
from inkdigit.imaging.sources import content_of
from inkdigit.reading.pages import PageReader
from inkdigit.reading.records import records_in

DOCUMENTS = (".pdf", ".tif", ".tiff")
PAGES_A_JOB = 4
JOBS_AT_ONCE = 256  # which keeps a cluster busy, and bounds what waits in memory

type Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


@dataclass
class Pile:
    """A record for each page. `names` are the form's fields."""

    names: list[str]
    records: list[Record]

    def rows(self) -> list[dict[str, Value]]:
        """One for each page, as `pandas.DataFrame` takes them."""
        return [row_of(record, self.names) for record in self.records]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes JSON, CSV or XLSX, as the suffix says."""
        format = format_of(path)
        check_writable(Path(path))
        with replacing(Path(path)) as file:
            PileSheet(self.names).write(file, self.records, format)


class Job(NamedTuple):
    """Some pages of a file."""

    name: str
    path: Path  # absolute, because a worker may have another working folder
    pages: slice = slice(None)


def read_pile(
    run: Callable[[Form, Job], list[Record]], form: Form, paths: Paths, executor: Executor | None
) -> Pile:
    work, jobs = partial(run, form), jobs_for(files_in(paths))
    results = map(work, jobs) if executor is None else results_from(executor, work, jobs)
    return Pile([field.name for field in form.fields], [record for each in results for record in each])


def files_in(
    paths: Paths, tell_passed_over: Callable[[Mapping[Path, str]], None] | None = None
) -> list[Path]:
    """In the order given, but with p2 before p10, both in a folder and where a shell has listed one."""
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    are_paths = all(isinstance(each, str | os.PathLike) for each in given)
    require(are_paths, "Give the path of a folder or a file, or a list of them.")
    files = []
    for _, alike in groupby(map(Path, given), lambda path: NUMBER.sub("0", str(path))):
        for path in sorted(alike, key=natural_order):
            listing = listing_of(path) if path.is_dir() else Listing([path])
            files += listing.pictures
            if tell_passed_over:
                tell_passed_over(listing.passed_over)
    nothing = f"There are no pictures or PDFs in {', '.join(map(str, given[:5])) or 'an empty list'}."
    require(any(file.exists() for file in files), nothing, "no_input")
    return files


def jobs_for(files: Iterable[Path], opened: Callable[[bytes], Picture] = Picture) -> Iterator[Job]:
    """A long document is several jobs, so that it too is read on all cores."""
    for file in files:
        whole = Job(encodable(str(file)), file.absolute())
        picture = attempt(partial(picture_at, opened), file) if file.suffix.lower() in DOCUMENTS else None
        if picture is None or isinstance(picture, InputError):
            yield whole
        else:
            starts = range(0, picture.page_count, PAGES_A_JOB)
            yield from (whole._replace(pages=slice(start, start + PAGES_A_JOB)) for start in starts)


def picture_at(opened: Callable[[bytes], Picture], path: Path) -> Picture:
    return opened(content_of(path))


def run_job(
    reader: PageReader, form: Form, job: Job, opened: Callable[[bytes], Picture] = Picture
) -> list[Record]:
    return list(records_in(reader, form, job.name, lambda: picture_at(opened, job.path), job.pages))


def results_from[A, B](executor: Executor, work: Callable[[A], B], jobs: Iterable[A]) -> Iterator[B]:
    """`executor.map` with a bounded buffer, which not every executor's own `map` has."""
    running: deque[Future[B]] = deque()
    try:
        for job in jobs:
            running.append(executor.submit(work, job))
            if len(running) >= JOBS_AT_ONCE:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
