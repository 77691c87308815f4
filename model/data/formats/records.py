"""What every format gives: records of samples, whose pictures are still to be decoded."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from inkdigit.common.errors import InputError
from inkdigit.imaging.inputs import Source


class Record(NamedTuple):
    where: str
    label: str | None  # as written; None where the file gives none
    load: Callable[[], Source]  # called later, perhaps in another process


@dataclass(frozen=True)
class DataSet:
    path: Path
    records: Callable[[], Iterable[Record]]  # from the start, each time
    files: list[Path]  # all that it reads
    passed_over: dict[Path, str] = field(default_factory=dict)  # with the reason
    has_texts: bool = False  # some label is a text such as 18.014, so that its samples are lines
    exact: bool = False  # its texts are known to record every separator that was written


@contextmanager
def at(where: str) -> Iterator[None]:
    """Says where an error is."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}", error.code) from None
