"""Making models: from a recipe, from a model and labelled samples, or from a model and unlabelled ones."""

from dataclasses import replace
from typing import Any

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import require
from inkdigit.common.terminal import progress
from inkdigit.data.digits import digit_samples
from inkdigit.data.samples import Sample
from inkdigit.ink.features import FEATURES
from inkdigit.ink.ink import Ink
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.network import Network
from inkdigit.network.recurrent import build
from inkdigit.network.rules import Adam
from inkdigit.network.training import epoch_count, remedy, train
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import Model
from inkdigit.training.evaluation import evaluate
from inkdigit.training.examples import examples, one_hot, samples_of
from inkdigit.training.recipe import Recipe

# Gentle enough to move a trained net only a little.
TUNING_RECIPE = Recipe(
    hyperparameters=Hyperparameters(Adam(), rate=0.0004, batch=128, epochs=4, schedule="cosine"),
    data=(),
    distorted=6000,
)
REHEARSED = 12_000
ADAPTING_ROUNDS = 4


def fit(
    network: Network,
    hyperparameters: Hyperparameters,
    inputs: Floats,
    targets: Floats,
    rng: np.random.Generator,
) -> None:
    epochs = progress(
        train(network, hyperparameters, inputs, targets, rng),
        "Training",
        epoch_count(hyperparameters, len(inputs)),
    )
    for loss in epochs:
        epochs.set_postfix(loss=f"{loss:.4f}", refresh=False)
    # Saturated neurons keep the numbers finite however far the weights have run off.
    step = len(inputs) // 2000 + 1
    guesses, wanted = network.predict(inputs[::step]).argmax(axis=1), targets[::step].argmax(axis=1)
    guessing = np.mean(guesses == wanted) < min(np.bincount(wanted).max() / len(wanted) + 0.05, 0.5)
    ran_off = np.abs(network.weights).max() > 20 + hyperparameters.spread
    require(
        not (guessing and ran_off), f"Training diverged, and the net only guesses: {remedy(hyperparameters)}."
    )


def recipe_examples(recipe: Recipe, seed: int) -> tuple[Floats, Floats]:
    sources = [list(samples_of(source)) for source in recipe.data if source != "synthetic"]
    synthetic = recipe.synthetic if "synthetic" in recipe.data else 0
    return examples(recipe.features, sources, synthetic, recipe.distorted, seed)


def from_scratch(recipe: Recipe, seed: int) -> Model:
    inputs, labels = recipe_examples(recipe, seed)
    outputs = max(10, int(labels.max()) + 1)
    network = build(replace(recipe.architecture, inputs=FEATURES[recipe.features].shape[-1], outputs=outputs))
    rng = np.random.default_rng(seed)
    network.randomise(rng, recipe.hyperparameters.spread)
    fit(network, recipe.hyperparameters, inputs, one_hot(labels, outputs, recipe.label_smoothing), rng)
    return scored(Model(network, recipe.features), recipe=recipe.settings(), seed=seed)


class Tuning:
    """Trains a copy of a model on new samples, rehearsing its old answers so that it does not forget."""

    def __init__(self, old: Model, seed: int) -> None:
        self.model = Model(build(old.network.architecture, old.network.weights.copy()), old.features)
        self.rng = np.random.default_rng(seed)
        digits = [] if old.features == "trajectory" else [digit_samples(held_out=False)]
        self.rehearsed, _ = examples(old.features, digits, REHEARSED, 0, seed + 1)
        self.old_answers = old.network.predict(self.rehearsed).clip(0, 1)

    def learn(self, recipe: Recipe, inputs: Floats, labels: Floats) -> None:
        targets = one_hot(labels, self.old_answers.shape[1], recipe.label_smoothing)
        inputs, targets = np.vstack([inputs, self.rehearsed]), np.vstack([targets, self.old_answers])
        fit(self.model.network, recipe.hyperparameters, inputs, targets, self.rng)


def fine_tuned(old: Model, recipe: Recipe, seed: int) -> Model:
    inputs, labels = recipe_examples(recipe, seed)
    tuning = Tuning(old, seed)
    tuning.learn(recipe, inputs, labels)
    return scored(tuning.model, recipe=recipe.settings(), seed=seed, started_from=old.identity())


def adapted(old: Model, inks: list[Ink], seed: int) -> Model:
    """Self-organised backpropagation: each target is the one-hot vector nearest to the net's own output.

    The net learns that target on distorted copies too, which spreads what it is sure of to what it is not.
    """
    tuning = Tuning(old, seed)
    for number in range(ADAPTING_ROUNDS):
        answers = DigitReader(tuning.model).answers(inks)
        determined = [
            Sample(ink, answer.digit)
            for ink, answer in zip(inks, answers, strict=True)
            if answer.digit is not None
        ]
        require(determined, "The model is sure of none of these samples, so it has nothing to learn from.")
        copies = min(20 * len(determined), TUNING_RECIPE.distorted)
        tuning.learn(TUNING_RECIPE, *examples(old.features, [determined], 0, copies, seed + number))
    return scored(
        tuning.model, adapted_to=len(inks), determined=len(determined), seed=seed, started_from=old.identity()
    )


def held_out_sources(model: Model) -> list[str]:
    return ["synthetic"] if model.features == "trajectory" else ["digits", "synthetic"]


def scored(model: Model, **origin: Any) -> Model:
    recogniser = DigitReader(model)
    scores = {
        source: evaluate(recogniser, samples_of(source, held_out=True)).accuracy
        for source in held_out_sources(model)
    }
    return replace(model, training={**origin, "held_out_accuracy": scores})
