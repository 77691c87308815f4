"""The common part of the rules that give each weight a learning rate of its own."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.feed_forward import FeedForward
from inkdigit.network.rules.rule import Rule
from inkdigit.network.settings import setting

MIN_GAIN = 1e-6  # a rate that shrank to 0 could never grow again


@dataclass
class GainRule(Rule):
    """Keeps each weight's rate as a gain on η, so that layer rates and schedules still apply."""

    full_batch = True
    shrink: float = setting(0.5, "k⁻, factor on a rate whose gradient changed sign", least=1e-6, most=1)
    max_gain: float = setting(16.0, "cap on a weight's rate, as a multiple of `rate`", least=1)

    def start(self, network: FeedForward) -> None:
        self.gain, self.old_gradient = np.ones_like(network.weights), np.zeros_like(network.weights)

    def set_gain(self, gain: Floats) -> None:
        self.gain = gain.clip(MIN_GAIN, self.max_gain).astype(self.gain.dtype, copy=False)
