"""The settings of `train`, as the teaching pages offer them: by plain names, and to the methods they suit."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from inkdigit.common.errors import require
from inkdigit.network.hyperparameters import OWN_STEP_REFUSES
from inkdigit.network.methods import RULES
from inkdigit.training.parsing import FIELDS, as_text, single
from inkdigit.training.recipe import Recipe

MAX_SEED = 999_999
MIN_RATE, MAX_RATE = 0.0001, 1000

# The others are labelled with their own names.
LABELS = frozendict(
    {
        "hidden": "Hidden neurons",
        "rate": "Rate η",
        "activation": "Hidden activation",
        "output": "Output activation",
        "slope": "Steepness s",
        "thresholds": "Biases",
        "batch": "Batch size",
        "spread": "Starting weights ±",
        "momentum": "Momentum α",
        "decay": "Decay γ",
        "zero_sum": "Zero-sum limit",
        "flat_spot": "Flat spot ε",
        "layer_growth": "Layer growth c",
        "rule": "Update rule",
        "grow": "Grow k⁺",
        "shrink": "Shrink k⁻",
        "increment": "Increment κ",
        "max_growth": "Max growth m",
        "damping": "Damping μ",
        "beta1": "Beta β₁",
        "beta2": "Beta β₂",
        "weights": "Your weights, which are for another net",
        "outputs": "Target columns",
    }
)


class FormField(NamedTuple):
    name: str
    label: str
    about: str
    choices: Collection[str] = ()


def label(name: str) -> str:
    return LABELS.get(name, name.replace("_", " ").capitalize())


def in_plain_words(message: str) -> str:
    """The library's `batch=0` as a page spells it: “Batch size” 0."""
    return re.sub(
        r"`(\w+)(?:=([^`]*))?`", lambda found: f"“{label(found[1])}” {found[2] or ''}".rstrip(), message
    )


def form_fields(without: Collection[str] = ()) -> dict[str, FormField]:
    fields = [
        FormField("seed", "Seed", "decides the starting weights, and all else that is left to chance"),
        FormField("rule", label("rule"), "replaces the method's rule", list(RULES)),
    ]
    for name, each in FIELDS.items():
        choices = ("true", "false") if each.type is bool else each.metadata["choices"]
        fields.append(FormField(name, label(name), in_plain_words(each.metadata["about"]), choices))
    return {field.name: field for field in fields if field.name not in without}


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    number: int = single(name, int, value)
    require(least <= number <= most, f"Set `{name}` from {least} to {most:,}.")
    return number


def check_limits(given: Mapping[str, Any], most_layers: int, most_neurons: int) -> None:
    hidden = given.get("hidden", ())
    require(len(hidden) <= most_layers, f"`hidden` may list at most {most_layers} layers.")
    require(all(1 <= size <= most_neurons for size in hidden), f"Set `hidden` from 1 to {most_neurons}.")
    require(MIN_RATE <= given.get("rate", 1) <= MAX_RATE, f"Set `rate` from {MIN_RATE} to {MAX_RATE:,}.")


def in_use(recipe: Recipe) -> dict[str, str]:
    """The settings that can change what this recipe does, with their values."""
    rule = recipe.hyperparameters.rule
    idle = {*recipe.unmet_needs()} - {"epochs"}  # setting the epochs replaces the steps
    idle |= {"batch"} if rule.full_batch else set()
    idle |= set() if rule.combines else {*OWN_STEP_REFUSES, "loss"}
    values = {name: as_text(value) for name, value in recipe.settings().items()}
    if recipe.hyperparameters.steps:
        values["epochs"] = ""
    return {name: values[name] for name in ("rule", *FIELDS) if name in values and name not in idle}


def with_suitable(recipe: Recipe, given: Mapping[str, Any]) -> tuple[Recipe, list[str]]:
    """The recipe with the settings that it can use, and the names of the rest. A single layer stays one."""
    if "rule" in given:
        recipe = recipe.changed(rule=given["rule"])
    taken = {name: value for name, value in given.items() if name != "hidden" or recipe.architecture.hidden}
    # One setting can wake another, or put it to sleep, so ask the recipe that has them all.
    possible = in_use(recipe).keys() | recipe.unmet_needs().keys()
    if not recipe.hyperparameters.rule.combines:
        possible -= {*OWN_STEP_REFUSES}
    taken = {name: value for name, value in taken.items() if name in possible}
    idle = recipe.overlaid(**taken).unmet_needs()
    taken = {name: value for name, value in taken.items() if name not in idle}
    return recipe.changed(**taken), [name for name in given if name not in taken]
