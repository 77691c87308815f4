"""Training the line network from random weights, on lines that are synthesised as it goes."""

from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from inkdigit.common.cores import in_parallel
from inkdigit.common.progress import Progress, silent
from inkdigit.ink.strip_features import CHANNELS, ROWS
from inkdigit.ink.symbols import ALPHABET
from inkdigit.network.activations import Softmax
from inkdigit.network.convolution import ConvolutionalNetwork, Window
from inkdigit.network.ctc import Ctc
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.rules.muon import Muon
from inkdigit.network.settings import settings_of
from inkdigit.network.training import train_on_batches
from inkdigit.training import checkpoints
from inkdigit.training.line_examples import batches_of, synthetic_examples

WINDOWS = (
    # Small windows first: a shape is the same wherever it stands in the strip. The rows go 10, 5, 3, 1.
    Window(32, rows=3, padding=1),
    Window(48, rows=3, stride=2, padding=1),
    Window(80, rows=3),
    Window(144, rows=3),
    # Then wide ones, which take in about two characters on either side.
    Window(144, dilation=2),
    Window(144, dilation=3),
    Window(144),
    Window(len(ALPHABET), columns=1),
)
HYPERPARAMETERS = Hyperparameters(
    Muon(), rate=0.004, batch=48, steps=36_000, decay=1e-4, schedule="one-cycle"
)
ROUND = 100  # steps on one lot of fresh lines; a run can resume after any round
STAGE = "Training the line network"


def line_recipe(settings: Hyperparameters = HYPERPARAMETERS) -> dict[str, Any]:
    return {"windows": msgspec.to_builtins(WINDOWS), "rule": settings.rule.name, **settings_of(settings)}


def trained_line_network(
    seed: int,
    checkpoint: Path,
    progress: Progress = silent,
    processes: int = 1,
    settings: Hyperparameters = HYPERPARAMETERS,
) -> ConvolutionalNetwork:
    """Goes on from `checkpoint` if that is of the same run, and ends with the same weights either way."""
    network = ConvolutionalNetwork(ROWS, CHANNELS, WINDOWS)
    network.randomise(np.random.default_rng(seed))
    optimizer, run = Optimizer(network, settings, Ctc(Softmax())), repr([line_recipe(settings), seed])
    checkpoints.restore(optimizer, checkpoint, run)

    rounds = [
        (seed, 4, number) for number in range(optimizer.steps_taken // ROUND, -(-settings.steps // ROUND))
    ]
    lots = in_parallel(partial(synthetic_examples, count=ROUND * settings.batch), rounds, processes)
    batches = (
        batch
        for round_seed, lot in zip(rounds, lots, strict=True)
        for batch in batches_of(lot, settings.batch, np.random.default_rng(round_seed))
    )
    progress(STAGE, 0, settings.steps)
    for step, loss in train_on_batches(optimizer, batches, settings.steps, ROUND):
        checkpoints.save(optimizer, checkpoint, run)
        progress(STAGE, step, settings.steps, f"loss {loss:.3f}")
    return network
