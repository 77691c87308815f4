"""A user's samples as lines for the line network, cut from their pictures just as reading cuts them."""

from collections.abc import Iterator
from functools import partial

from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, tracked
from inkdigit.data.formats.labels import class_of, is_no_digit, text_of
from inkdigit.data.formats.records import DataSet, Record, at
from inkdigit.data.formats.sources import each_record, left_out_in
from inkdigit.data.samples import LineSample
from inkdigit.ink.ink import Drawing
from inkdigit.ink.symbols import UNREAD
from inkdigit.reading.layout.sheet import only_line
from inkdigit.reading.recogniser import Recogniser
from inkdigit.reading.weights import Model


def lines_in(
    data: DataSet, model: Model, progress: Progress, processes: int
) -> Iterator[tuple[str, LineSample | None]]:
    """Where each sample is, and its line if it is one. They stream, since a page's line is large."""
    lines = each_record(
        partial(line_of, left_out_in(data)), lessons_in(data, Recogniser(model)), 20, processes
    )
    return tracked(lines, f"Cutting out the lines of {data.path.name}", progress)


def lessons_in(data: DataSet, recogniser: Recogniser) -> Iterator[Record]:
    """The records, each with the text to learn as its label."""
    for record in data.records():
        with at(record.where):
            if not is_no_digit(record.label):
                text = text_of(record.label) if data.has_texts else str(class_of(record.label))
            elif any(map(str.isdigit, recogniser.read(record.load()).text)):
                text = UNREAD
            else:
                continue  # it may be a sign, which the model is right to read
        yield record._replace(label=text)


def line_of(left_out: str, record: Record) -> tuple[str, LineSample | None]:
    source, text = record.load(), record.label or ""
    if isinstance(source, Drawing):
        line = only_line(source)
    else:
        require(
            source.primary().page_count == 1,
            f"This document has {source.page_count} pages, and not one line.",
        )
        line = only_line(next(source.pages()))
    return record.where, LineSample(line, text, left_out) if line and "\n" not in text else None
