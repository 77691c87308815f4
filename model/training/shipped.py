"""Rebuilds the shipped weights: the digit network, the line network and the page network, or one of them."""

from dataclasses import replace
from pathlib import Path

import msgspec

from inkdigit.common.progress import Progress, silent
from inkdigit.reading import weights
from inkdigit.reading.weights import Model
from inkdigit.recognition.outputs import LineNetwork
from inkdigit.training.courses import LINES, PAGES, trained
from inkdigit.training.from_scratch import from_scratch
from inkdigit.training.held_out_lines import line_accuracy
from inkdigit.training.recipes import SHIPPED_RECIPE

NETWORKS = ("digit", "line", "page")


def progress_files(out: Path) -> dict[str, Path]:
    """Where each network, or its checkpoint, waits until `out` is written."""
    return {name: out.with_name(f".{out.name}.{name}s") for name in NETWORKS}


def rebuilt(
    out: Path, seed: int, progress: Progress = silent, processes: int = 1, only: str | None = None
) -> Model:
    """With `only`, the other networks are the shipped ones.

    Resumes from the progress files of `out`, which the caller removes once it has saved the model.
    """
    files, model = progress_files(out), weights.load() if only else None
    if not model or only == "digit":
        digits = digit_network(files["digit"], seed, progress, processes)
        model = replace(
            model or digits, network=digits.network, classes=digits.classes, features=digits.features
        )
        model.training = model.training | digits.training
    if only in (None, "line"):
        model.line_network = LineNetwork(trained(LINES, seed, files["line"], progress, processes))
        model.training["line_recipe"] = LINES.recipe()
    if only in (None, "page"):
        model.page_network = trained(PAGES, seed, files["page"], progress, processes)
        model.training["page_recipe"] = PAGES.recipe()
    model.training["held_out_accuracy"]["lines"] = line_accuracy(model)
    return model


def digit_network(file: Path, seed: int, progress: Progress, processes: int) -> Model:
    wanted = msgspec.json.decode(msgspec.json.encode({"recipe": SHIPPED_RECIPE.settings(), "seed": seed}))
    if not (file.exists() and wanted.items() <= weights.load(file).training.items()):
        weights.save(from_scratch(SHIPPED_RECIPE, seed, progress, processes), file)
    return weights.load(file)
