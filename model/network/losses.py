"""Losses. A loss changes only the start of the backward recursion."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.activations import Activation, Softmax


@dataclass(frozen=True)
class Loss(ABC):
    output: Activation

    # True where `errors` are already those of the output neurons' sums.
    cancels_derivative = False

    @abstractmethod
    def total(self, outputs: Floats, targets: Floats) -> float:
        """E, summed over the samples."""

    @abstractmethod
    def errors(self, outputs: Floats, targets: Floats) -> Floats:
        """e = −∂E/∂x at the output neurons."""


class Squared(Loss):
    def total(self, outputs: Floats, targets: Floats) -> float:
        return 0.5 * float(np.square(targets - outputs).sum())

    def errors(self, outputs: Floats, targets: Floats) -> Floats:
        return targets - outputs


class Absolute(Loss):
    def total(self, outputs: Floats, targets: Floats) -> float:
        return float(np.abs(targets - outputs).sum())

    def errors(self, outputs: Floats, targets: Floats) -> Floats:
        signs: Floats = np.sign(targets - outputs)
        return signs


class CrossEntropy(Loss):
    """For softmax or sigmoid outputs, whose θ′ cancels against the logarithm's derivative."""

    cancels_derivative = True

    def total(self, outputs: Floats, targets: Floats) -> float:
        tiny = np.finfo(outputs.dtype).tiny
        likelihood = targets * np.log(outputs + tiny)
        if not isinstance(self.output, Softmax):  # each sigmoid answers a yes-or-no question of its own
            likelihood += (1 - targets) * np.log(1 - outputs + tiny)
        return -float(likelihood.sum())

    def errors(self, outputs: Floats, targets: Floats) -> Floats:
        misses: Floats = targets - outputs
        return misses if isinstance(self.output, Softmax) else misses * self.output.slope


LOSSES: dict[str, type[Loss]] = {"squared": Squared, "absolute": Absolute, "cross-entropy": CrossEntropy}
