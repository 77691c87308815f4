"""Rules that give each weight a step size of its own, from how its slope changes."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import require
from inkdigit.network.network import Network
from inkdigit.network.rules import Rule, Step
from inkdigit.network.settings import setting

MIN_GAIN = 1e-6  # a rate that shrank to 0 could never grow again


@dataclass
class PerWeightRule(Rule):
    """Keeps each weight's rate as a gain on η, so that layer rates and schedules still apply."""

    full_batch = True
    shrink: float = setting(0.5, "k⁻, factor on a rate whose slope changed sign", least=1e-6, most=1)
    max_gain: float = setting(16.0, "cap on a weight's rate, as a multiple of --rate", least=1)

    def start(self, network: Network) -> None:
        self.gain, self.old_slope = np.ones_like(network.weights), np.zeros_like(network.weights)

    def scale_gain(self, factors: Floats) -> None:
        self.gain *= factors
        self.gain.clip(MIN_GAIN, self.max_gain, out=self.gain)


@dataclass
class SuperSab(PerWeightRule):
    """η × k⁻ when S changes sign, else η × k⁺."""

    name = "supersab"
    grow: float = setting(1.05, "k⁺, factor on a rate whose slope kept its sign", least=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.grow * self.shrink < 1, "--grow times --shrink must be less than 1.")

    def factors(self, slope: Floats) -> Floats:
        return np.where(slope * self.old_slope < 0, self.shrink, self.grow)

    def change(self, step: Step) -> Floats:
        self.scale_gain(self.factors(step.slope))
        self.old_slope[:] = step.slope
        return step.rate * self.gain * step.slope


@dataclass
class SuperSabMagnitude(SuperSab):
    """As SuperSAB, but η also shrinks when |S| grows."""

    name = "supersab-magnitude"
    steeper: float = setting(0.99, "factor on a rate whose slope grew", least=1e-6, most=1)

    def factors(self, slope: Floats) -> Floats:
        grew = (slope * self.old_slope > 0) & (np.abs(slope) > np.abs(self.old_slope))
        return np.where(grew, self.steeper, super().factors(slope))


@dataclass
class DeltaBarDelta(PerWeightRule):
    """η grows by a constant while S agrees with its running mean, and shrinks by a factor when not."""

    name = "delta-bar-delta"
    increment: float = setting(0.1, "what a rate grows by, as a multiple of --rate")
    smoothing: float = setting(0.7, "how slowly the mean slope forgets", most=0.9999)

    def change(self, step: Step) -> Floats:
        agreement = step.slope * self.old_slope
        self.gain[agreement > 0] += self.increment
        self.scale_gain(np.where(agreement < 0, self.shrink, 1))
        self.old_slope += (1 - self.smoothing) * (step.slope - self.old_slope)
        return step.rate * self.gain * step.slope


@dataclass
class Rprop(PerWeightRule):
    """Δw = η·sgn(S). A weight whose slope changed sign shrinks its η and rests for one step."""

    name = "rprop"
    usual_rate = 0.01
    grow: float = setting(1.2, "k⁺, factor on a rate whose slope kept its sign", least=1)

    def change(self, step: Step) -> Floats:
        direction = np.sign(step.slope)
        agreement = direction * self.old_slope
        self.scale_gain(np.select([agreement > 0, agreement < 0], [self.grow, self.shrink], 1))
        self.old_slope = direction * (agreement >= 0)
        return step.rate * self.gain * self.old_slope
