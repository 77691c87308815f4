"""`inkdigit adapt`."""

import argparse
from functools import partial
from pathlib import Path

from inkdigit.app.commands import add_model_option
from inkdigit.common.cores import core_count, use_one_thread
from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, tracked
from inkdigit.common.terminal import Bars, tell_passed_over
from inkdigit.forms.form import load_form
from inkdigit.reading import weights
from inkdigit.reading.piles import files_in
from inkdigit.reading.recogniser import Recogniser
from inkdigit.reading.weights import Model
from inkdigit.train import add_common_arguments, check_files, finish
from inkdigit.training.adapting import adapted
from inkdigit.training.pile_adapting import sheets_in, surest_fields
from inkdigit.training.self_training import self_trained, surest_readings
from inkdigit.training.sources import users_data
from inkdigit.training.unlabelled import unlabelled


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Labels in the data are never read."
    add_common_arguments(parser)
    add_model_option(parser)
    parser.add_argument("--form", type=Path, metavar="FILE", help="the data is a pile of this form")


def run(arguments: argparse.Namespace) -> None:
    require(arguments.data, "adapt needs --data: the handwriting to fit.")
    use_one_thread()
    with Bars() as progress:
        model, report = (adapted_to_pile if arguments.form else adapted_to_writing)(arguments, progress)
    print(f"Learned from {report}; the rest were undetermined.")
    finish(model, arguments.out)


def adapted_to_writing(arguments: argparse.Namespace, progress: Progress) -> tuple[Model, str]:
    check_files(arguments.out, users_data(arguments.data, labelled=False), arguments.model)
    model, reports = weights.load(arguments.model), []
    found = unlabelled(arguments.data, model, progress, core_count())
    numbers = sum(map(len, found.columns))
    require(found.digits or numbers, "There is no writing in the data.")
    # A few of one kind among many of the other are mostly mistakes.
    if len(found.digits) > numbers / 2:
        model = adapted(model, found.digits, arguments.seed, progress, core_count())
        reports.append(f"{model.training['determined']:,} of {len(found.digits):,} samples of one digit")
    if numbers > len(found.digits) / 4:
        model = self_trained(model, partial(surest_readings, found.columns), arguments.seed, progress)
        reports.append(f"{model.training['self_labelled']:,} of {numbers:,} numbers")
    return model, " and ".join(reports)


def adapted_to_pile(arguments: argparse.Namespace, progress: Progress) -> tuple[Model, str]:
    form, files = load_form(arguments.form), files_in(arguments.data, tell_passed_over)
    check_files(arguments.out, [], arguments.model, arguments.form, *files)
    old = weights.load(arguments.model)
    sheets = list(tracked(sheets_in(files, form, Recogniser(old).pages), "Reading the pile", progress))
    require(sheets, "No page of the data is of this form.")
    model = self_trained(old, partial(surest_fields, sheets, form), arguments.seed, progress)
    return model, f"{model.training['self_labelled']:,} of {sum(map(len, sheets)):,} fields"
