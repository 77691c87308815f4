"""`inkdigit adapt`."""

import argparse

from inkdigit.app.commands import add_model_option
from inkdigit.common.cores import core_count, use_one_thread
from inkdigit.common.errors import require
from inkdigit.common.terminal import Bars
from inkdigit.reading import weights
from inkdigit.train import add_common_arguments, check_files, finish
from inkdigit.training.adapting import adapted
from inkdigit.training.sources import samples_of, users_data


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Labels in the data are never read."
    add_common_arguments(parser)
    add_model_option(parser)


def run(arguments: argparse.Namespace) -> None:
    require(arguments.data, "adapt needs --data: the handwriting to fit.")
    use_one_thread()
    check_files(arguments.out, users_data(arguments.data, labelled=False), arguments.model)
    old = weights.load(arguments.model)
    with Bars() as progress:
        inks = [
            sample.ink
            for source in arguments.data
            for sample in samples_of(source, labelled=False, progress=progress, processes=core_count())
        ]
        model = adapted(old, inks, arguments.seed, progress, core_count())
    print(
        f"Learned from {model.training['determined']:,} of {len(inks):,} samples; the rest were undetermined."
    )
    finish(model, arguments.out)
