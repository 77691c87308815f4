"""Losses, each beside its derivative. A loss changes only the start of the backward pass."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.activations import Activation, Sigmoid, Softmax


@dataclass(frozen=True)
class Loss(ABC):
    output: Activation

    # True where the errors are already the output layer's deltas, −∂E/∂a.
    cancels_derivative = False

    @abstractmethod
    def __call__(self, outputs: Floats, targets: Any) -> tuple[float, Floats]:
        """E, summed over the samples, and the errors e = −∂E/∂x of the output neurons."""


class Squared(Loss):
    """E = ½·Σ(t − x)²."""

    def __call__(self, outputs: Floats, targets: Floats) -> tuple[float, Floats]:
        errors = targets - outputs
        return 0.5 * float(np.vdot(errors, errors)), errors


class Absolute(Loss):
    """E = Σ|t − x|."""

    def __call__(self, outputs: Floats, targets: Floats) -> tuple[float, Floats]:
        return float(np.abs(targets - outputs).sum()), np.sign(targets - outputs)


class CrossEntropy(Loss):
    """E = −Σ t·ln x, for softmax or sigmoid outputs, whose θ′ cancels against the logarithm's derivative."""

    cancels_derivative = True

    def __call__(self, outputs: Floats, targets: Floats) -> tuple[float, Floats]:
        if isinstance(self.output, Softmax):
            return surprise(outputs, targets), targets - outputs
        # Each sigmoid answers a yes-or-no question of its own.
        total = surprise(outputs, targets) + surprise(1 - outputs, 1 - targets)
        return total, self.output.steepness * (targets - outputs)


def surprise(chances: Floats, targets: Floats) -> float:
    return -float(np.vdot(targets, np.log(chances + 1e-37)))  # the smallest of float32 keeps ln finite


LOSSES: frozendict[str, type[Loss]] = frozendict(
    {"squared": Squared, "absolute": Absolute, "cross-entropy": CrossEntropy}
)


class MapTargets(NamedTuple):
    """Both are (samples, …, outputs). An output counts for nothing where its importance is 0."""

    values: Floats
    importance: Floats


@dataclass(frozen=True)
class MapLoss(Loss):
    """For linear outputs that make maps of a picture, of which the first few answer yes-or-no questions.

    Those go through a sigmoid and cost their cross-entropy, and the others cost ½·(t − x)². For both,
    δ = t − x.
    """

    questions: int = 0

    def __call__(self, outputs: Floats, targets: MapTargets) -> tuple[float, Floats]:
        values, importance = (each.reshape(outputs.shape) for each in targets)
        is_question = np.arange(outputs.shape[1]) < self.questions
        errors = values - np.where(is_question, Sigmoid()(outputs), outputs)
        softplus = outputs.clip(0) + np.log1p(np.exp(-np.abs(outputs)))  # ln(1 + eᵃ), without overflow
        costs = np.where(is_question, softplus - values * outputs, 0.5 * errors**2)
        return float(np.vdot(importance, costs)), importance * errors
