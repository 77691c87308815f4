"""What a recipe does to a weight, as a formula and in words. A method's name alone cannot say that."""

from typing import NamedTuple

from inkdigit.network.activations import ACTIVATIONS
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.methods import METHODS
from inkdigit.network.rules.gains import GainRule
from inkdigit.training.recipe import Recipe, method_recipe


class Formula(NamedTuple):
    change: str  # Δw, with braces around each symbol that stands for a number
    where: str = ""  # what the rule's own symbols are


DESCENT = "−{η}·{g}"
FORMULAS = frozendict(
    {
        "descent": Formula(DESCENT),
        "supersab": Formula(DESCENT, "η × k⁻ when {g} changes sign, else η × k⁺"),
        "supersab-magnitude": Formula(DESCENT, "η shrinking when {g} changes sign or grows, else η × k⁺"),
        "delta-bar-delta": Formula(DESCENT, "η + κ while {g} agrees with its running mean, else η × k⁻"),
        "quickprop": Formula(
            "{G} + {q}·{Δw_old}",
            "G = −η·{g}, or 0 just after {g} changes sign; q = {g}/(g_old − {g}), or its limit m",
        ),
        "levenberg-marquardt": Formula("−(JᵀJ + {μ}·I)⁻¹·g"),
        "rprop": Formula("−{η}·{d}", "d = sgn({g}), or 0 just after {g} changes sign; an η for each weight"),
        "adam": Formula("−{η}·({m}/(1 − {β_1}^{n}))/(√({v}/(1 − {β_2}^{n})) + {ε_0})"),
    }
)


def decays_gradient(settings: Hyperparameters) -> bool:
    return settings.decays and settings.decay_into == "slope"


def momentum_symbol(settings: Hyperparameters) -> str:
    """Quickprop's Δw_old is the old step without its momentum."""
    return "Δw_whole" if settings.rule.name == "quickprop" else "Δw_old"


def change_template(settings: Hyperparameters) -> str:
    """Δw: the rule's part, then decay and momentum."""
    template = FORMULAS[settings.rule.name].change
    if settings.decays and not decays_gradient(settings):
        template += " − {γ}·{w}"
    if settings.momentum:
        template += f" + {{α}}·{{{momentum_symbol(settings)}}}"
    return template


def formula_of(recipe: Recipe) -> str:
    settings = recipe.hyperparameters
    rate = "η_base" if isinstance(settings.rule, GainRule) else "η"
    factors = "·c" * (settings.layer_growth != 1 or settings.neuron_rates != "equal")
    factors += "·r" * (settings.schedule != "constant")
    clauses = [
        FORMULAS[settings.rule.name].where,
        decays_gradient(settings) and "g′ = g + w·γ/η_0",
        settings.zero_sum and "γ = ΣΔw/Σw",
        factors and f"{rate} = η_0{factors}",
        settings.flat_spot and "δ = e·(θ′ + ε)",
        settings.manhattan and "δ = sgn(e)" + " outside the dead zone" * bool(settings.dead_zone),
        is_delta_rule(recipe) and ("g = −(t − u)·x" if settings.batch == 1 else "g = −mean((t − u)·x)"),
    ]
    where = "; ".join(clause for clause in clauses if isinstance(clause, str) and clause)
    formula = f"Δw = {change_template(settings)}" + f", with {where}" * bool(where)
    return formula.replace("{g}", "g′" if decays_gradient(settings) else "g").translate(dict.fromkeys(b"{}"))


def is_delta_rule(recipe: Recipe) -> bool:
    """Whether δ is simply t − u."""
    shape, settings = recipe.architecture, recipe.hyperparameters
    if shape.hidden or settings.manhattan or settings.flat_spot:
        return False
    loss = settings.loss_for(ACTIVATIONS[shape.output]())
    return (
        shape.slope == 1
        if loss == "cross-entropy"
        else loss == "squared" and shape.output in ("linear", "step")
    )


def add_ons(settings: Hyperparameters) -> list[str]:
    """The methods whose idea is in use beside the rule."""
    used = {
        "momentum": settings.momentum,
        "weight-decay": settings.decay,
        "zero-sum-decay": settings.zero_sum,
        "flat-spot": settings.flat_spot,
        "manhattan": settings.manhattan,
        "layer-rates": settings.layer_growth > 1,
        "neuron-rates": settings.neuron_rates == "fan-in",
        "scheduled-rate": settings.schedule != "constant",
    }
    return [method for method, is_used in used.items() if is_used]


def purpose_of(method: str, recipe: Recipe) -> str:
    """The method's purpose as long as its idea is in use, and that of each idea that the settings add."""
    usual, shape, settings = method_recipe(method), recipe.architecture, recipe.hyperparameters
    brought, used = add_ons(usual.hyperparameters), add_ons(settings)
    holds = settings.rule.name == usual.hyperparameters.rule.name and (
        method in used or method not in brought
    )
    if method == "textbook":
        holds &= {shape.input_activation, shape.activation, shape.output} == {
            "sigmoid"
        } and not shape.thresholds
    if not holds:
        method, brought = settings.rule.name if settings.rule.name in METHODS else "backprop", []
    added = [f"Added, as in {name}: {METHODS[name].purpose}" for name in used if name not in brought]
    return " ".join([METHODS[method].purpose, *added])
