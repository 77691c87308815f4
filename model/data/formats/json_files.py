"""JSON files: an object for each sample, one on each line or all in one array."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import msgspec

from inkdigit.common.errors import require
from inkdigit.data.formats.labels import is_text
from inkdigit.data.formats.records import DataSet, Record, at
from inkdigit.data.formats.text import lines_of, opened_text
from inkdigit.imaging.inputs import JsonInput, Source, decode, source_in

MAX_ARRAY = 500_000_000  # characters; unlike lines, an array is read in one piece


class JsonSample(JsonInput):
    label: msgspec.Raw = msgspec.field(default_factory=msgspec.Raw)  # unparsed, or 18.010 would lose a 0
    exact: bool = False


def json_data(path: Path, labelled: bool) -> DataSet:
    def records() -> Iterator[Record]:
        for where, text in objects_of(path):
            yield Record(where, label_in(where, text)[0], partial(source_of, text))

    has_texts = labelled and any(is_text(*label_in(*each)) for each in objects_of(path))
    exact = has_texts and any(sample_in(*each).exact for each in objects_of(path))
    return DataSet(path, records, [path], has_texts=has_texts, exact=exact)


def objects_of(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each sample's JSON, after the words that say where it is."""
    with opened_text(path) as file:
        start = file.read(1000)
        if start.lstrip().startswith("["):
            whole = start + file.read(MAX_ARRAY)
            require(len(whole) <= MAX_ARRAY, f"{path} is too large for one array; save it as JSON Lines.")
            with at(str(path)):
                items = decode(whole.encode(), list[msgspec.Raw], "This must be an array of samples")
            yield from ((f"{path}, sample {number}", bytes(item)) for number, item in enumerate(items, 1))
            return
    for number, line in enumerate(lines_of(path), 1):
        if line.strip():
            yield f"{path}, line {number}", line.encode()


def sample_in(where: str, text: bytes) -> JsonSample:
    with at(where):
        return decode(text, JsonSample, "A sample must be a JSON object")


def label_in(where: str, text: bytes) -> tuple[str | None, bool]:
    """The label as it is written, and whether it is a number rather than a string."""
    label = bytes(sample_in(where, text).label)
    if label.startswith(b'"'):
        with at(where):
            return decode(label, str, "The label must be a string"), False
    return "none" if label == b"null" else label.decode() or None, True


def source_of(text: bytes) -> Source:
    return source_in(msgspec.json.decode(text, type=JsonInput))
