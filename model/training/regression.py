"""Refusing a model that further training made much worse, and saying what may have caused it."""

from collections import Counter
from collections.abc import Sequence

from inkdigit.common.errors import InputError
from inkdigit.data.samples import NO_DIGIT, Sample
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import CLASSES, DIGITS, Model
from inkdigit.training.held_out import held_out_accuracy, varied_accuracies

# Much worse is both this share of all held-out samples lost, and this many times the old errors.
LOST_SHARE, ERROR_GROWTH = 0.025, 1.4
SURE = 0.9  # the confidence at which the old model is worth hearing against a label
MANY_CLASSES = 5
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
            fall_of("digits", *falls[-1]) if falls else "it was taught to misread clear digits",
            shift_in(disputes, len(samples)) or likely_cause(len(disputes), len(samples)),
            [f"{each.where}: labelled {CLASSES[each.label]}, read as {digit}" for each, digit in disputes],
            len(samples),
        )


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
    shifts = Counter((label - digit) % len(DIGITS) for label, digit in pairs)
    for shift, times in shifts.most_common(1):
        if times > count / 2 and len(set(pairs)) >= MANY_CLASSES:
            amount = f"{shift} too high" if shift <= len(DIGITS) / 2 else f"{len(DIGITS) - shift} too low"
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
        f"The model became much worse, so it was not kept: {harm}. {cause} Use `force` to keep it anyway.",
        "became_worse",
    )
    if disputes:
        error.add_note(f"The old model contradicts {len(disputes):,} of the {count:,} labels:")
    for line in disputes[:NAMED_SAMPLES]:
        error.add_note(f"  {line}")
    if len(disputes) > NAMED_SAMPLES:
        error.add_note(f"  and {len(disputes) - NAMED_SAMPLES:,} more.")
    return error
