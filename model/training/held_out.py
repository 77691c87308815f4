"""A model's accuracy on the built-in samples that nothing is ever trained on."""

from dataclasses import replace
from typing import Any

import numpy as np

from inkdigit.data.samples import NO_DIGIT
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import DIGIT_CLASSES, Model
from inkdigit.training.evaluation import evaluate
from inkdigit.training.examples import examples
from inkdigit.training.sources import samples_of

VARIED_SAMPLES = 4000
VARIED_SEED = 2**64  # beyond any seed of a training


def held_out_sources(model: Model) -> list[str]:
    return ["synthetic"] if model.features == "trajectory" else ["digits", "synthetic"]


def held_out_accuracy(model: Model) -> dict[str, float]:
    reader = DigitReader(model)
    return {
        source: evaluate(reader, samples_of(source, held_out=True)).accuracy
        for source in held_out_sources(model)
    }


def varied_accuracies(*models: Model) -> list[float]:
    """On digits in all the synthesiser's pens, which show harm that a single pen hides."""
    inputs, labels = examples(models[0].features, [], VARIED_SAMPLES, 0, VARIED_SEED)
    inputs, labels = inputs[labels < NO_DIGIT], labels[labels < NO_DIGIT]
    outputs = (
        model.network.predict(inputs)[:, list(map(model.classes.index, DIGIT_CLASSES))] for model in models
    )
    return [float(np.mean(each.argmax(axis=1) == labels)) for each in outputs]


def scored(model: Model, **origin: Any) -> Model:
    """The model with its record: how it was made, and how well it does."""
    return replace(model, training={**origin, "held_out_accuracy": held_out_accuracy(model)})
