"""Update rules, a file for each: from the gradient g to the change Δw, which is added to the weights."""

from inkdigit.network.rules.adam import Adam
from inkdigit.network.rules.delta_bar_delta import DeltaBarDelta
from inkdigit.network.rules.descent import Descent
from inkdigit.network.rules.levenberg_marquardt import LevenbergMarquardt
from inkdigit.network.rules.quickprop import Quickprop
from inkdigit.network.rules.rprop import Rprop
from inkdigit.network.rules.rule import Rule, Step
from inkdigit.network.rules.supersab import SuperSab, SuperSabMagnitude

__all__ = [
    "Adam",
    "DeltaBarDelta",
    "Descent",
    "LevenbergMarquardt",
    "Quickprop",
    "Rprop",
    "Rule",
    "Step",
    "SuperSab",
    "SuperSabMagnitude",
]
