"""The named methods. Each is a preset of a network, a backward pass, an update rule and a batch size."""

from dataclasses import dataclass
from typing import Any

from inkdigit.network.rules import (
    Adam,
    DeltaBarDelta,
    Descent,
    LevenbergMarquardt,
    Quickprop,
    Rprop,
    Rule,
    SuperSab,
    SuperSabMagnitude,
)


@dataclass(frozen=True)
class Method:
    formula: str
    purpose: str
    settings: dict[str, Any]  # where it differs from plain backpropagation


def preset(formula: str, purpose: str, **settings: Any) -> Method:
    return Method(formula, purpose, settings)


METHODS = frozendict(
    {
        "textbook": preset(
            "Δw = −η·g, one random sample a step",
            "Lang's net exactly: a sigmoid on every layer, the input layer too, and no biases.",
            input_activation="sigmoid",
            input_range=(-8, 8),
            thresholds=False,
            rate=0.3,
            batch=1,
            steps=50_000,
        ),
        "delta": preset(
            "Δw = η·(t − u)·x",
            "Trains a single layer, which can draw only straight boundaries.",
            hidden=(),
            loss="auto",
            rate=1.0,
        ),
        "backprop": preset("Δw = −η·g", "The baseline: every weight takes a step against its gradient."),
        "momentum": preset(
            "Δw = −η·g + α·Δw_old",
            "Steadies the path in narrow valleys and carries it across plateaus.",
            rate=1.0,
            momentum=0.7,
        ),
        "weight-decay": preset("Δw = −η·g − γ·w", "Keeps single weights from dominating.", decay=0.0001),
        "zero-sum-decay": preset(
            "Δw = −η·g − γ·w with γ = −η·Σg/Σw",
            "Chooses the decay at each step so that the sum of the weights stays as it is.",
            zero_sum=0.003,
        ),
        "flat-spot": preset(
            "δ = e·(θ′ + ε)", "Lets saturated neurons learn, whose θ′ is almost 0.", flat_spot=0.1
        ),
        "manhattan": preset(
            "Δw = η·sgn(e)·x",
            "Uses only the sign of each neuron's error, against gradients that are too small or too large.",
            manhattan=True,
            activation="tanh",
            output="linear",
            rate=0.15,
            schedule="linear",
        ),
        "layer-rates": preset(
            "Δw = −η·c^d·g, d layers from the output",
            "Makes up for gradients that fade away from the output with a larger η there.",
            layer_growth=3.0,
        ),
        "neuron-rates": preset(
            "Δw = −η·g/√fan-in",
            "Gives each neuron an η of its own, here smaller where more weights move its sum at once.",
            neuron_rates="fan-in",
            rate=24.0,
        ),
        "scheduled-rate": preset(
            "Δw = −η(t)·g",
            "Takes long steps at first to make headway, and short ones at the end to settle.",
            schedule="cosine",
            rate=4.0,
        ),
        "supersab": preset(
            "η × k⁻ when g changes sign, else η × k⁺",
            "Gives each weight an η that grows on a steady gradient and shrinks when it overshoots.",
            rule=SuperSab,
            rate=3.0,
            epochs=300,
        ),
        "supersab-magnitude": preset(
            "as supersab, and η also shrinks when |g| grows",
            "Slows a weight down where its gradient gets steeper, before it overshoots.",
            rule=SuperSabMagnitude,
            rate=3.0,
            epochs=300,
        ),
        "delta-bar-delta": preset(
            "η + κ while g agrees with its running mean, else η × k⁻",
            "Raises each weight's η with caution and lowers it quickly.",
            rule=DeltaBarDelta,
            rate=3.0,
            epochs=300,
        ),
        "quickprop": preset(
            "Δw = −η·g + Δw_old·g/(g_old − g)",
            "Fits a parabola to each weight's last two gradients and jumps towards its low point.",
            rule=Quickprop,
            rate=1.0,
            decay=0.0001,
            decay_into="slope",
            epochs=200,
        ),
        "levenberg-marquardt": preset(
            "Δw = −(JᵀJ + μ·I)⁻¹·g",
            "Uses the curvature between all pairs of weights: very few steps, each costly, for small nets.",
            rule=LevenbergMarquardt,
            hidden=(16,),
            activation="tanh",
            epochs=10,
        ),
        "rprop": preset(
            "Δw = −η·sgn(g), with an η for each weight",
            "Ignores the size of the gradient, so plateaus do not slow it down.",
            rule=Rprop,
            epochs=100,
        ),
        "adam": preset(
            "Δw = −η·mean(g)/√mean(g²)",
            "Scales each weight's step by its recent gradients; today's usual choice.",
            rule=Adam,
        ),
    }
)
RULES: frozendict[str, type[Rule]] = frozendict(
    {rule.name: rule for rule in (method.settings.get("rule", Descent) for method in METHODS.values())}
)
