"""How well a model reads samples whose labels are texts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from inkdigit.common.progress import Progress, silent, tracked
from inkdigit.data.formats.records import DataSet, Record
from inkdigit.data.formats.sources import each_record, left_out_in, line_records
from inkdigit.ink.symbols import RARE_SIGNS, SYMBOLS, UNREAD
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.recogniser import Recogniser
from inkdigit.training.evaluation import MAX_MISSES


@dataclass
class TextEvaluation:
    count: int = 0
    right: int = 0
    declined: int = 0  # with a ?, or with nothing at all
    wrong: int = 0  # with a fault that no ? gives away
    characters: int = 0  # of the labels
    edits: int = 0
    ignored: dict[str, str] = field(default_factory=dict)  # for each source, what its labels leave out
    misses: list[tuple[Record, str]] = field(default_factory=list)

    def add(self, record: Record, text: str, ignored: str) -> None:
        wanted, found = without(ignored, record.label or ""), without(ignored, text)
        if UNREAD in wanted and re.sub(f"[{RARE_SIGNS}]", UNREAD, found) == wanted:
            found = wanted
        declined = "?" in text or not text
        self.count += 1
        self.right += found == wanted
        self.declined += declined
        self.wrong += found != wanted and not declined
        self.characters += len(wanted)
        self.edits += edit_distance(wanted, found)
        if found != wanted and len(self.misses) < MAX_MISSES:
            self.misses.append((record, text))

    def summary(self) -> dict[str, Any]:
        return {
            "count": self.count,
            "accuracy": self.right / self.count,
            "line_error": (self.count - self.right) / self.count,
            "character_error": self.edits / self.characters,
            "declined": self.declined / self.count,
            "wrong": self.wrong / self.count,
            "ignored": self.ignored,
        }


def evaluate_texts(
    recogniser: Recogniser,
    sets: Iterable[DataSet],
    symbols: str = SYMBOLS,
    progress: Progress = silent,
    processes: int = 1,
) -> TextEvaluation:
    ReadOptions(symbols)  # refused here, and not as the fault of the first sample
    result = TextEvaluation()
    for data in sets:
        count, ignored = sum(1 for _ in line_records(data)), left_out_in(data)
        if ignored:
            result.ignored[str(data.path)] = ignored
        texts = each_record(partial(text_in, recogniser, symbols), line_records(data), 50, processes)
        texts = tracked(texts, f"Reading {data.path.name}", progress, count)
        for record, text in zip(line_records(data), texts, strict=True):
            result.add(record, text, ignored)
    return result


def text_in(recogniser: Recogniser, symbols: str, record: Record) -> str:
    return recogniser.read(record.load(), symbols=symbols).text


def without(ignored: str, text: str) -> str:
    """Any run of white space counts as one space."""
    kept = " ".join(text.split()).translate(dict.fromkeys(map(ord, ignored)))
    return " ".join(kept.split())


def edit_distance(wanted: str, found: str) -> int:
    """The fewest characters to insert, delete or replace (Levenshtein)."""
    above = list(range(len(found) + 1))
    for row, one in enumerate(wanted, 1):
        costs = [row]
        for column, other in enumerate(found):
            costs.append(min(above[column] + (one != other), above[column + 1] + 1, costs[column] + 1))
        above = costs
    return above[-1]
