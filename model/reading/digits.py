"""From ink to an answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, TypeVar

from inkdigit.common.arrays import Floats
from inkdigit.common.cores import chunks
from inkdigit.common.errors import InputError, attempt
from inkdigit.ink.features import FEATURES, as_drawing
from inkdigit.ink.ink import Ink
from inkdigit.reading.results import Answer
from inkdigit.reading.weights import Model

T = TypeVar("T")
MIN_CONFIDENCE = 0.5
AT_ONCE = 64


class DigitReader:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.identity = model.identity()
        self.features = FEATURES[model.features].of

    def outputs(self, inks: Sequence[Ink]) -> Floats:
        """(inks, 10 to 12). Clipped, since tanh, ReLU and linear outputs can leave the targets' range."""
        return self.model.network.predict(self.features(inks)).clip(0, 1)

    def answers(self, inks: Sequence[Ink | None], min_confidence: float = MIN_CONFIDENCE) -> list[Answer]:
        written = [ink for ink in inks if ink]
        rows = iter(self.outputs(written).tolist() if written else [])
        return [self.answer(next(rows), min_confidence) if ink else self.declined("blank") for ink in inks]

    def answer_each(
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
        digits = outputs[:10]
        confidence = max(digits)
        # Sigmoid outputs can be high for two digits at once, which is near no one-hot vector either.
        torn = sorted(digits)[-2] > max(0.5, 1 - min_confidence)
        if sum(outputs[10:]) > confidence:
            return Answer(None, confidence, digits, "not_a_digit", self.identity)
        if confidence < min_confidence or torn:
            return Answer(None, confidence, digits, "uncertain", self.identity)
        return Answer(digits.index(confidence), confidence, digits, None, self.identity)

    def declined(self, reason: Literal["blank", "not_a_digit"]) -> Answer:
        return Answer(None, 0.0, [0.0] * 10, reason, self.identity)
