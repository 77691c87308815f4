"""The tasks that methods are compared on, with the settings that suit each method there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.data.digits import raw_digits

TOLERANCE = 0.4  # a puzzle is solved when every output is this near its target

# η on the encoder and on XOR: the quickest reliable value of a coarse search, so that no method is
# handicapped. Gradients are means, so these are 10 and 4 times the η of a text that sums over the patterns.
PUZZLE_RATES = frozendict(
    {
        "textbook": (3.0, 3.0),
        "delta": (10.0, 10.0),
        "backprop": (20.0, 40.0),
        "momentum": (10.0, 40.0),
        "weight-decay": (20.0, 40.0),
        "zero-sum-decay": (20.0, 40.0),
        "flat-spot": (20.0, 20.0),
        "manhattan": (0.3, 0.3),
        "layer-rates": (20.0, 20.0),
        "neuron-rates": (40.0, 80.0),
        "scheduled-rate": (20.0, 40.0),
        "supersab": (10.0, 40.0),
        "supersab-magnitude": (10.0, 40.0),
        "delta-bar-delta": (10.0, 40.0),
        "quickprop": (10.0, 10.0),
        "rprop": (0.3, 0.1),
        "adam": (0.1, 0.3),
    }
)


class Examples(NamedTuple):
    inputs: Floats  # (samples, inputs)
    targets: Floats  # (samples, outputs)


@dataclass(frozen=True)
class Task:
    about: str
    inputs: int
    outputs: int
    split: Callable[[np.random.Generator], tuple[Examples, Examples]]  # to train on, and to test on
    seeds: int  # how many runs a comparison makes by default
    is_puzzle: bool = False  # a few patterns to learn by heart; training stops once they are
    # Changes to the presets: for all methods, then for each.
    settings: dict[str, Any] = field(default_factory=dict)
    tuning: dict[str, dict[str, Any]] = field(default_factory=dict)


def split_digits(rng: np.random.Generator) -> tuple[Examples, Examples]:
    pixels, labels = raw_digits()
    targets = np.eye(10, dtype=np.float32)[labels]
    held_out, rest = np.split(rng.permutation(len(labels)), [len(labels) // 5])
    return Examples(pixels[rest], targets[rest]), Examples(pixels[held_out], targets[held_out])


def puzzle(about: str, inputs: Floats, hidden: int, targets: Floats, rates: dict[str, float]) -> Task:
    patterns, epochs = Examples(inputs.astype(np.float32), targets.astype(np.float32)), 1000
    tuning: dict[str, dict[str, Any]] = {method: {"rate": rate} for method, rate in rates.items()}
    tuning["textbook"] |= {"batch": 1, "steps": epochs * len(inputs)}
    tuning["delta"] |= {"hidden": ()}
    tuning["momentum"] |= {"momentum": 0.5}
    return Task(
        about,
        inputs.shape[1],
        targets.shape[1],
        split=lambda rng: (patterns, patterns),
        seeds=15,
        is_puzzle=True,
        settings={"hidden": (hidden,), "batch": 0, "epochs": epochs, "spread": 1.0},
        tuning=tuning,
    )


TASKS = frozendict(
    digits=Task("load_digits, with a random fifth held out", 64, 10, split_digits, seeds=5),
    encoder=puzzle(
        "the encoder of ten patterns",
        inputs=np.eye(10),
        hidden=5,
        targets=np.eye(10),
        rates={method: rate for method, (rate, _) in PUZZLE_RATES.items()},
    ),
    xor=puzzle(
        "XOR",
        inputs=np.array([[0, 0], [0, 1], [1, 0], [1, 1]]),
        hidden=4,
        targets=np.array([[0], [1], [1], [0]]),
        rates={method: rate for method, (_, rate) in PUZZLE_RATES.items()},
    ),
)
