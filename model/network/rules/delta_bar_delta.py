"""Delta-bar-delta: a weight's rate rises with caution, and falls quickly."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.rules.gains import GainRule
from inkdigit.network.rules.rule import Step
from inkdigit.network.settings import setting


@dataclass
class DeltaBarDelta(GainRule):
    """Δw = −η·g, with η + κ while g agrees with its running mean, and η × k⁻ when it does not."""

    name = "delta-bar-delta"
    increment: float = setting(0.1, "κ, what a rate grows by, as a multiple of `rate`")
    smoothing: float = setting(0.7, "how slowly the mean gradient forgets", most=0.9999)

    def change(self, step: Step) -> Floats:
        gradient, mean, gain = step.gradient, self.old_gradient, self.gain
        agreement = gradient * mean
        self.set_gain(
            np.select([agreement > 0, agreement < 0], [gain + self.increment, gain * self.shrink], gain)
        )
        self.old_gradient = mean + (1 - self.smoothing) * (gradient - mean)
        return -step.rate * self.gain * gradient
