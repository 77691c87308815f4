"""Fitting a digit network to handwriting that has no labels."""

from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, silent
from inkdigit.data.samples import Sample
from inkdigit.ink.ink import Ink
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import Model
from inkdigit.training.held_out import scored
from inkdigit.training.rehearsal import TUNING_RECIPE, Tuning

ROUNDS = 4


def adapted(old: Model, inks: list[Ink], seed: int, progress: Progress = silent, processes: int = 1) -> Model:
    """Self-organised backpropagation: each target is the one-hot vector nearest to the net's own output.

    The net learns that target on distorted copies too, which spreads what it is sure of to what it is not.
    """
    tuning = Tuning(old, seed, progress, processes)
    for number in range(ROUNDS):
        answers = DigitReader(tuning.model).answers(inks)
        determined = [
            Sample(ink, answer.digit)
            for ink, answer in zip(inks, answers, strict=True)
            if answer.digit is not None
        ]
        require(determined, "The model is sure of none of these samples, so it has nothing to learn from.")
        tuning.learn(TUNING_RECIPE, [determined], seed + number)
    return scored(
        tuning.model, adapted_to=len(inks), determined=len(determined), seed=seed, started_from=old.identity()
    )
