"""From ink to an answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from inkdigit.common.arrays import Floats
from inkdigit.common.cores import chunks
from inkdigit.common.errors import InputError, attempt
from inkdigit.ink.features import FEATURES, as_drawing
from inkdigit.ink.ink import Drawing, Ink
from inkdigit.ink.taps import without_taps
from inkdigit.reading.results import Answer
from inkdigit.reading.weights import DIGIT_CLASSES, Model

MIN_CONFIDENCE = 0.5
AT_ONCE = 64  # inks that go through the network together
HIGH_OUTPUT = 0.5  # midway between the targets for "no" and "yes"


def meant(ink: Ink | None) -> Ink | None:
    """The ink without stray taps."""
    return without_taps(ink) if isinstance(ink, Drawing) else ink


class DigitReader:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.identity = model.identity()
        self.features = FEATURES[model.features].of
        # Which of the network's outputs stand for digits, and which for anything else.
        self.digits = [int(name) for name in DIGIT_CLASSES if name in model.classes]
        self.digit_outputs = [model.classes.index(str(digit)) for digit in self.digits]
        self.other_outputs = [index for index, name in enumerate(model.classes) if name not in DIGIT_CLASSES]

    def outputs(self, inks: Sequence[Ink]) -> Floats:
        """(inks, classes). Clipped, since tanh, ReLU and linear outputs can leave the targets' range."""
        return self.model.network.predict(self.features(inks)).clip(0, 1)

    def digit_chances(self, inks: Sequence[Ink]) -> Floats:
        return self.outputs(inks)[:, self.digit_outputs]

    def answers(self, inks: Sequence[Ink | None], min_confidence: float = MIN_CONFIDENCE) -> list[Answer]:
        cleaned = [meant(ink) for ink in inks]
        written = [ink for ink in cleaned if ink]
        rows = iter(self.outputs(written).tolist() if written else [])
        return [
            self.answer(next(rows), min_confidence)
            if clean
            else self.declined("not_a_digit" if ink else "blank")
            for ink, clean in zip(inks, cleaned, strict=True)
        ]

    def answer_each[T](
        self, items: Iterable[T], ink_of: Callable[[T], Ink | None], min_confidence: float = MIN_CONFIDENCE
    ) -> Iterator[Answer | InputError]:
        """Answers in order; an item that is refused gets its error, and does not stop the rest."""
        for chunk in chunks(items, AT_ONCE):
            inks = [attempt(lambda item: self.accepted(ink_of(item)), item) for item in chunk]
            good = [ink for ink in inks if not isinstance(ink, InputError)]
            answers = iter(self.answers(good, min_confidence))
            yield from (ink if isinstance(ink, InputError) else next(answers) for ink in inks)

    def accepted(self, ink: Ink | None) -> Ink | None:
        return as_drawing(ink) if ink and self.model.features == "trajectory" else ink

    def answer(self, outputs: list[float], min_confidence: float) -> Answer:
        digits = [outputs[index] for index in self.digit_outputs]
        confidence = max(digits)
        # Sigmoid outputs can be high for two digits at once, which is near no one-hot vector either.
        torn = sorted([0, *digits])[-2] > max(HIGH_OUTPUT, 1 - min_confidence)
        if sum(outputs[index] for index in self.other_outputs) > confidence:
            return Answer(None, confidence, digits, "not_a_digit", self.identity)
        if confidence < min_confidence or torn:
            return Answer(None, confidence, digits, "uncertain", self.identity)
        return Answer(self.digits[digits.index(confidence)], confidence, digits, None, self.identity)

    def declined(self, reason: Literal["blank", "not_a_digit"]) -> Answer:
        return Answer(None, 0.0, [0.0] * len(self.digits), reason, self.identity)
