"""From the page's address to a lesson: patterns, a net with its starting weights, a method and a step."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from inkdigit.app.lab.learn.patterns import MAX_NEURONS, PATTERN_SETS, numbers_in, patterns_in
from inkdigit.app.lab.settings import MAX_SEED, check_limits, whole_number, with_suitable
from inkdigit.common.arrays import Floats
from inkdigit.common.errors import require
from inkdigit.network.divergence import MAX_WEIGHT
from inkdigit.network.recurrent import build
from inkdigit.network.rules import LevenbergMarquardt
from inkdigit.training.parsing import parsed_settings
from inkdigit.training.recipe import Recipe, method_recipe
from inkdigit.training.tasks import Examples

MAX_LAYERS = 2  # hidden ones
MAX_STEPS = 5000
MAX_MARQUARDT_STEPS = 200  # each solves a linear system
NOT_OFFERED = ("epochs", "steps", "links", "averaging")
SEED = 28  # from its weights, most methods solve XOR with only two hidden neurons

# Changes to the presets, for a few patterns. Most methods take one pattern a step, with a rate of 2.
RATE = 2.0
TUNING: frozendict[str, dict[str, Any]] = frozendict(
    {
        "textbook": {"hidden": (4,)},  # without biases it needs more neurons
        "delta": {"rate": 0.5},
        "momentum": {"rate": 1.0},
        # So few weights need a large γ to hold their sum, and one more neuron to solve XOR all the same.
        "zero-sum-decay": {"zero_sum": 10.0, "hidden": (3,)},
        "manhattan": {"rate": 0.1},
        "neuron-rates": {"rate": 4.0},
        "scheduled-rate": {"rate": 4.0},
        "supersab": {"rate": 4.0},
        "supersab-magnitude": {"rate": 8.0},
        "delta-bar-delta": {"rate": 4.0},
        "quickprop": {"rate": 4.0},
        "rprop": {"rate": 0.1},
        "adam": {"rate": 0.1},
    }
)


@dataclass(frozen=True)
class Lesson:
    method: str
    recipe: Recipe
    unused: list[str]  # the learner's settings that do not suit the method
    patterns: Examples
    seed: int
    weights: Floats  # before the first step
    step: int  # the one to explain, from 1
    steps: int  # in all
    pattern: int  # the one to show, if the step's batch holds it; from 0

    def batch(self, step: int) -> range:
        """The numbers of a step's patterns. They come in the table's order, so that a class can follow."""
        count = len(self.patterns.inputs)
        size = self.recipe.hyperparameters.batch or count
        starts = range(0, count, size)
        start = starts[(step - 1) % len(starts)]
        return range(start, min(start + size, count))


def lesson_from(address: Mapping[str, str]) -> Lesson:
    rest = dict(address)
    name, method = rest.pop("patterns", "xor"), rest.pop("method", "backprop")
    require(name in PATTERN_SETS, f"The patterns must be one of {', '.join(PATTERN_SETS)}.")
    table, outputs = rest.pop("table", PATTERN_SETS[name].table), rest.pop("outputs", 1)
    patterns = patterns_in(table, whole_number("outputs", outputs, 1, MAX_NEURONS))
    seed = whole_number("seed", rest.pop("seed", SEED), 0, MAX_SEED)
    pattern = whole_number("pattern", rest.pop("pattern", 1), 1, len(patterns.inputs)) - 1
    step, weights = rest.pop("step", 1), rest.pop("weights", "")

    given = parsed_settings(rest)
    require(given.keys().isdisjoint(NOT_OFFERED), f"This page has no {', '.join(NOT_OFFERED)}.")
    check_limits(given, MAX_LAYERS, MAX_NEURONS)
    hidden = given.get("hidden", PATTERN_SETS[name].hidden)
    recipe, unused = with_suitable(usual_recipe(method, patterns, hidden), given)
    if method != "delta":  # the recipe was made with them, even where that is no layer at all
        unused = [name for name in unused if name != "hidden"]
    check_reachable(patterns.targets, recipe.architecture.output)

    steps = MAX_MARQUARDT_STEPS if isinstance(recipe.hyperparameters.rule, LevenbergMarquardt) else MAX_STEPS
    start = np.array(numbers_in(weights, "The list of weights", MAX_WEIGHT))
    if len(start) != recipe.architecture.weight_count:
        start, unused = drawn_weights(recipe, seed), unused + ["weights"] * bool(weights)
    return Lesson(
        method, recipe, unused, patterns, seed, start, whole_number("step", step, 1, steps), steps, pattern
    )


def usual_recipe(method: str, patterns: Examples, hidden: tuple[int, ...]) -> Recipe:
    usual = {"hidden": hidden, "batch": 1, "spread": 1.0, "rate": RATE, **TUNING.get(method, {})}
    recipe, _ = with_suitable(method_recipe(method), usual)
    shape = replace(recipe.architecture, inputs=patterns.inputs.shape[1], outputs=patterns.targets.shape[1])
    return replace(recipe, architecture=shape)


def check_reachable(targets: Floats, output: str) -> None:
    least, most = {"linear": (-np.inf, np.inf), "relu": (0, np.inf), "tanh": (-1, 1)}.get(output, (0, 1))
    require(
        least <= targets.min() and targets.max() <= most,
        f"A {output} output cannot reach these targets: scale them, or choose `output=linear`.",
    )
    require(
        output != "softmax" or (targets.shape[1] > 1 and np.allclose(targets.sum(axis=1), 1)),
        "A softmax output needs several targets in each row, which sum to 1.",
    )


def drawn_weights(recipe: Recipe, seed: int) -> Floats:
    network = build(recipe.architecture, np.zeros(recipe.architecture.weight_count))
    network.randomise(np.random.default_rng(seed), recipe.hyperparameters.spread)
    return np.array([float(f"{weight:.2g}") for weight in network.weights])  # easy to check by hand
