"""The commands of `inkdigit`. Each module has `add_arguments(parser)` and `run(arguments)`."""

import argparse

from inkdigit.reading.weights import path_of


def add_model_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=path_of, default="shipped", metavar="FILE", help="default: shipped")
