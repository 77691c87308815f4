"""A user's samples as lines for the line network, cut from their pictures just as reading cuts them."""

from collections.abc import Iterator
from functools import partial

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, tracked
from inkdigit.data.formats.labels import class_of, is_no_digit, text_of
from inkdigit.data.formats.records import DataSet, Record, at
from inkdigit.data.formats.sources import each_record, left_out_in
from inkdigit.data.samples import LineSample
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing
from inkdigit.ink.region import joined
from inkdigit.ink.strip import Framing
from inkdigit.ink.symbols import UNREAD
from inkdigit.reading.pages import PageReader
from inkdigit.reading.recogniser import Recogniser
from inkdigit.reading.weights import Model


def lines_in(
    data: DataSet, model: Model, progress: Progress, processes: int
) -> Iterator[tuple[str, LineSample | None]]:
    """Where each sample is, and its line if it is one. They stream, since a page's line is large."""
    recogniser = Recogniser(model)
    work = partial(line_of, recogniser.pages, left_out_in(data))
    lines = each_record(work, lessons_in(data, recogniser), 20, processes)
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


def line_of(reader: PageReader, left_out: str, record: Record) -> tuple[str, LineSample | None]:
    source, text = record.load(), record.label or ""
    if not isinstance(source, Drawing):
        require(
            source.primary().page_count == 1,
            f"This document has {source.page_count} pages, and not one line.",
        )
    strip = only_line(reader, source if isinstance(source, Drawing) else next(source.pages()))
    return record.where, None if strip is None or "\n" in text else LineSample(strip, text, left_out)


def only_line(reader: PageReader, page: Page | Drawing) -> Raster | None:
    """The strip of a picture of one line. None if it is blank or has several rows."""
    found = reader.find(page)
    rows = [
        [each for place in row for each in place.regions]
        for area in found.segmentation.areas
        for row in area.rows
    ]
    rows = [row for row in rows if any(each.presence > 0.5 for each in row)] or [row for row in rows if row]
    return found.surface.strip(Framing.of(joined(rows[0]))) if len(rows) == 1 else None
