"""The samples that a model, trained further on them, still reads otherwise than their labels say."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from inkdigit.common.errors import InputError, attempt, counted
from inkdigit.common.progress import Progress, silent, tracked
from inkdigit.data.formats.labels import class_of, is_no_digit, text_of
from inkdigit.data.formats.records import DataSet, Record
from inkdigit.data.formats.sources import each_record, left_out_in
from inkdigit.reading.recogniser import Recogniser
from inkdigit.reading.weights import Model
from inkdigit.training.text_evaluation import without

CHECKED_SAMPLES = 1000  # of each source
NAMED_SAMPLES = 20


def report_on(model: Model, data: DataSet, progress: Progress = silent, processes: int = 1) -> Iterator[str]:
    """Lines for the user: how many samples are still read otherwise, and which."""
    records = list(islice(data.records(), CHECKED_SAMPLES + 1))
    checked = records[:CHECKED_SAMPLES]
    reader = partial(read_as_line if data.has_texts or data.exact else read_as_digit, Recogniser(model))
    check = partial(disagreement, reader, data.has_texts, left_out_in(data))
    outcomes = each_record(check, checked, 50, processes)
    misses = list(filter(None, tracked(outcomes, f"Checking {data.path.name}", progress, len(checked))))

    samples = f"the {'first ' * (checked != records)}{counted(len(checked), 'sample')} of {data.path}"
    if not misses:
        yield f"The new model agrees with {samples}."
        return
    yield f"The new model still reads {len(misses):,} of {samples} otherwise:"
    yield from (f"  {miss}" for miss in misses[:NAMED_SAMPLES])
    if len(misses) > NAMED_SAMPLES:
        yield f"  and {len(misses) - NAMED_SAMPLES:,} more."
    yield "Check those labels, and look for like writing under another label. If all are right, add more."


def read_as_line(recogniser: Recogniser, record: Record) -> str:
    return recogniser.read(record.load()).text


def read_as_digit(recogniser: Recogniser, record: Record) -> str:
    digit = recogniser.predict(record.load()).digit
    return "?" if digit is None else str(digit)


def disagreement(
    reader: Callable[[Record], str], has_texts: bool, ignored: str, record: Record
) -> str | None:
    text = attempt(reader, record)
    if isinstance(text, InputError):
        return f"{record.where}: {text}"
    if is_no_digit(record.label):
        label, agrees = "none", not any(map(str.isdigit, text))  # a sign is no digit either
    else:
        label = text_of(record.label) if has_texts else str(class_of(record.label))
        agrees = without(ignored, label) == without(ignored, text)
    return None if agrees else f"{record.where}: labelled {label}, read as {text or 'nothing'}"
