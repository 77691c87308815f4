"""What `--data PATH` reads."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import msgspec

from inkdigit.common.cores import chunks, in_parallel
from inkdigit.common.errors import InputError, require
from inkdigit.common.progress import Progress, silent, tracked
from inkdigit.data.formats.folders import folder_records
from inkdigit.data.formats.idx import idx_records
from inkdigit.data.formats.tables import table_records
from inkdigit.data.formats.text import lines_of
from inkdigit.data.samples import NO_DIGIT, Record, Sample, parse_label
from inkdigit.imaging.inputs import JsonInput, decode, ink_of, source_in
from inkdigit.ink.glyph import compact
from inkdigit.ink.ink import Bitmap, Ink

JSON_LINES = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", ".txt", ".tra", ".tes", ".data")


class Line(JsonInput):
    label: int | float | str | msgspec.UnsetType | None = msgspec.UNSET


def json_records(path: Path) -> Iterator[Record]:
    for where, text in lines_of(path):
        try:
            label = decode(text.encode(), Line, "Each line must be a JSON object").label
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        yield Record(where, None if label is msgspec.UNSET else str(label), partial(line_ink, text))


def line_ink(text: str) -> Ink | None:
    return ink_of(source_in(msgspec.json.decode(text, type=Line)))


def records(path: Path) -> Iterator[Record]:
    require(path.exists(), f"There is no file or folder {path}; `data` takes digits, synthetic or a path.")
    name = path.name.lower().removesuffix(".gz")
    if path.is_dir():
        idx_files = sorted(each.name for each in path.glob("*images*idx3*"))
        require(not idx_files, f"{path} holds IDX files; name the one to use: {', '.join(idx_files)}.")
        return folder_records(path)
    if name.endswith(JSON_LINES):
        return json_records(path)
    if name.endswith(TABLES):
        return table_records(path)
    require("idx" in name or "ubyte" in name, f"{path} is not named like a CSV, JSON Lines or IDX file.")
    return idx_records(path)


def decoded(chunk: list[Record], labelled: bool) -> list[Sample]:
    samples = []
    for record in chunk:
        try:
            label, ink = parse_label(record.label) if labelled else NO_DIGIT, record.ink()
            if ink is None:
                raise InputError("There is no ink in this sample; remove it.")
        except InputError as error:
            raise InputError(f"{record.where}: {error}") from None
        if isinstance(ink, Bitmap):  # a small copy, so that the rest of the picture is let go
            ink = Bitmap(compact(ink.darkness).copy())
        samples.append(Sample(ink, label))
    return samples


def file_samples(
    path: Path, labelled: bool = True, progress: Progress = silent, processes: int = 1
) -> Iterator[Sample]:
    """Streams, so that a file of any length can be evaluated. Without `labelled`, labels are never read."""
    batches = in_parallel(
        partial(decoded, labelled=labelled), chunks(records(path), 500), processes, worth_it=16
    )
    sample = None
    for sample in tracked(
        (sample for batch in batches for sample in batch), f"Reading {path.name}", progress
    ):
        yield sample
    require(sample, f"{path} holds no samples.")
