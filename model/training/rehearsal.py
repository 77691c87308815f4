"""Teaching a trained digit network new samples, while it rehearses its old answers so as not to forget."""

from dataclasses import replace

import numpy as np

from inkdigit.common.progress import Progress
from inkdigit.data.digits import digit_samples
from inkdigit.data.samples import Sample
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.recurrent import build
from inkdigit.network.rules import Adam
from inkdigit.reading.weights import Model
from inkdigit.training.examples import examples, one_hot
from inkdigit.training.fitting import fit
from inkdigit.training.recipe import Recipe

# Gentle enough to move a trained net only a little.
TUNING_RECIPE = Recipe(
    hyperparameters=Hyperparameters(Adam(), rate=0.0004, batch=128, epochs=4, schedule="cosine"),
    data=(),
    distorted=6000,
)
REHEARSED = 12_000
# A sample is distorted, and in a small source repeated, at most this often. That is enough to learn a
# single correction, and too little for a single wrong label to outweigh the rehearsal.
COPIES_OF_EACH = 20
SMALL_SOURCE = 400  # samples


class Tuning:
    """Trains a copy of a model on new samples, rehearsing its old answers so that it does not forget."""

    def __init__(self, old: Model, seed: int, progress: Progress, processes: int) -> None:
        self.model = replace(old, network=build(old.network.architecture, old.network.weights.copy()))
        self.rng, self.progress, self.processes = np.random.default_rng(seed), progress, processes
        digits = [] if old.features == "trajectory" else [digit_samples(held_out=False)]
        self.rehearsed, _ = examples(old.features, digits, REHEARSED, 0, seed + 1, progress, processes)
        self.old_answers = old.network.predict(self.rehearsed).clip(0, 1)

    def learn(self, recipe: Recipe, sources: list[list[Sample]], seed: int) -> None:
        inputs, targets = [self.rehearsed], [self.old_answers]
        parts = [([repeated(each)], 0, copies_of(each, recipe.distorted // len(sources))) for each in sources]
        if "synthetic" in recipe.data:
            parts.append(([], recipe.synthetic, 0))
        for part in parts:
            features, labels = examples(self.model.features, *part, seed, self.progress, self.processes)
            inputs.append(features)
            targets.append(one_hot(labels, self.model.classes, recipe.label_smoothing))
        network, hyperparameters = self.model.network, recipe.hyperparameters
        fit(network, hyperparameters, np.vstack(inputs), np.vstack(targets), self.rng, self.progress)


def repeated(samples: list[Sample]) -> list[Sample]:
    return samples * max(1, min(SMALL_SOURCE // len(samples), COPIES_OF_EACH))


def copies_of(samples: list[Sample], share: int) -> int:
    return min(share, COPIES_OF_EACH * len(samples))
