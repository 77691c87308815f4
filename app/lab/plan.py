"""From the training page's settings to recipes of bounded size, and the commands that stand for them."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from inkdigit.app.lab.presets import PRESETS, Preset
from inkdigit.app.lab.settings import (
    MAX_SEED,
    check_limits,
    in_plain_words,
    label,
    whole_number,
    with_suitable,
)
from inkdigit.common.errors import InputError, attempt, require
from inkdigit.network.rules import LevenbergMarquardt
from inkdigit.network.settings import flag, settings_of
from inkdigit.training.compare import check_runs, recipe_for
from inkdigit.training.parsing import as_text, parsed_settings
from inkdigit.training.recipe import Recipe

MAX_METHODS = 6
MAX_LAYERS, MAX_NEURONS = 3, 128
MAX_EPOCHS = 5000
MAX_MARQUARDT_WEIGHTS = 2000  # its matrix is weights × weights


class Entry(NamedTuple):
    recipe: Recipe
    unused: list[str]  # the visitor's settings that do not suit this method


@dataclass(frozen=True)
class Plan:
    task: str
    seed: int
    entries: dict[str, Entry]  # by method
    left_out: list[str]  # a sentence for each method that cannot run with these settings
    added: list[str]  # and for each that was added to a preset

    def command(self, method: str) -> str:
        """The command that repeats a method's run, number for number."""
        changes = options(self.entries[method].recipe, beyond=recipe_for(self.task, method))
        start = ["python", "-m", "inkdigit.app", "compare", "--task", self.task, "--methods", method]
        end = ["--seed", str(self.seed), "--seeds", "1", "--plot", f"{method}.png"]
        return shlex.join([*start, *changes, *end])


def plan_from(address: Mapping[str, str]) -> Plan:
    """`address` is the page's query. A preset brings its task, and its methods unless some are named."""
    rest = dict(address)
    name, task, methods, seed = rest.pop("preset", ""), rest.pop("task", "digits"), "", 0
    require(not name or name in PRESETS, f"The preset must be one of {', '.join(PRESETS)}.")
    if preset := PRESETS.get(name):
        task, methods, seed = preset.task, ",".join(preset.methods), preset.seed
    chosen = list(filter(None, rest.pop("methods", methods).split(",")))
    require(1 <= len(chosen) <= MAX_METHODS, f"Choose from 1 to {MAX_METHODS} methods.")
    seed = whole_number("seed", rest.pop("seed", seed), 0, MAX_SEED)

    given = parsed_settings(rest)
    check_limits(given, MAX_LAYERS, MAX_NEURONS)
    whole_number("epochs", given.get("epochs", 1), 1, MAX_EPOCHS)
    recipes = {method: preset.recipe(method) if preset else recipe_for(task, method) for method in chosen}
    tried = {method: attempt(partial(entry, given=given), recipe) for method, recipe in recipes.items()}
    entries = {method: each for method, each in tried.items() if isinstance(each, Entry)}
    refusals = {method: each for method, each in tried.items() if isinstance(each, InputError)}
    if not entries:
        raise refusals[chosen[0]]
    left_out = [f"{method} is left out. {in_plain_words(str(error))}" for method, error in refusals.items()]
    return Plan(task, seed, entries, left_out, additions_to(preset, entries, given) if preset else [])


def additions_to(preset: Preset, entries: dict[str, Entry], given: Mapping[str, Any]) -> list[str]:
    """How each added method's net and rate compare with those of the preset's own runs."""
    own = [entries[method].recipe for method in preset.methods if method in entries]
    usual = settings_of((own[0] if own else preset.recipe("backprop")).architecture)
    sentences = []
    for method, (recipe, _) in entries.items():
        if method in preset.methods:
            continue
        other = [
            f"“{label(name)}” {as_text(value)}"
            for name, value in settings_of(recipe.architecture).items()
            if value != usual[name] and name not in recipe.unmet_needs()
        ]
        net = f"another net ({', '.join(other)})" if other else "the same net"
        whose = "your" if "rate" in given else "its own"
        settings = recipe.hyperparameters
        rate = f"{whose} rate, η = {as_text(settings.rate)}" if settings.rule.combines else "no rate"
        sentences.append(f"You added {method}, which has {net} and {rate}.")
    return sentences


def entry(recipe: Recipe, given: Mapping[str, Any]) -> Entry:
    recipe, unused = with_suitable(recipe, given)
    if isinstance(recipe.hyperparameters.rule, LevenbergMarquardt):
        require(
            recipe.architecture.weight_count <= MAX_MARQUARDT_WEIGHTS,
            f"Here levenberg-marquardt takes at most {MAX_MARQUARDT_WEIGHTS:,} weights: lower `hidden`.",
        )
    check_runs(recipe)
    return Entry(recipe, unused)


def options(recipe: Recipe, beyond: Recipe) -> list[str]:
    """The command-line words that turn one recipe into another."""
    rule = recipe.hyperparameters.rule
    words = [] if type(rule) is type(beyond.hyperparameters.rule) else ["--rule", rule.name]
    usual, idle = beyond.changed(rule=type(rule)).settings(), recipe.unmet_needs()
    for name, value in recipe.settings().items():
        if value == usual.get(name) or name in idle:
            continue
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
        else:
            words += [flag(name), as_text(value)]
    return words
