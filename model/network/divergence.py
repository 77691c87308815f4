"""Telling when training has run away, and which setting to change."""

import math

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.common.errors import InputError, require
from inkdigit.network.feed_forward import FeedForward
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.optimizer import Optimizer

MAX_WEIGHT = 1e6  # no net that is still learning has a weight near this
LARGE_WEIGHT = 20  # saturates a neuron on its own
CHECKED_SAMPLES = 2000


def check_finite(optimizer: Optimizer, loss: float) -> None:
    if not (math.isfinite(loss) and np.abs(optimizer.network.weights).max() < MAX_WEIGHT):
        advice = remedy(optimizer.hyperparameters)
        raise InputError(f"Training diverged by step {optimizer.steps_taken:,}: {advice}.", "diverged")


def check_learned(network: FeedForward, settings: Hyperparameters, inputs: Floats, targets: Floats) -> None:
    """Saturated neurons keep the loss finite however far the weights have run off."""
    if np.abs(network.weights).max() <= LARGE_WEIGHT + settings.spread:
        return
    stride = len(inputs) // CHECKED_SAMPLES + 1
    guesses, wanted = classes(network.predict(inputs[::stride])), classes(targets[::stride])
    commonest = np.bincount(wanted).max() / len(wanted)
    require(
        np.mean(guesses == wanted) > min(commonest + 0.05, 0.5),
        f"Training diverged, and the net only guesses: {remedy(settings)}.",
        "diverged",
    )


def classes(outputs: Floats) -> Integers:
    """The largest output's number; a lone output says yes or no."""
    answers: Integers = outputs.argmax(axis=1) if outputs.shape[1] > 1 else (outputs[:, 0] > 0.5).astype(int)
    return answers


def remedy(settings: Hyperparameters) -> str:
    advice = [f"lower `rate` (now {settings.rate:g})" if settings.rule.combines else "raise `damping`"]
    if settings.momentum:
        advice.append(f"lower `momentum` (now {settings.momentum:g})")
    if settings.zero_sum:
        advice.append(f"lower `zero_sum` (now {settings.zero_sum:g})")
    if settings.decay and settings.decay_into == "change":
        advice.append("use `decay_into=slope`")
    return ", or ".join(advice)
