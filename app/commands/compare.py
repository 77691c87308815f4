"""`inkdigit compare`: train the methods side by side, and print how each did."""

import argparse
import json
import sys
from pathlib import Path

from inkdigit.common.cores import use_one_thread
from inkdigit.common.errors import InputError, require
from inkdigit.common.files import check_writable
from inkdigit.common.progress import tracked
from inkdigit.common.terminal import Bars, with_options
from inkdigit.network.methods import METHODS
from inkdigit.network.settings import settings_of
from inkdigit.training.compare import Run, recipe_for, run_to_end, summary
from inkdigit.training.options import add_settings, given_settings
from inkdigit.training.recipe import Recipe
from inkdigit.training.tasks import TASKS
lazy from inkdigit.app.commands.curves import draw_curves, save  # matplotlib takes a second to import

PLOT_FORMATS = (".png", ".svg", ".pdf", ".jpg")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--task", choices=TASKS, default="digits", help="default: digits")
    parser.add_argument(
        "--methods",
        nargs="+",
        action="extend",
        choices=METHODS,
        metavar="NAME",
        help=f"default: all of {', '.join(METHODS)}",
    )
    parser.add_argument("--seeds", type=int, help="runs of each method (default: 5 on digits, otherwise 15)")
    parser.add_argument("--seed", type=int, default=0, help="the first run's seed (default: 0)")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="write the learning curves as a picture")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    add_settings(parser, without=[*settings_of(Recipe()), "network", "memory"])


def run(arguments: argparse.Namespace) -> None:
    use_one_thread()
    task, plot = arguments.task, arguments.plot
    count = TASKS[task].seeds if arguments.seeds is None else arguments.seeds
    require(count >= 1, "--seeds must be at least 1.")
    require(arguments.seed >= 0, "--seed must be at least 0.")
    if plot:  # checked now, so that a minute's work is not lost to a slip
        require(plot.suffix.lower() in PLOT_FORMATS, f"--plot must end in one of {', '.join(PLOT_FORMATS)}.")
        check_writable(plot)

    recipes = chosen_recipes(arguments)
    results: dict[str, list[Run]] = {method: [] for method in recipes}
    jobs = [(method, arguments.seed + offset) for offset in range(count) for method in recipes]
    with Bars() as progress:
        for method, seed in tracked(jobs, "Comparing", progress, len(jobs)):
            results[method].append(run_to_end(task, recipes[method], seed))

    if arguments.json:
        print(json.dumps([summary(method, runs) for method, runs in results.items()], indent=2))
    else:
        print_table(task, results)
    for method, runs in results.items():
        if failures := [each.failure for each in runs if each.failure]:
            print(f"{method}, {len(failures)} of {count} runs: {with_options(failures[0])}", file=sys.stderr)
    if plot:
        save(draw_curves(task, results), plot)


def chosen_recipes(arguments: argparse.Namespace) -> dict[str, Recipe]:
    """A setting must suit every method that was asked for by name; of the others, those it suits are run."""
    recipes, refusals = {}, []
    for method in arguments.methods or METHODS:
        try:
            recipes[method] = recipe_for(arguments.task, method, **given_settings(arguments))
        except InputError as error:
            refusals.append(f"{method}: {error}")
    if refusals and (arguments.methods or not recipes):
        raise InputError(refusals[0])
    for refusal in refusals:
        print(f"Leaving out {with_options(refusal)}", file=sys.stderr)
    return recipes


def print_table(task: str, results: dict[str, list[Run]]) -> None:
    is_puzzle = TASKS[task].is_puzzle
    print(f"{'method':<20}{'accuracy':>9}{'solved' if is_puzzle else 'worst':>9}{'epochs':>8}{'seconds':>9}")
    for method, runs in results.items():
        row = summary(method, runs)
        solved = f"{sum(each.solved for each in runs)}/{len(runs)}"
        worst = f"{min(each.accuracy for each in runs):.1%}"
        print(
            f"{method:<20}{row['accuracy']:>9.1%}{solved if is_puzzle else worst:>9}"
            f"{row['epochs']:>8}{row['seconds']:>9.2f}"
        )
    print(f"\nTask: {TASKS[task].about}. Seeds: {len(runs)}. Mean accuracy and seconds, median epochs.")
