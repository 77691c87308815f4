"""A model's accuracy on the built-in samples that nothing is ever trained on."""

from dataclasses import replace
from typing import Any

from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import Model
from inkdigit.training.evaluation import evaluate
from inkdigit.training.examples import samples_of


def held_out_sources(model: Model) -> list[str]:
    return ["synthetic"] if model.features == "trajectory" else ["digits", "synthetic"]


def held_out_accuracy(model: Model) -> dict[str, float]:
    reader = DigitReader(model)
    return {
        source: evaluate(reader, samples_of(source, held_out=True)).accuracy
        for source in held_out_sources(model)
    }


def scored(model: Model, **origin: Any) -> Model:
    """The model with its record: how it was made, and how well it does."""
    return replace(model, training={**origin, "held_out_accuracy": held_out_accuracy(model)})
