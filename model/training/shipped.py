"""Rebuilds the shipped weights: the digit network, and then the line network."""

from dataclasses import replace
from pathlib import Path

import msgspec

from inkdigit.common.progress import Progress, silent
from inkdigit.reading import weights
from inkdigit.reading.weights import Model
from inkdigit.training.from_scratch import from_scratch
from inkdigit.training.held_out_lines import line_accuracy
from inkdigit.training.line_training import line_recipe, trained_line_network
from inkdigit.training.recipes import SHIPPED_RECIPE


def progress_files(out: Path) -> tuple[Path, Path]:
    """Where the finished digit network and the line network's checkpoint wait, until `out` is written."""
    return out.with_name(f".{out.name}.digits"), out.with_name(f".{out.name}.lines")


def rebuilt(out: Path, seed: int, progress: Progress = silent, processes: int = 1) -> Model:
    """Resumes from the progress files of `out`, which the caller removes once it has saved the model."""
    digits, checkpoint = progress_files(out)
    wanted = msgspec.json.decode(msgspec.json.encode({"recipe": SHIPPED_RECIPE.settings(), "seed": seed}))
    if not (digits.exists() and wanted.items() <= weights.load(digits).training.items()):
        weights.save(from_scratch(SHIPPED_RECIPE, seed, progress, processes), digits)
    model = replace(
        weights.load(digits), line_network=trained_line_network(seed, checkpoint, progress, processes)
    )
    model.training["line_recipe"] = line_recipe()
    model.training["held_out_accuracy"]["lines"] = line_accuracy(model)
    return model
