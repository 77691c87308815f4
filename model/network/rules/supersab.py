"""SuperSAB: a weight's rate grows while its gradient keeps its sign, and shrinks when it overshoots."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import require
from inkdigit.network.rules.gains import GainRule
from inkdigit.network.rules.rule import Step
from inkdigit.network.settings import setting


@dataclass
class SuperSab(GainRule):
    """Δw = −η·g, with η × k⁻ when g changes sign, else η × k⁺."""

    name = "supersab"
    grow: float = setting(1.05, "k⁺, factor on a rate whose gradient kept its sign", least=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.grow * self.shrink < 1, "`grow` times `shrink` must be less than 1.")

    def factors(self, gradient: Floats) -> Floats:
        return np.where(gradient * self.old_gradient < 0, self.shrink, self.grow)

    def change(self, step: Step) -> Floats:
        self.set_gain(self.gain * self.factors(step.gradient))
        self.old_gradient = step.gradient
        return -step.rate * self.gain * step.gradient


@dataclass
class SuperSabMagnitude(SuperSab):
    """As SuperSAB, but η also shrinks when |g| grows."""

    name = "supersab-magnitude"
    steeper: float = setting(0.99, "factor on a rate whose gradient grew", least=1e-6, most=1)

    def factors(self, gradient: Floats) -> Floats:
        grew = (gradient * self.old_gradient > 0) & (np.abs(gradient) > np.abs(self.old_gradient))
        return np.where(grew, self.steeper, super().factors(gradient))
