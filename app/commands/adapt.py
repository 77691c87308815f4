"""`inkdigit adapt`."""

import argparse

from inkdigit.app.commands import add_model_option
from inkdigit.common.cores import use_one_thread
from inkdigit.common.errors import require
from inkdigit.common.files import check_writable
from inkdigit.reading import weights
from inkdigit.train import add_common_arguments, finish
from inkdigit.training.adapting import adapted
from inkdigit.training.examples import samples_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Labels in the data are never read."
    add_common_arguments(parser)
    add_model_option(parser)


def run(arguments: argparse.Namespace) -> None:
    require(arguments.data, "adapt needs --data: the handwriting to fit.")
    use_one_thread()
    check_writable(arguments.out)
    old = weights.load(arguments.model)
    inks = [sample.ink for source in arguments.data for sample in samples_of(source, labelled=False)]
    model = adapted(old, inks, arguments.seed)
    print(
        f"Learned from {model.training['determined']:,} of {len(inks):,} samples; the rest were undetermined."
    )
    finish(model, arguments.out)
