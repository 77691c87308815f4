"""A user's unlabelled samples: single digits for the digit network, and the rest for the line network."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from inkdigit.common.cells import SURE
from inkdigit.common.progress import Progress, tracked
from inkdigit.data.formats.records import Record
from inkdigit.data.formats.sources import compacted, each_record, open_data
from inkdigit.imaging.inputs import ink_of
from inkdigit.imaging.picture import Picture
from inkdigit.ink.ink import Ink
from inkdigit.ink.strip import DIGIT_HEIGHT, MARGIN
from inkdigit.reading.recogniser import Recogniser
from inkdigit.reading.weights import Model
from inkdigit.training.fine_tuning import learns_lines
from inkdigit.training.self_training import Column, columns_on
from inkdigit.training.sources import BUILT_IN, samples_of


@dataclass
class Unlabelled:
    digits: list[Ink] = field(default_factory=list)
    columns: list[Column] = field(default_factory=lambda: [[]])  # the first has the numbers outside tables


def unlabelled(sources: list[str], model: Model, progress: Progress, processes: int) -> Unlabelled:
    found, sort = Unlabelled(), partial(writing_in, Recogniser(model))
    for source in sources:
        if source in BUILT_IN:
            found.digits += [sample.ink for sample in samples_of(source)]
            continue
        records = open_data(Path(source), labelled=False).records()
        for each in tracked(
            each_record(sort, records, 20, processes), f"Reading {Path(source).name}", progress
        ):
            found.digits += each.digits
            found.columns[0] += each.columns[0]
            found.columns += each.columns[1:]
    return found


def writing_in(recogniser: Recogniser, record: Record) -> Unlabelled:
    source, found = record.load(), Unlabelled()
    ink = ink_of(source) if not isinstance(source, Picture) or source.page_count == 1 else None
    if ink and (
        not learns_lines(recogniser.model) or recogniser.digits.answers([ink], SURE)[0].digit is not None
    ):
        return Unlabelled([compacted(ink)])
    for page in source.pages() if isinstance(source, Picture) else [source]:
        *tables, loose = columns_on(page, recogniser.pages)
        found.columns[0] += loose
        found.columns += tables
    is_narrow = [
        strip.shape[1] - 2 * MARGIN < 2.2 * DIGIT_HEIGHT for column in found.columns for strip in column
    ]
    return Unlabelled([compacted(ink)]) if ink and is_narrow in ([], [True]) else found
