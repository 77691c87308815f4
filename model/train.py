"""The training script: `python -m model.train` and `inkdigit train`."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from inkdigit.common.cores import core_count, use_one_thread
from inkdigit.common.errors import require
from inkdigit.common.files import check_writable
from inkdigit.common.terminal import Bars, plain_errors
from inkdigit.network.methods import METHODS
from inkdigit.network.settings import flag, settings_of
from inkdigit.reading import weights
from inkdigit.reading.weights import Model
from inkdigit.training.fine_tuning import TUNING_RECIPE, fine_tuned
from inkdigit.training.from_scratch import from_scratch
from inkdigit.training.options import add_settings, given_settings
from inkdigit.training.recipe import Recipe, method_recipe
from inkdigit.training.recipes import RECURRENT_RECIPE, SHIPPED_RECIPE

HELD_OUT = {
    "digits": "the held-out fifth of scikit-learn's digits",
    "synthetic": "fresh synthesised drawings",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "With only --out, this rebuilds the shipped weights. Any option changes one part of the recipe."
    )
    add_common_arguments(parser)
    parser.add_argument(
        "--method", choices=METHODS, metavar="NAME", help="start from a preset: " + ", ".join(METHODS)
    )
    parser.add_argument(
        "--from", dest="start", type=weights.path_of, metavar="FILE", help="fine-tune this model, or shipped"
    )
    add_settings(parser)


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the weights file to write")
    parser.add_argument(
        "--data", nargs="+", action="extend", metavar="SOURCE", help="digits, synthetic or a path"
    )
    parser.add_argument("--seed", type=natural, default=0, help="default: 0")


def natural(text: str) -> int:
    if not 0 <= int(text) < 2**63:
        raise ValueError(text)
    return int(text)


def run(arguments: argparse.Namespace) -> None:
    use_one_thread()  # the same sums on any number of cores, and no slowdown on a busy machine
    check_writable(arguments.out)
    given = given_settings(arguments) | ({"data": arguments.data} if arguments.data else {})
    with Bars() as progress:
        if arguments.start:
            old = weights.load(arguments.start)
            recipe = tuning_recipe(old, arguments.method, given)
            model = fine_tuned(old, recipe, arguments.seed, progress, core_count())
        else:
            model = from_scratch(recipe_for(arguments.method, given), arguments.seed, progress, core_count())
    finish(model, arguments.out)


def recipe_for(method: str | None, given: dict[str, Any]) -> Recipe:
    recurrent = given.get("network", "mlp") != "mlp"
    if method:
        implied: dict[str, Any] = {"data": RECURRENT_RECIPE.data} if recurrent else {}
        return method_recipe(method).changed(**implied | given)
    return (RECURRENT_RECIPE if recurrent else SHIPPED_RECIPE).changed(**given)


def tuning_recipe(old: Model, method: str | None, given: dict[str, Any]) -> Recipe:
    require("data" in given, "--from needs --data: the samples to learn.")
    for name in ("features", "spread", *settings_of(old.network.architecture)):
        require(name not in given, f"{flag(name)} does not go with --from, which keeps the model's network.")
    hyperparameters = method_recipe(method).hyperparameters if method else TUNING_RECIPE.hyperparameters
    recipe = replace(
        TUNING_RECIPE,
        architecture=old.network.architecture,
        features=old.features,
        hyperparameters=hyperparameters,
    )
    return recipe.changed(**given)


def finish(model: Model, out: Path) -> None:
    weights.save(model, out)
    print(f"Wrote {out}: model {model.identity()}, {model.network.weights.size:,} weights.")
    for source, accuracy in model.training["held_out_accuracy"].items():
        print(f"Accuracy on {HELD_OUT[source]}: {accuracy:.1%}")


if __name__ == "__main__":
    script = argparse.ArgumentParser(prog="python -m model.train", description="Train a model.")
    add_arguments(script)
    with plain_errors():
        run(script.parse_args())
