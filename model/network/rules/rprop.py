"""Resilient backpropagation: only the gradient's sign counts, and each weight has its own step length."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.rules.gains import GainRule
from inkdigit.network.rules.rule import Step
from inkdigit.network.settings import setting


@dataclass
class Rprop(GainRule):
    """Δw = −η·sgn(g). A weight whose gradient changed sign shrinks its η and rests for one step."""

    name = "rprop"
    usual_rate = 0.01
    grow: float = setting(1.2, "k⁺, factor on a rate whose gradient kept its sign", least=1)

    def change(self, step: Step) -> Floats:
        sign = np.sign(step.gradient)
        agreement = sign * self.old_gradient
        self.set_gain(self.gain * np.select([agreement > 0, agreement < 0], [self.grow, self.shrink], 1))
        self.old_gradient = np.where(agreement < 0, 0, sign)
        return -step.rate * self.gain * self.old_gradient
