"""Teaching a trained digit network new samples, without its forgetting the old ones."""

from dataclasses import replace

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.common.progress import Progress, silent
from inkdigit.data.digits import digit_samples
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.recurrent import build
from inkdigit.network.rules import Adam
from inkdigit.reading.weights import Model
from inkdigit.training.examples import examples, one_hot, samples_of
from inkdigit.training.fitting import fit
from inkdigit.training.held_out import scored
from inkdigit.training.recipe import Recipe

# Gentle enough to move a trained net only a little.
TUNING_RECIPE = Recipe(
    hyperparameters=Hyperparameters(Adam(), rate=0.0004, batch=128, epochs=4, schedule="cosine"),
    data=(),
    distorted=6000,
)
REHEARSED = 12_000


class Tuning:
    """Trains a copy of a model on new samples, rehearsing its old answers so that it does not forget."""

    def __init__(self, old: Model, seed: int, progress: Progress, processes: int) -> None:
        self.model = replace(old, network=build(old.network.architecture, old.network.weights.copy()))
        self.rng, self.progress = np.random.default_rng(seed), progress
        digits = [] if old.features == "trajectory" else [digit_samples(held_out=False)]
        self.rehearsed, _ = examples(old.features, digits, REHEARSED, 0, seed + 1, progress, processes)
        self.old_answers = old.network.predict(self.rehearsed).clip(0, 1)

    def learn(self, recipe: Recipe, inputs: Floats, labels: Integers) -> None:
        targets = one_hot(labels, self.model.classes, recipe.label_smoothing)
        inputs, targets = np.vstack([inputs, self.rehearsed]), np.vstack([targets, self.old_answers])
        fit(self.model.network, recipe.hyperparameters, inputs, targets, self.rng, self.progress)


def fine_tuned(
    old: Model, recipe: Recipe, seed: int, progress: Progress = silent, processes: int = 1
) -> Model:
    names = [source for source in recipe.data if source != "synthetic"]
    sources = [list(samples_of(name, progress=progress, processes=processes)) for name in names]
    synthetic = recipe.synthetic if "synthetic" in recipe.data else 0
    inputs, labels = examples(
        recipe.features, sources, synthetic, recipe.distorted, seed, progress, processes
    )
    tuning = Tuning(old, seed, progress, processes)
    tuning.learn(recipe, inputs, labels)
    return scored(tuning.model, recipe=recipe.settings(), seed=seed, started_from=old.identity())
