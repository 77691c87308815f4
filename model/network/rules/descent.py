"""Gradient descent: every weight takes a step downhill."""

from dataclasses import dataclass

from inkdigit.common.arrays import Floats
from inkdigit.network.rules.rule import Rule, Step


@dataclass
class Descent(Rule):
    """Δw = −η·g."""

    name = "descent"

    def change(self, step: Step) -> Floats:
        return -step.rate * step.gradient
