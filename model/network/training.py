"""The training loop. It yields after each epoch, and leaves showing and stopping to its caller."""

import math
from collections.abc import Iterator

import numpy as np

from model.arrays import Floats
from model.errors import RefusalError
from model.network.learner import Learner
from model.network.learning import Learning
from model.network.network import Network

MAX_WEIGHT = 1e6  # no net that is still learning has a weight near this


def step_counts(learning: Learning, samples: int) -> tuple[int, int]:
    """The steps in one epoch, and in all."""
    per_epoch = math.ceil(samples / (learning.batch or samples))
    return per_epoch, learning.steps or learning.epochs * per_epoch


def epoch_count(learning: Learning, samples: int) -> int:
    per_epoch, steps = step_counts(learning, samples)
    return math.ceil(steps / per_epoch)


def train(
    network: Network, learning: Learning, inputs: Floats, targets: Floats, rng: np.random.Generator
) -> Iterator[float]:
    """Change the network's weights in place, and yield each epoch's mean loss."""
    learner, count = Learner(network, learning), len(inputs)
    size = learning.batch or count
    per_epoch, steps = step_counts(learning, count)
    for first in range(0, steps, per_epoch):
        order = rng.integers(count, size=count) if learning.steps and size < count else rng.permutation(count)
        outputs, wanted = [], []
        with np.errstate(all="ignore"):  # overflow is reported below, as divergence
            for step in range(min(per_epoch, steps - first)):
                batch = order[step * size : (step + 1) * size]
                rows, row_targets = network.rows(inputs.take(batch, axis=0), targets.take(batch, axis=0))
                outputs.append(learner.step(rows, row_targets, (first + step) / steps))
                wanted.append(row_targets)
            seen = np.concatenate(outputs)
            loss = learner.loss.total(seen, np.concatenate(wanted)) / len(seen)
        if not (math.isfinite(loss) and np.abs(network.weights).max() < MAX_WEIGHT):
            raise RefusalError(
                f"Training diverged in epoch {first // per_epoch + 1}: {remedy(learning)}.", "diverged"
            )
        yield loss


def remedy(learning: Learning) -> str:
    advice = [f"lower --rate (now {learning.rate:g})" if learning.rule.combines else "raise --damping"]
    if learning.momentum:
        advice.append(f"lower --momentum (now {learning.momentum:g})")
    if learning.zero_sum:
        advice.append(f"lower --zero-sum (now {learning.zero_sum:g})")
    if learning.decay and learning.decay_into == "change":
        advice.append("use --decay-into slope")
    return ", or ".join(advice)
