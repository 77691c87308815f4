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
        # Fading sums of g and g². Each becomes a mean when divided by the same sum of ones.
        self.gradients, self.squares = np.zeros_like(network.weights), np.zeros_like(network.weights)
        self.count = 0

    def ones(self, beta: float) -> float:
        """1 + β + β² + …, with a term for each step so far."""
        return (1 - beta**self.count) / (1 - beta)

    def change(self, step: Step) -> Floats:
        # Worked in place, which is quicker. The tests hold it equal to the plain form.
        self.count += 1
        work, root = step.gradient, self.ones(self.beta2) ** 0.5
        self.gradients *= self.beta1
        self.gradients += work  # G = β₁·G + g
        self.squares *= self.beta2
        self.squares += np.square(work, out=work)  # Q = β₂·Q + g²
        np.sqrt(self.squares, out=work)
        work += EPSILON * root  # (√mean(g²) + ε)·root
        np.divide(self.gradients, work, out=work)
        work *= -step.rate * (root / self.ones(self.beta1))  # −η·mean(g)/(√mean(g²) + ε)
        if self.count % 100 == 0:  # a dead neuron's sum fades into subnormal floats, which are slow
            self.gradients[np.abs(self.gradients) < 1e-30] = 0
        return work
