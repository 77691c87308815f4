"""`inkdigit read --form`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from inkdigit.app.api.pdf_pictures import picture_of
from inkdigit.app.commands import many_files
from inkdigit.app.commands.output import check_out
from inkdigit.common.cores import core_count, in_parallel
from inkdigit.common.errors import counted, require
from inkdigit.common.files import replacing
from inkdigit.common.progress import tracked
from inkdigit.common.terminal import Bars, fail, tell, tell_passed_over
from inkdigit.export.piles import PILE_FORMATS, PileSheet
from inkdigit.forms.form import Form, load_form
from inkdigit.forms.results import Record
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.piles import Job, files_in, jobs_for, run_job

REASONS = frozendict(other_form="is not a page of this form", blank="is blank")


def run(arguments: argparse.Namespace, format: str) -> None:
    require(format in PILE_FORMATS, "With --form, the format is json, csv or xlsx.")
    unwanted = "With --form, give no --symbols, --turned or --min-confidence: the form says what to expect."
    require(many_files.checked_options(arguments) == ReadOptions(), unwanted)
    form, out = load_form(arguments.form), arguments.out
    files = files_in(arguments.paths, tell_passed_over)
    if out:
        check_out(out, [arguments.model, arguments.form, *filter(None, [form.picture_path]), *files])
    counts: Counter[str] = Counter()
    with Bars() as progress, replacing(out) if out else nullcontext(sys.stdout.buffer) as file:
        jobs = list(jobs_for(files, picture_of))
        work = partial(records_of, arguments.model, form)
        done = tracked(in_parallel(work, jobs, core_count(), worth_it=6), "Reading", progress, len(jobs))
        records = tallied((record for each in done for record in each), counts, progress)
        PileSheet([field.name for field in form.fields]).write(file, records, format)
    sys.stdout.flush()
    pages, *findings = (counted(count, noun) for noun, count in counts.items())
    summary = f"Read {pages}: {', '.join(findings)}."
    if counts["unmatched page"]:
        fail(summary)
    tell(summary)


def records_of(model: Path, form: Form, job: Job) -> list[Record]:
    return run_job(many_files.recogniser_for(model).pages, form, job, picture_of)


def tallied(records: Iterable[Record], counts: Counter[str], progress: Bars) -> Iterator[Record]:
    for record in records:
        counts["page"] += 1
        counts["unmatched page"] += not record.matched
        counts["doubtful field"] += sum(field.doubtful for field in record.fields.values())
        counts["failed check"] += len(record.failed_checks)
        progress.make_room()
        if record.reason:
            why = REASONS.get(record.reason, f"cannot be read ({record.reason})")
            tell(f"{record.file}, page {record.page}, {why}.")
        yield record
