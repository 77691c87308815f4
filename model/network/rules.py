"""Update rules: from the downhill slope S to the change Δw, which is added to the weights."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.network import Network
from inkdigit.network.settings import check_settings, setting


@dataclass
class Step:
    """What a rule may look at. `slope` and `previous` are flat, like the weights."""

    slope: Floats  # S; the rule may overwrite it, and return it as its change
    rate: float | Floats  # η, for all weights or for each
    previous: Floats  # Δw_old, before momentum
    # Only second-order rules need these.
    network: Network
    inputs: Floats
    targets: Floats


@dataclass
class Rule(ABC):
    """A rule's dataclass fields are its settings; `start` makes its state."""

    name: ClassVar[str]
    usual_rate: ClassVar[float] = 1.0  # far smaller where η is the length of a step, not a factor on S
    full_batch: ClassVar[bool] = False  # it compares slopes between steps, which batch noise would drown
    combines: ClassVar[bool] = True  # with momentum, decay, rates and a changed backward pass

    def __post_init__(self) -> None:
        check_settings(self)

    def start(self, network: Network) -> None:  # noqa: B027 (a rule need not have state)
        pass

    @abstractmethod
    def change(self, step: Step) -> Floats: ...


@dataclass
class Descent(Rule):
    """Δw = η·S."""

    name = "descent"

    def change(self, step: Step) -> Floats:
        step.slope *= step.rate
        return step.slope


@dataclass
class Adam(Rule):
    """Δw = η·mean(S)/√mean(S²), with running means that are corrected for their start at zero."""

    name = "adam"
    usual_rate = 0.01
    beta1: float = setting(0.9, "how slowly the mean slope forgets", most=0.9999)
    beta2: float = setting(0.999, "how slowly the mean squared slope forgets", most=0.999999)

    def start(self, network: Network) -> None:
        self.slopes, self.squares = np.zeros_like(network.weights), np.zeros_like(network.weights)
        self.count = 0

    def change(self, step: Step) -> Floats:
        # Fading sums, worked in place: dividing by their total weights at the end makes them means.
        self.count += 1
        work = step.slope
        self.slopes *= self.beta1
        self.slopes += work
        self.squares *= self.beta2
        self.squares += np.square(work, out=work)
        if self.count % 100 == 0:  # a dead neuron's sum fades into subnormal floats, which are slow
            self.slopes[np.abs(self.slopes) < 1e-30] = 0
        slopes_weight = (1 - self.beta1**self.count) / (1 - self.beta1)
        root_weight = ((1 - self.beta2**self.count) / (1 - self.beta2)) ** 0.5
        np.sqrt(self.squares, out=work)
        work += 1e-8 * root_weight
        np.divide(self.slopes, work, out=work)
        work *= step.rate * (root_weight / slopes_weight)
        return work
