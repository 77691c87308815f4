"""The training script: `python -m model.train` and `inkdigit train`."""

import argparse
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from inkdigit.common.cores import core_count, use_one_thread
from inkdigit.common.errors import require
from inkdigit.common.files import check_writable
from inkdigit.common.terminal import Bars, plain_errors, printable, tell_passed_over
from inkdigit.data.formats.records import DataSet
from inkdigit.network.methods import METHODS
from inkdigit.network.settings import flag, settings_of
from inkdigit.reading import weights
from inkdigit.reading.weights import Model
from inkdigit.training.fine_tuning import TUNING_RECIPE, fine_tuned
from inkdigit.training.from_scratch import from_scratch
from inkdigit.training.options import add_settings, given_settings
from inkdigit.training.recipe import Recipe, method_recipe
from inkdigit.training.recipes import RECURRENT_RECIPE, SHIPPED_RECIPE
from inkdigit.training.sources import users_data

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
    parser.add_argument(
        "--force", action="store_true", help="with --from, keep a model that became much worse"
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
    require(arguments.start or not arguments.force, "--force has no effect without --from.")
    check_files(arguments.out, users_data(arguments.data or []))
    given = given_settings(arguments) | ({"data": arguments.data} if arguments.data else {})
    with Bars() as progress:
        if arguments.start:
            old = weights.load(arguments.start)
            recipe = tuning_recipe(old, arguments.method, given)
            model = fine_tuned(old, recipe, arguments.seed, progress, core_count(), arguments.force)
        else:
            model = from_scratch(recipe_for(arguments.method, given), arguments.seed, progress, core_count())
    finish(model, arguments.out)


def check_files(out: Path, sets: list[DataSet], *other_inputs: Path) -> None:
    """Refuses an output that would cost a file, and says which files of the data will not be read."""
    require(out != Path("shipped"), "shipped is the name of the built-in model; try --out mine.npz.")
    check_writable(out, [*other_inputs, *(file for data in sets for file in data.files)])
    require(
        not out.exists() or not out.stat().st_size or is_weights_file(out),
        f"{out} is not a weights file, so it will not be replaced; name another file.",
    )
    for data in sets:
        tell_passed_over(data.passed_over)


def is_weights_file(path: Path) -> bool:
    """Of any format, even one that this release cannot load."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {"format.npy", "header.npy", "weights.npy"} <= set(archive.namelist())
    except zipfile.BadZipFile:
        return False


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
    for source, count in model.training.get("samples", {}).items():
        print(f"Learned from {count:,} samples of {printable(source)}.")
    print(f"Wrote {printable(str(out))}: model {model.identity()}, {model.network.weights.size:,} weights.")
    for source, accuracy in model.training["held_out_accuracy"].items():
        print(f"Accuracy on {HELD_OUT[source]}: {accuracy:.1%}")


if __name__ == "__main__":
    script = argparse.ArgumentParser(prog="python -m model.train", description="Train a model.")
    add_arguments(script)
    with plain_errors():
        run(script.parse_args())
