"""The training loop. It yields its progress, and leaves showing, saving and stopping to its caller."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.divergence import check_finite
from inkdigit.network.feed_forward import FeedForward
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.optimizer import Optimizer


class Progress(NamedTuple):
    step: int  # the steps taken so far
    loss: float  # of an average sample since the last report


def train_on_batches(
    optimizer: Optimizer, batches: Iterable[tuple[Floats, Any]], steps: int, report_every: int = 1
) -> Iterator[Progress]:
    """Take a step on each batch of inputs and targets, until the optimizer has taken `steps` in all.

    To resume, pass an optimizer that was saved at a report, and the batches that it has not yet seen.
    """
    batches = iter(batches)
    while (left := steps - optimizer.steps_taken) > 0:
        total, samples = 0.0, 0
        with np.errstate(all="ignore"):  # overflow is reported below, as divergence
            for inputs, targets in islice(batches, min(report_every, left)):
                total += len(inputs) * optimizer.step(inputs, targets, optimizer.steps_taken / steps)
                samples += len(inputs)
        if not samples:
            raise ValueError(f"The batches ran out after {optimizer.steps_taken} of {steps} steps.")
        check_finite(optimizer, total)
        if optimizer.steps_taken == steps:
            optimizer.finish()
        yield Progress(optimizer.steps_taken, total / samples)


def train(
    network: FeedForward,
    hyperparameters: Hyperparameters,
    inputs: Floats,
    targets: Floats,
    rng: np.random.Generator,
) -> Iterator[float]:
    """Change the network's weights in place, and yield each epoch's mean loss."""
    per_epoch, steps = step_counts(hyperparameters, len(inputs))
    batches = (
        (inputs.take(batch, axis=0), targets.take(batch, axis=0))
        for batch in shuffled_batches(hyperparameters, len(inputs), rng)
    )
    for progress in train_on_batches(Optimizer(network, hyperparameters), batches, steps, per_epoch):
        yield progress.loss


def shuffled_batches(
    hyperparameters: Hyperparameters, samples: int, rng: np.random.Generator
) -> Iterator[Floats]:
    """The numbers of each batch's samples, without end. With `steps`, samples are drawn and put back."""
    size = hyperparameters.batch or samples
    drawn = hyperparameters.steps and size < samples
    while True:
        order = rng.integers(samples, size=samples) if drawn else rng.permutation(samples)
        yield from (order[start : start + size] for start in range(0, samples, size))


def step_counts(hyperparameters: Hyperparameters, samples: int) -> tuple[int, int]:
    """The steps in one epoch, and in all."""
    per_epoch = math.ceil(samples / min(hyperparameters.batch or samples, samples))
    return per_epoch, hyperparameters.steps or hyperparameters.epochs * per_epoch


def epoch_count(hyperparameters: Hyperparameters, samples: int) -> int:
    per_epoch, steps = step_counts(hyperparameters, samples)
    return math.ceil(steps / per_epoch)
