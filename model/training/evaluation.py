"""How well a model reads labelled samples."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from inkdigit.common.arrays import Integers
from inkdigit.common.cores import chunks
from inkdigit.data.samples import NO_DIGIT, Sample
from inkdigit.reading.digits import DigitReader

BINS = 10
MAX_MISSES = 600


@dataclass
class Evaluation:
    """A digit counts as right where it is the best guess, and a non-digit where it is declined."""

    confusion: Integers = field(default_factory=lambda: np.zeros((NO_DIGIT + 1,) * 2, int))  # label × guess
    declined: int = 0
    wrong: int = 0  # answered, with another digit
    by_confidence: Any = field(default_factory=lambda: np.zeros((BINS, 3)))  # count, confidence, right
    misses: list[tuple[Sample, int]] = field(default_factory=list)

    @property
    def count(self) -> int:
        return int(self.confusion.sum())

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.count)

    def summary(self) -> dict[str, Any]:
        right = self.confusion.diagonal()
        labelled, guessed = self.confusion.sum(axis=1), self.confusion.sum(axis=0)
        counts, confidences, hits = self.by_confidence.T
        has_none = labelled[NO_DIGIT] or guessed[NO_DIGIT]
        return {
            "count": self.count,
            "accuracy": self.accuracy,
            "declined": self.declined / self.count,
            "wrong": self.wrong / self.count,
            "calibration_error": float(np.abs(confidences - hits).sum() / max(counts.sum(), 1)),
            "per_digit": [
                {
                    "digit": None if label == NO_DIGIT else int(label),
                    "count": int(labelled[label]),
                    "recall": float(right[label] / labelled[label]),
                    "precision": float(right[label] / max(guessed[label], 1)),
                }
                for label in np.flatnonzero(labelled)
            ],
            "confusion": (self.confusion if has_none else self.confusion[:NO_DIGIT, :NO_DIGIT]).tolist(),
        }


def evaluate(reader: DigitReader, samples: Iterable[Sample]) -> Evaluation:
    result = Evaluation()
    for chunk in chunks(samples, 256):
        answers = reader.answers([None if each.is_blank else each.ink for each in chunk])
        for sample, answer in zip(chunk, answers, strict=True):
            guess = answer.outputs.index(answer.confidence)
            # A blank or a tap never reaches the network, so its outputs are all 0 and hold no best guess.
            if answer.digit is None and (sample.label == NO_DIGIT or not answer.confidence):
                guess = NO_DIGIT
            if sample.label != NO_DIGIT:
                band = min(int(answer.confidence * BINS), BINS - 1)
                result.by_confidence[band] += (1, answer.confidence, guess == sample.label)
            result.confusion[sample.label, guess] += 1
            result.declined += answer.digit is None
            result.wrong += answer.digit not in (None, sample.label)
            if guess != sample.label and len(result.misses) < MAX_MISSES:
                result.misses.append((sample, guess))
    return result
