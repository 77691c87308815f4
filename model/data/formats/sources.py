"""From a user's file or folder, in any of the formats, to its samples."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from inkdigit.common.cores import chunks, in_parallel
from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, silent, tracked
from inkdigit.data.formats.folders import folder_data
from inkdigit.data.formats.idx import idx_data
from inkdigit.data.formats.json_files import json_data
from inkdigit.data.formats.labels import class_of, is_class, is_no_digit, left_out_of, text_of
from inkdigit.data.formats.records import DataSet, Record, at
from inkdigit.data.formats.tables import table_data
from inkdigit.data.samples import NO_DIGIT, Sample
from inkdigit.imaging.inputs import ink_of
from inkdigit.ink.glyph import compact
from inkdigit.ink.ink import Bitmap, Ink

JSON_FILES = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", ".txt", ".tra", ".tes", ".data")


def open_data(path: Path, labelled: bool = True) -> DataSet:
    """Decodes no picture. Without `labelled`, no label is checked."""
    require(path.exists(), f"There is no file or folder {path}; `data` takes digits, synthetic or a path.")
    name = path.name.lower().removesuffix(".gz")
    if path.is_dir():
        idx_files = sorted(each.name for each in path.glob("*images*idx3*"))
        require(not idx_files, f"{path} holds IDX files; name the one to use: {', '.join(idx_files)}.")
        return folder_data(path, labelled)
    if name.endswith(JSON_FILES):
        return json_data(path, labelled)
    if name.endswith(TABLES):
        return table_data(path)
    require("idx" in name or "ubyte" in name, f"{path} is not named like a CSV, JSON Lines or IDX file.")
    return idx_data(path, labelled)


def file_samples(
    path: Path, labelled: bool = True, progress: Progress = silent, processes: int = 1
) -> Iterator[Sample]:
    """Streams, so that a file of any length can be evaluated. Among lines, those of one digit count."""
    data = open_data(path, labelled)
    among_lines = labelled and data.has_texts
    records = (record for record in data.records() if not among_lines or is_class(record.label))
    samples = each_record(
        partial(digit_sample, labelled=labelled, among_lines=among_lines), records, 500, processes
    )
    sample = None
    for sample in tracked(samples, f"Reading {path.name}", progress):
        yield sample
    require(sample or among_lines, f"{path} holds no samples.")


def digit_sample(record: Record, labelled: bool, among_lines: bool) -> Sample:
    label, ink = class_of(record.label) if labelled else NO_DIGIT, ink_of(record.load())
    if ink is None:
        # An empty cell is rightly labelled none, and the line network may find what this did not.
        require(among_lines or (labelled and label == NO_DIGIT), "There is no ink in this sample; remove it.")
        ink = Bitmap(np.zeros((1, 1), np.uint8))
    return Sample(compacted(ink), label, record.where)


def compacted(ink: Ink) -> Ink:
    """A small copy, so that the rest of the picture is let go."""
    return Bitmap(compact(ink.darkness).copy()) if isinstance(ink, Bitmap) else ink


def line_records(data: DataSet) -> Iterator[Record]:
    """Those that have a text, which is checked and is their label. A set of digits has none."""
    for record in data.records() if data.has_texts else ():
        if not is_no_digit(record.label):
            with at(record.where):
                text = text_of(record.label)
            yield record._replace(label=text)


def left_out_in(data: DataSet) -> str:
    """The symbols that may have been written although no label has them."""
    if data.exact or not data.has_texts:
        return ""
    return left_out_of(record.label or "" for record in line_records(data))


def each_record[T](
    work: Callable[[Record], T], records: Iterable[Record], at_once: int, processes: int
) -> Iterator[T]:
    """`map`, in order, where an error says which record it is about."""
    for results in in_parallel(
        partial(each_in_chunk, work), chunks(records, at_once), processes, worth_it=16
    ):
        yield from results


def each_in_chunk[T](work: Callable[[Record], T], records: list[Record]) -> list[T]:
    results = []
    for record in records:
        with at(record.where):
            results.append(work(record))
    return results
