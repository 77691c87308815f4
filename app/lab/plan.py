"""From the training page's settings to recipes of bounded size, and the commands that stand for them."""

import shlex
from typing import Any

import msgspec

from inkdigit.app.lab.presets import PRESETS
from inkdigit.common.errors import InputError, require
from inkdigit.network.rules import LevenbergMarquardt
from inkdigit.network.settings import flag
from inkdigit.training.compare import recipe_for
from inkdigit.training.recipe import Recipe, method_recipe
from inkdigit.training.tasks import TASKS

MAX_METHODS = 6
MAX_MARQUARDT_WEIGHTS = 2000  # its matrix is weights × weights
RANGES = {"hidden": (1, 128), "rate": (0.0001, 1000), "epochs": (1, 5000), "seed": (0, 999_999)}


class Plan(msgspec.Struct):
    """A preset brings its own task and methods. A number that is None stays the method's or preset's own."""

    preset: str = ""
    task: str = "digits"
    methods: list[str] = msgspec.field(default_factory=list)
    hidden: int | None = None
    rate: float | None = None
    epochs: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.preset:
            require(self.preset in PRESETS, f"The preset must be one of {', '.join(PRESETS)}.")
            preset = PRESETS[self.preset]
            self.task, self.methods = preset.task, list(preset.recipes())
        require(1 <= len(self.methods) <= MAX_METHODS, f"Choose from 1 to {MAX_METHODS} methods.")
        for name, (least, most) in RANGES.items():
            value = getattr(self, name)
            require(value is None or least <= value <= most, f"Set {name} from {least} to {most:,}.")

    @property
    def chosen_seed(self) -> int:
        usual = PRESETS[self.preset].seed if self.preset else 0
        return usual if self.seed is None else self.seed

    def recipes(self) -> dict[str, Recipe]:
        if self.preset:
            recipes = PRESETS[self.preset].recipes()
        else:
            recipes = {method: recipe_for(self.task, method) for method in self.methods}
        return {method: self.adjusted(recipe) for method, recipe in recipes.items()}

    def adjusted(self, recipe: Recipe) -> Recipe:
        """A single layer stays single, and a rule that finds its own step gets no rate."""
        given: dict[str, Any] = {"epochs": self.epochs} if self.epochs else {}
        if self.hidden and recipe.architecture.hidden:
            given["hidden"] = (self.hidden,)
        if self.rate and recipe.hyperparameters.rule.combines:
            given["rate"] = self.rate
        recipe = recipe.changed(**given)
        if isinstance(recipe.hyperparameters.rule, LevenbergMarquardt):
            require(
                recipe.architecture.weight_count <= MAX_MARQUARDT_WEIGHTS,
                f"Here levenberg-marquardt takes at most {MAX_MARQUARDT_WEIGHTS:,} weights: "
                "choose fewer hidden neurons.",
            )
        return recipe

    def command(self, method: str, recipe: Recipe) -> str:
        """`inkdigit train` builds digit models only, so a puzzle gets the command that repeats its run."""
        if TASKS[self.task].is_puzzle:
            start = ["compare", "--task", self.task, "--methods", method]
            changes, end = options(recipe, beyond=recipe_for(self.task, method)), ["--seeds", "1"]
        else:
            start = ["train", "--method", method]
            changes, end = options(recipe, beyond=method_recipe(method)), ["--out", f"{method}.npz"]
        return shlex.join(["inkdigit", *start, *changes, "--seed", str(self.chosen_seed), *end])


def parse_plan(body: bytes) -> Plan:
    try:
        return msgspec.json.decode(body, type=Plan)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise InputError("The settings need whole numbers for hidden, epochs and seed.") from None


def options(recipe: Recipe, beyond: Recipe) -> list[str]:
    """The command-line words that turn one recipe into another."""
    usual, idle, words = beyond.settings(), recipe.unmet_needs(), []
    for name, value in recipe.settings().items():
        if value == usual.get(name) or name in idle:
            continue
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
            continue
        text = (",".join(map(str, value)) or "none") if isinstance(value, tuple) else str(value)
        words += [f"{flag(name)}={text}"] if text.startswith("-") else [flag(name), text]
    return words
