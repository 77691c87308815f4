"""The `inkdigit` command. Only the chosen command's module is imported, so that it starts quickly."""

import argparse
import importlib
import sys

from inkdigit.common.terminal import plain_errors

COMMANDS = frozendict(
    serve=("inkdigit.app.commands.serve", "serve the pages and the HTTP API"),
    read=("inkdigit.app.commands.read", "read numbers, lines and tables from pictures and PDFs"),
    predict=("inkdigit.app.commands.predict", "list the digit or the number in each picture"),
    train=("inkdigit.train", "train a model"),
    evaluate=("inkdigit.app.commands.evaluate", "measure a model on labelled samples"),
    adapt=("inkdigit.app.commands.adapt", "fit a model to unlabelled handwriting"),
    compare=("inkdigit.app.commands.compare", "compare the learning methods"),
)


def main(words: list[str] | None = None) -> None:
    words = sys.argv[1:] if words is None else words
    parser = argparse.ArgumentParser(prog="inkdigit", description="Read handwritten digits and numbers.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, about) in COMMANDS.items():
        command = commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        if words[:1] == [name]:
            module = importlib.import_module(module_name)
            module.add_arguments(command)
    with plain_errors():
        arguments = parser.parse_args(words)
        module.run(arguments)
