"""Activations x = θ(a), each beside its derivative. Arrays are (samples, neurons)."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats


@dataclass(frozen=True)
class Activation(ABC):
    steepness: float = 1.0  # s, which users set as `slope`

    @abstractmethod
    def __call__(self, sums: Floats) -> Floats: ...

    @abstractmethod
    def deltas(self, errors: Floats, sums: Floats, outputs: Floats) -> Floats:
        """δ = e·θ′(a): the errors carried from the neurons' outputs back to their sums."""


class Linear(Activation):
    def __call__(self, sums: Floats) -> Floats:
        return sums

    def deltas(self, errors: Floats, sums: Floats, outputs: Floats) -> Floats:
        return errors


class StepFunction(Linear):
    """Has no useful derivative: the delta rule passes the error through as if it were linear."""

    def __call__(self, sums: Floats) -> Floats:
        return (sums > 0).astype(sums.dtype)


class Sigmoid(Activation):
    def __call__(self, sums: Floats) -> Floats:
        # Equal to 1 / (1 + exp(−s·a)), and cannot overflow.
        outputs: Floats = 0.5 + 0.5 * np.tanh(0.5 * self.steepness * sums)
        return outputs

    def deltas(self, errors: Floats, sums: Floats, outputs: Floats) -> Floats:
        derivative: Floats = self.steepness * outputs * (1 - outputs)
        return errors * derivative


class Gaussian(Activation):
    def __call__(self, sums: Floats) -> Floats:
        bell: Floats = np.exp(-self.steepness * sums**2)
        return bell

    def deltas(self, errors: Floats, sums: Floats, outputs: Floats) -> Floats:
        derivative: Floats = -2 * self.steepness * sums * outputs
        return errors * derivative


class Tanh(Activation):
    def __call__(self, sums: Floats) -> Floats:
        outputs: Floats = np.tanh(self.steepness * sums)
        return outputs

    def deltas(self, errors: Floats, sums: Floats, outputs: Floats) -> Floats:
        derivative: Floats = self.steepness * (1 - outputs**2)
        return errors * derivative


class Relu(Activation):
    def __call__(self, sums: Floats) -> Floats:
        return sums.clip(0, np.inf)  # twice as fast as np.maximum(sums, 0)

    def deltas(self, errors: Floats, sums: Floats, outputs: Floats) -> Floats:
        return errors * (sums > 0)


class Softmax(Activation):
    def __call__(self, sums: Floats) -> Floats:
        sums = np.asfortranarray(sums)  # NumPy is slow to reduce short rows, unless stored by column
        powers: Floats = np.exp(sums - sums.max(axis=1, keepdims=True))
        powers /= powers.sum(axis=1, keepdims=True)
        return powers

    def deltas(self, errors: Floats, sums: Floats, outputs: Floats) -> Floats:
        # Every output depends on every sum, hence the shared term.
        centred: Floats = errors - (errors * outputs).sum(axis=1, keepdims=True)
        return centred * outputs


ACTIVATIONS: frozendict[str, type[Activation]] = frozendict(
    sigmoid=Sigmoid,
    gaussian=Gaussian,
    tanh=Tanh,
    relu=Relu,
    softmax=Softmax,
    linear=Linear,
    step=StepFunction,
)
WITH_STEEPNESS = {"sigmoid", "gaussian", "tanh"}
