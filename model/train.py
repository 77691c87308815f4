"""The training script: `python -m model.train` and `inkdigit train`."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from inkdigit.common.cores import core_count, use_one_thread
from inkdigit.common.errors import counted, require
from inkdigit.common.terminal import Bars, plain_errors, printable, tell, tell_passed_over
from inkdigit.data.formats.labels import is_class
from inkdigit.data.formats.records import DataSet
from inkdigit.network.methods import METHODS
from inkdigit.network.settings import flag, settings_of
from inkdigit.reading import weights
from inkdigit.reading.weights import Model
from inkdigit.training.fine_tuning import fine_tuned, learns_lines
from inkdigit.training.from_scratch import from_scratch
from inkdigit.training.options import add_settings, given_settings
from inkdigit.training.recipe import Recipe, method_recipe
from inkdigit.training.recipes import RECURRENT_RECIPE, SHIPPED_RECIPE
from inkdigit.training.rehearsal import TUNING_RECIPE
from inkdigit.training.saving import check_weights_out
from inkdigit.training.shipped import NETWORKS, progress_files, rebuilt
from inkdigit.training.sources import has_digits, users_data
from inkdigit.training.unlearned import report_on

HELD_OUT = frozendict(
    digits="the held-out fifth of scikit-learn's digits",
    synthetic="fresh synthesised drawings",
    lines="fresh synthesised lines, many of them hard",
)
RESUMING = "The same command goes on from where it stopped."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "With only --out and --seed, this rebuilds the three shipped networks, which takes hours and "
        "resumes if it is interrupted. Any other option changes one part of the digit network's recipe, and "
        "trains that network alone. --from trains a model further, on digits or on lines."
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
    parser.add_argument("--digits-only", action="store_true", help="rebuild only the shipped digit network")
    parser.add_argument(
        "--only", choices=NETWORKS, help="rebuild this network, and keep the other shipped ones"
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
    require(not (arguments.start and arguments.digits_only), "--digits-only does not go with --from.")
    sets = users_data(arguments.data or [])
    check_files(arguments.out, sets)
    given = given_settings(arguments) | ({"data": arguments.data} if arguments.data else {})
    plain = not (arguments.start or given or arguments.method or arguments.digits_only)
    require(plain or not arguments.only, "--only goes with no option but --out and --seed.")
    if arguments.start:
        train_further(arguments, given, sets)
    elif not plain:
        train_digit_network(arguments, given, sets)
    else:
        rebuild_shipped(arguments.out, arguments.seed, arguments.only)


def train_further(arguments: argparse.Namespace, given: dict[str, Any], sets: list[DataSet]) -> None:
    old = weights.load(arguments.start)
    recipe = tuning_recipe(old, arguments.method, given)
    if not learns_lines(old):
        leave_lines_out(sets, "a recurrent model learns no lines")
    if (arguments.method or len(given) > 1) and len(sets) == len(recipe.data):
        require(
            any(map(has_digits, sets)),
            "Those options set how digits are learned, and the data has only lines.",
        )
    with Bars() as progress:

        def passed_over(where: str) -> None:
            progress.make_room()
            tell(f"Passed over {where}: not one line of writing.")

        model = fine_tuned(old, recipe, arguments.seed, progress, core_count(), arguments.force, passed_over)
    finish(model, arguments.out)
    with Bars() as progress:
        report = [line for data in sets for line in report_on(model, data, progress, core_count())]
    for line in report:
        print(printable(line))


def train_digit_network(arguments: argparse.Namespace, given: dict[str, Any], sets: list[DataSet]) -> None:
    leave_lines_out(sets, "lines are learned only with --from")
    with Bars() as progress:
        model = from_scratch(recipe_for(arguments.method, given), arguments.seed, progress, core_count())
    finish(model, arguments.out)


def leave_lines_out(sets: list[DataSet], reason: str) -> None:
    for data in sets:
        require(has_digits(data), f"The labels of {data.path} are texts, and {reason}.")
        if data.has_texts:
            count = sum(not is_class(record.label) for record in data.records())
            tell(f"Passed over {counted(count, 'sample')} of {data.path}: {reason}.")


def rebuild_shipped(out: Path, seed: int, only: str | None) -> None:
    tell(f"Rebuilding takes up to an hour for each network. You may interrupt it. {RESUMING}")
    try:
        with Bars() as progress:
            model = rebuilt(out, seed, progress, core_count(), only)
    except KeyboardInterrupt as interruption:
        if any(file.exists() for file in progress_files(out).values()):
            interruption.add_note(RESUMING)
        raise
    finish(model, out)
    for file in progress_files(out).values():
        file.unlink(missing_ok=True)


def check_files(out: Path, sets: list[DataSet], *other_inputs: Path) -> None:
    """Refuses an output that would cost a file, and says which files of the data will not be read."""
    check_weights_out(out, [*other_inputs, *(file for data in sets for file in data.files)])
    for data in sets:
        tell_passed_over(data.passed_over)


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
    for network, kind in ("digit", "sample"), ("line", "line"):
        for source, count in model.training.get(f"{kind}s", {}).items():
            print(f"The {network} network learned from {counted(count, kind)} of {printable(source)}.")
    size = sum(each.size for each in model.weights.values())
    print(f"Wrote {printable(str(out))}: model {model.identity()}, {size:,} weights.")
    for source, accuracy in model.training["held_out_accuracy"].items():
        print(f"Accuracy on {HELD_OUT[source]}: {accuracy:.1%}")


if __name__ == "__main__":
    script = argparse.ArgumentParser(prog="python -m model.train", description="Train a model.")
    add_arguments(script)
    with plain_errors():
        run(script.parse_args())
