"""Refusing a model that further training made much worse, and saying what may have caused it."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from inkdigit.common.errors import InputError
from inkdigit.data.formats.labels import has_idle_zeros, is_resaved
from inkdigit.data.formats.records import DataSet
from inkdigit.data.formats.sources import each_record, left_out_in, line_records
from inkdigit.data.samples import NO_DIGIT, Sample
from inkdigit.ink.symbols import SYMBOLS, UNREAD
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.recogniser import Recogniser
from inkdigit.reading.weights import CLASSES, DIGIT_CLASSES, Model
from inkdigit.training.held_out import held_out_accuracy, varied_accuracies
from inkdigit.training.held_out_lines import line_accuracy
from inkdigit.training.text_evaluation import edit_distance, text_in, without

# Much worse is both this share of all held-out samples lost, and this many times the old errors.
LOST_SHARE, ERROR_GROWTH = 0.025, 1.4
SURE = 0.9  # the confidence at which the old model is worth hearing against a label
MANY_CLASSES, MANY_LINES = 5, 10
CHECKED_LINES = 300  # of each source
RESAVED_SHARE = 0.01  # of the lines; fewer may be the model's own slips
NAMED_SAMPLES = 20


def check_digits_kept(old: Model, new: Model, samples: Sequence[Sample]) -> None:
    """`new` has been scored, and `samples` are what it was taught."""
    scores = [
        (accuracy, new.training["held_out_accuracy"][source])
        for source, accuracy in held_out_accuracy(old).items()
    ]
    before, after = varied_accuracies(old, new)
    falls = [pair for pair in [*scores, (before, after)] if is_much_worse(*pair)]
    disputes = disputed(old, samples)
    # A net can learn wrong labels for one style of writing alone, which no built-in sample shows.
    mislabelled = len(disputes) > len(samples) / 2 and len({digit for _, digit in disputes}) >= MANY_CLASSES
    if falls or mislabelled:
        raise became_worse(
            fall_of("digits", *falls[-1]) if falls else "it would learn to misread clear digits",
            shift_in(disputes, len(samples)) or likely_cause(len(disputes), len(samples)),
            [f"{each.where}: labelled {CLASSES[each.label]}, read as {digit}" for each, digit in disputes],
            len(samples),
        )


def check_texts_fit(old: Model, sets: list[DataSet]) -> None:
    """Before any training. A correction differs from the reading in a character or two, and not in most."""
    for data in sets:
        readings = clear_readings(old, data)
        far = [each for each in readings if each.edits > max(2, len(each.label) / 2)]
        if len(far) >= MANY_LINES and len(far) > len(readings) / 2:
            cause = likely_cause(len(far), len(readings))
            raise became_worse(
                "it would learn to misread clear lines", cause, list(map(str, far)), len(readings)
            )
        if not data.exact:
            check_not_resaved(data, readings)


def check_not_resaved(data: DataSet, readings: list[ClearReading]) -> None:
    """A spreadsheet saves 025 as 25, and a network that learned such labels would drop those zeros too."""
    changed = [each for each in readings if is_resaved(each.text, each.label)]
    kept = sum(has_idle_zeros(each.label) for each in readings)
    if len(changed) > max(kept, 1, RESAVED_SHARE * len(readings)):
        cause = (
            f"A spreadsheet seems to have saved the labels of {data.path} as numbers, "
            "as when 025 becomes 25, or 62.90 becomes 62.9. Restore them, and import their column as text."
        )
        raise became_worse("it would learn to misread zeros", cause, list(map(str, changed)), len(readings))


def check_lines_kept(old: Model, new: Model, sets: list[DataSet]) -> None:
    before, after = line_accuracy(old), new.training["held_out_accuracy"]["lines"]
    if is_much_worse(before, after):
        readings = [reading for data in sets for reading in clear_readings(old, data)]
        disputes = [str(each) for each in sorted(readings, key=lambda each: -each.edits) if each.edits]
        cause = likely_cause(len(disputes), len(readings))
        raise became_worse(fall_of("lines", before, after), cause, disputes, len(readings))


class ClearReading(NamedTuple):
    where: str
    label: str
    text: str
    edits: int

    def __str__(self) -> str:
        return f"{self.where}: labelled {self.label}, read as {self.text}"


def clear_readings(model: Model, data: DataSet) -> list[ClearReading]:
    """Of lines from all over the set, those that the model reads without a ?."""
    ignored = left_out_in(data)
    step = math.ceil(sum(1 for _ in line_records(data)) / CHECKED_LINES) or 1
    records = list(islice(line_records(data), 0, None, step))
    texts = each_record(partial(text_in, Recogniser(model), SYMBOLS), records, CHECKED_LINES, 1)
    return [
        ClearReading(where, label, text, edit_distance(without(ignored, label), without(ignored, text)))
        for (where, label, _), text in zip(records, texts, strict=True)
        if label and text and UNREAD not in text
    ]


def is_much_worse(before: float, after: float) -> bool:
    return before - after > LOST_SHARE and 1 - after > ERROR_GROWTH * (1 - before)


def fall_of(what: str, before: float, after: float) -> str:
    return f"its error on held-out {what} rose from {1 - before:.1%} to {1 - after:.1%}"


def disputed(model: Model, samples: Sequence[Sample]) -> list[tuple[Sample, int]]:
    """The samples in which the model is sure of another digit than the label, each with that digit."""
    answers = DigitReader(model).answer_each(samples, lambda sample: sample.ink, SURE)
    return [
        (sample, answer.digit)
        for sample, answer in zip(samples, answers, strict=True)
        if not isinstance(answer, InputError) and answer.digit is not None and answer.digit != sample.label
    ]


def shift_in(disputes: list[tuple[Sample, int]], count: int) -> str | None:
    """Labels that were counted from 1 differ from their digits by the same amount nearly everywhere."""
    pairs = [(sample.label, digit) for sample, digit in disputes if sample.label != NO_DIGIT]
    shifts = Counter((label - digit) % len(DIGIT_CLASSES) for label, digit in pairs)
    for shift, times in shifts.most_common(1):
        if times > count / 2 and len(set(pairs)) >= MANY_CLASSES:
            amount = (
                f"{shift} too high"
                if shift <= len(DIGIT_CLASSES) / 2
                else f"{len(DIGIT_CLASSES) - shift} too low"
            )
            return f"The labels seem to be {amount}."
    return None


def likely_cause(disputes: int, count: int) -> str:
    if disputes > count / 2:
        return "The labels may belong to other samples, as when one column is sorted or moved by a row."
    if disputes > count / 20:
        return "Some of the labels may be wrong."
    return (
        "Few labels look wrong, so the cause may be too high a `rate`, or writing that is turned or mirrored."
    )


def became_worse(harm: str, cause: str, disputes: list[str], count: int) -> InputError:
    """The error's notes name the samples."""
    error = InputError(
        f"The new model would be much worse, so it was not kept: {harm}. {cause} `force` overrides this.",
        "became_worse",
    )
    if disputes:
        error.add_note(f"The old model contradicts {len(disputes):,} of the {count:,} labels checked:")
    for line in disputes[:NAMED_SAMPLES]:
        error.add_note(f"  {line}")
    if len(disputes) > NAMED_SAMPLES:
        error.add_note(f"  and {len(disputes) - NAMED_SAMPLES:,} more.")
    return error
