"""Trains methods on a task, and measures them all in the same way."""

import statistics
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from inkdigit.common.errors import InputError, require
from inkdigit.network.divergence import check_learned, classes
from inkdigit.network.network import Network
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.recurrent import build
from inkdigit.network.training import epoch_count, train
from inkdigit.training.recipe import Recipe, method_recipe
from inkdigit.training.tasks import TASKS, TOLERANCE


class Epoch(NamedTuple):
    number: int  # from 1
    loss: float  # the method's own, on the training samples
    error: float  # ½Σ(t − x)² of an average test sample, with x held to [0, 1]: the same for every method
    accuracy: float  # on the test samples
    solved: bool  # only a puzzle can be; it ends the run


def recipe_for(task: str, method: str, **given: Any) -> Recipe:
    """The method's preset, fitted to the task, with a user's settings on top."""
    require(task in TASKS, f"The task must be one of {', '.join(TASKS)}.")
    chosen = TASKS[task]
    recipe = method_recipe(method).changed(**chosen.settings).changed(**chosen.tuning.get(method, {}))
    shape = replace(recipe.architecture, inputs=chosen.inputs, outputs=chosen.outputs)
    recipe = replace(recipe, architecture=shape).changed(**given)
    require(recipe.features == "pixels", "The tasks have fixed inputs, for feed-forward nets only.")
    check_runs(recipe)
    return recipe


def check_runs(recipe: Recipe) -> None:
    """Refuse now what a run would refuse."""
    Optimizer(build(recipe.architecture), recipe.hyperparameters)


def epoch_cap(task: str, recipe: Recipe) -> int:
    """The most epochs that `learn` yields."""
    training, _ = TASKS[task].split(np.random.default_rng(0))
    return epoch_count(recipe.hyperparameters, len(training.inputs))


def learn(task: str, recipe: Recipe, seed: int, network: Network | None = None) -> Iterator[Epoch]:
    """One run, in `network` if the caller wants to keep it. Raises InputError, "diverged", if it diverges."""
    # Separate streams, so that every method gets the same split and, at the same shape, the same weights.
    for_split, for_weights, for_order = np.random.default_rng(seed).spawn(3)
    training, test = TASKS[task].split(for_split)
    network = network or build(recipe.architecture)
    network.randomise(for_weights, recipe.hyperparameters.spread)
    for number, loss in enumerate(train(network, recipe.hyperparameters, *training, for_order), 1):
        outputs = network.predict(test.inputs)
        error = 0.5 * float(np.square(test.targets - outputs.clip(0, 1)).sum()) / len(outputs)
        accuracy = float(np.mean(classes(outputs) == classes(test.targets)))
        solved = TASKS[task].is_puzzle and bool(np.abs(test.targets - outputs).max() < TOLERANCE)
        yield Epoch(number, loss, error, accuracy, solved)
        if solved:
            return
    check_learned(network, recipe.hyperparameters, *training)


@dataclass
class Run:
    """One seed's result. A run that diverged scores an accuracy of 0 and the cap on epochs."""

    curve: list[Epoch] = field(default_factory=list)
    accuracy: float = 0.0
    epochs: int = 0
    seconds: float = 0.0
    failure: str = ""

    @property
    def solved(self) -> bool:
        return any(epoch.solved for epoch in self.curve[-1:])


def run_to_end(task: str, recipe: Recipe, seed: int) -> Run:
    run = Run(epochs=epoch_cap(task, recipe))
    start = time.perf_counter()
    try:
        for epoch in learn(task, recipe, seed):
            run.curve.append(epoch)
        run.accuracy, run.epochs = epoch.accuracy, epoch.number
    except InputError as error:
        if error.code != "diverged":
            raise
        run.failure = str(error)
    run.seconds = time.perf_counter() - start
    return run


def summary(method: str, runs: Iterable[Run]) -> dict[str, Any]:
    accuracies, epochs, seconds = zip(*((run.accuracy, run.epochs, run.seconds) for run in runs), strict=True)
    return {
        "method": method,
        "accuracy": statistics.fmean(accuracies),
        "epochs": statistics.median_high(epochs),
        "seconds": statistics.fmean(seconds),
    }
