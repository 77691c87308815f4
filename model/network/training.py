"""The training loop. It yields after each epoch, and leaves showing and stopping to its caller."""

import math
from collections.abc import Iterator

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import InputError
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.network import Network
from inkdigit.network.optimizer import Optimizer

MAX_WEIGHT = 1e6  # no net that is still learning has a weight near this


def step_counts(hyperparameters: Hyperparameters, samples: int) -> tuple[int, int]:
    """The steps in one epoch, and in all."""
    per_epoch = math.ceil(samples / (hyperparameters.batch or samples))
    return per_epoch, hyperparameters.steps or hyperparameters.epochs * per_epoch


def epoch_count(hyperparameters: Hyperparameters, samples: int) -> int:
    per_epoch, steps = step_counts(hyperparameters, samples)
    return math.ceil(steps / per_epoch)


def train(
    network: Network,
    hyperparameters: Hyperparameters,
    inputs: Floats,
    targets: Floats,
    rng: np.random.Generator,
) -> Iterator[float]:
    """Change the network's weights in place, and yield each epoch's mean loss."""
    optimizer, count = Optimizer(network, hyperparameters), len(inputs)
    size = hyperparameters.batch or count
    per_epoch, steps = step_counts(hyperparameters, count)
    for first in range(0, steps, per_epoch):
        order = (
            rng.integers(count, size=count)
            if hyperparameters.steps and size < count
            else rng.permutation(count)
        )
        outputs, wanted = [], []
        with np.errstate(all="ignore"):  # overflow is reported below, as divergence
            for step in range(min(per_epoch, steps - first)):
                batch = order[step * size : (step + 1) * size]
                rows, row_targets = network.rows(inputs.take(batch, axis=0), targets.take(batch, axis=0))
                outputs.append(optimizer.step(rows, row_targets, (first + step) / steps))
                wanted.append(row_targets)
            seen = np.concatenate(outputs)
            loss = optimizer.loss.total(seen, np.concatenate(wanted)) / len(seen)
        if not (math.isfinite(loss) and np.abs(network.weights).max() < MAX_WEIGHT):
            raise InputError(
                f"Training diverged in epoch {first // per_epoch + 1}: {remedy(hyperparameters)}.", "diverged"
            )
        yield loss


def remedy(hyperparameters: Hyperparameters) -> str:
    advice = [
        f"lower --rate (now {hyperparameters.rate:g})" if hyperparameters.rule.combines else "raise --damping"
    ]
    if hyperparameters.momentum:
        advice.append(f"lower --momentum (now {hyperparameters.momentum:g})")
    if hyperparameters.zero_sum:
        advice.append(f"lower --zero-sum (now {hyperparameters.zero_sum:g})")
    if hyperparameters.decay and hyperparameters.decay_into == "change":
        advice.append("use --decay-into slope")
    return ", or ".join(advice)
