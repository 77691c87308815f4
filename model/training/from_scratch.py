"""Training a digit network from random weights."""

from dataclasses import replace

import numpy as np

from inkdigit.common.progress import Progress, silent
from inkdigit.ink.features import FEATURES
from inkdigit.network.recurrent import build
from inkdigit.reading.weights import CLASSES, DIGIT_CLASSES, Model
from inkdigit.training.examples import examples, one_hot
from inkdigit.training.fitting import fit
from inkdigit.training.held_out import scored
from inkdigit.training.recipe import Recipe
from inkdigit.training.sources import real_samples


def from_scratch(recipe: Recipe, seed: int, progress: Progress = silent, processes: int = 1) -> Model:
    real = real_samples(recipe.data, progress, processes)
    sources = list(real.values())
    synthetic = recipe.synthetic if "synthetic" in recipe.data else 0
    inputs, labels = examples(
        recipe.features, sources, synthetic, recipe.distorted, seed, progress, processes
    )

    classes = CLASSES[: max(len(DIGIT_CLASSES), int(labels.max()) + 1)]
    shape = replace(recipe.architecture, inputs=FEATURES[recipe.features].shape[-1], outputs=len(classes))
    network, rng = build(shape), np.random.default_rng(seed)
    network.randomise(rng, recipe.hyperparameters.spread)
    targets = one_hot(labels, classes, recipe.label_smoothing)
    fit(network, recipe.hyperparameters, inputs, targets, rng, progress)
    model = Model(network, recipe.features, classes=classes)
    counts = {source: len(samples) for source, samples in real.items()}
    return scored(model, recipe=recipe.settings(), seed=seed, samples=counts)
