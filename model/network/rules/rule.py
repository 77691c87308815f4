"""What every update rule is given, and what it must provide."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from inkdigit.common.arrays import Floats
from inkdigit.network.feed_forward import FeedForward
from inkdigit.network.settings import check_settings


class Step(NamedTuple):
    """What a rule may look at. The arrays of the first three are flat, like the weights."""

    gradient: Floats  # g; the rule may keep it or overwrite it
    rate: float | Floats  # η, for all weights or for each
    previous: Floats  # Δw_old, before momentum
    # Only Levenberg–Marquardt needs these.
    network: FeedForward
    inputs: Floats
    targets: Any


@dataclass
class Rule(ABC):
    """A rule's dataclass fields are its settings; `start` makes its state."""

    name: ClassVar[str]
    usual_rate: ClassVar[float] = 1.0  # far smaller where η is the length of a step, not a factor on g
    full_batch: ClassVar[bool] = False  # it compares gradients between steps, which batch noise would drown
    combines: ClassVar[bool] = True  # with momentum, decay, rates and a changed backward pass

    def __post_init__(self) -> None:
        check_settings(self)

    def start(self, network: FeedForward) -> None:  # noqa: B027 (a rule need not have state)
        pass

    @abstractmethod
    def change(self, step: Step) -> Floats:
        """Δw, in an array that the caller may overwrite."""
