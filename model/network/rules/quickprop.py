"""Quickprop: a jump to the low point of the parabola that a weight's last two gradients describe."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.feed_forward import FeedForward
from inkdigit.network.rules.rule import Rule, Step
from inkdigit.network.settings import setting


@dataclass
class Quickprop(Rule):
    """Δw = −η·g + q·Δw_old, with q = g/(g_old − g). The step −η·g is left out just after g changes sign."""

    name = "quickprop"
    full_batch = True
    max_growth: float = setting(1.75, "m, the most that a step may grow over the last", least=1e-6)

    def start(self, network: FeedForward) -> None:
        self.old_gradient = np.zeros_like(network.weights)

    def growth(self, gradient: Floats) -> Floats:
        """q; but m where q is larger than m, has no value, or leads uphill because the gradient grew."""
        drop = self.old_gradient - gradient
        too_far = (np.abs(gradient) > self.max_growth * np.abs(drop)) | (drop == 0)
        uphill = (gradient * self.old_gradient > 0) & (gradient * drop < 0)
        limit = np.full_like(gradient, self.max_growth)
        growth: Floats = np.divide(gradient, drop, out=limit, where=~(too_far | uphill))
        return growth

    def descent(self, step: Step) -> Floats:
        wanted = (step.gradient * self.old_gradient > 0) | (step.previous == 0)
        return np.where(wanted, -step.rate * step.gradient, 0)

    def change(self, step: Step) -> Floats:
        change: Floats = self.descent(step) + self.growth(step.gradient) * step.previous
        self.old_gradient = step.gradient
        return change
