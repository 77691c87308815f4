"""The tasks that methods are compared on, with the settings that suit each method there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from model.arrays import Floats
from model.data.digits import raw_digits

TOLERANCE = 0.4  # a puzzle is solved when every output is this near its target


class Examples(NamedTuple):
    inputs: Floats  # (samples, inputs)
    targets: Floats  # (samples, outputs)


@dataclass(frozen=True)
class Task:
    about: str
    inputs: int
    outputs: int
    # What to train on and what to test on.
    split: Callable[[np.random.Generator], tuple[Examples, Examples]]
    is_puzzle: bool = False  # a few patterns to learn by heart; training stops once they are
    # Changes to the presets: for all methods, then for each.
    settings: dict[str, Any] = field(default_factory=dict)
    tuning: dict[str, dict[str, Any]] = field(default_factory=dict)


def digits(rng: np.random.Generator) -> tuple[Examples, Examples]:
    pixels, labels = raw_digits()
    targets = np.eye(10, dtype=np.float32)[labels]
    held_out, rest = np.split(rng.permutation(len(labels)), [len(labels) // 5])
    return Examples(pixels[rest], targets[rest]), Examples(pixels[held_out], targets[held_out])


def encoder(rng: np.random.Generator) -> tuple[Examples, Examples]:
    patterns = np.eye(10, dtype=np.float32)
    return Examples(patterns, patterns), Examples(patterns, patterns)


def xor(rng: np.random.Generator) -> tuple[Examples, Examples]:
    table = np.array([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]], np.float32)
    examples = Examples(table[:, :2], table[:, 2:])
    return examples, examples


PUZZLE = {"output": "sigmoid", "batch": 0, "epochs": 1000, "spread": 1.0}
TASKS = {
    "digits": Task("load_digits, with a random fifth held out", 64, 10, digits),
    "encoder": Task(
        "the 10-5-10 encoder",
        10,
        10,
        encoder,
        is_puzzle=True,
        settings={**PUZZLE, "hidden": (5,)},
        tuning={
            "textbook": {"batch": 1},
            "delta": {"hidden": ()},
        },
    ),
    "xor": Task(
        "XOR on a 2-4-1 net",
        2,
        1,
        xor,
        is_puzzle=True,
        settings={**PUZZLE, "hidden": (4,)},
        tuning={
            "textbook": {"batch": 1},
            "delta": {"hidden": ()},
        },
    ),
}
