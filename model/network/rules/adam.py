"""Adam: each weight's step is its mean gradient, measured against that gradient's usual size."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.feed_forward import FeedForward
from inkdigit.network.rules.rule import Rule, Step
from inkdigit.network.settings import setting

EPSILON = 1e-8  # keeps a weight whose gradient is always 0 from dividing by 0


@dataclass
class Adam(Rule):
    """Δw = −η·mean(g)/√mean(g²), with running means that are corrected for their start at zero."""

    name = "adam"
    usual_rate = 0.01
    beta1: float = setting(0.9, "how slowly the mean gradient forgets", most=0.9999)
    beta2: float = setting(0.999, "how slowly the mean squared gradient forgets", most=0.999999)

    def start(self, network: FeedForward) -> None:
        self.mean, self.mean_square = np.zeros_like(network.weights), np.zeros_like(network.weights)
        self.count = 0

    def change(self, step: Step) -> Floats:
        self.count += 1
        self.mean += (1 - self.beta1) * (step.gradient - self.mean)
        self.mean_square += (1 - self.beta2) * (np.square(step.gradient) - self.mean_square)
        if self.count % 100 == 0:  # a dead neuron's mean fades into subnormal floats, which are slow
            self.mean[np.abs(self.mean) < 1e-30] = 0
        mean = self.mean / (1 - self.beta1**self.count)
        mean_square = self.mean_square / (1 - self.beta2**self.count)
        change: Floats = -step.rate * mean / (np.sqrt(mean_square) + EPSILON)
        return change
