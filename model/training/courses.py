"""How the line and page networks are trained from random weights, on freshly synthesised pages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.cores import in_parallel
from inkdigit.common.progress import Progress, silent
from inkdigit.ink.strip_features import CHANNELS
from inkdigit.ink.symbols import ALPHABET
from inkdigit.network.activations import Linear, Softmax
from inkdigit.network.convolution import Convolution, ConvolutionalNetwork
from inkdigit.network.ctc import Ctc
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.losses import Loss, MapLoss
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.rules.muon import Muon
from inkdigit.network.settings import settings_of
from inkdigit.network.training import train_on_batches
from inkdigit.network.windows import Window, single
from inkdigit.segmentation.maps import OUTPUTS, QUESTIONS
from inkdigit.training import checkpoints
from inkdigit.training.line_examples import line_batches
from inkdigit.training.page_examples import page_batches

ROUND = 100  # steps on one lot of fresh examples; a run can resume after any round


@dataclass(frozen=True)
class Course:
    name: str
    channels: int
    plan: tuple[Convolution, ...]
    loss: Loss
    settings: Hyperparameters
    batches: Callable[[tuple[int, ...], int, int], Iterable[tuple[Floats, Any]]]  # seed, how many, how large

    def recipe(self) -> dict[str, Any]:
        return {"rule": self.settings.rule.name, **settings_of(self.settings)}

    def new_network(self, seed: int) -> ConvolutionalNetwork:
        network = ConvolutionalNetwork(self.channels, self.plan, self.loss.output)
        network.randomise(np.random.default_rng(seed))
        return network


def along(dilation: int = 1) -> tuple[Window]:
    return (Window((3, 1), dilation=(dilation, 1), padding=(dilation, 0)),)


LINES = Course(
    "line",
    CHANNELS,
    (
        # Small windows first: a shape is the same wherever it stands in the strip. The rows go 10, 5, 3, 1.
        Convolution(32),
        Convolution(48, (Window(stride=(1, 2)),)),
        Convolution(80, (Window(padding=(1, 0)),)),
        Convolution(144, (Window(padding=(1, 0)),)),
        # Then wide ones, which take in about two characters on either side.
        Convolution(144, along(2)),
        Convolution(144, along(3)),
        Convolution(144, along()),
        Convolution(len(ALPHABET), (single(),)),
    ),
    Ctc(Softmax()),
    Hyperparameters(Muon(), rate=0.004, batch=48, steps=50_000, decay=1e-4, schedule="one-cycle"),
    line_batches,
)
PAGES = Course(
    "page",
    1,
    (
        # Down to cells of 4, 8 and 16 pixels, where a neuron sees ten digits' heights of the page,
        Convolution(32, (Window((6, 6), stride=(4, 4)),)),
        Convolution(32),
        Convolution(48, (Window(stride=(2, 2)),)),
        Convolution(48),
        Convolution(64, (Window(stride=(2, 2)),)),
        Convolution(64),
        Convolution(64, (Window(dilation=(2, 2), padding=(2, 2)),)),
        # and up again, with links from the finer layers, which know just where things are.
        Convolution(48, (Window(back=4), single(enlarged=2))),
        Convolution(24, (Window(back=7), single(enlarged=2))),
        Convolution(24),
        Convolution(OUTPUTS, (single(),)),
    ),
    MapLoss(Linear(), QUESTIONS),
    Hyperparameters(Muon(), rate=0.002, batch=4, steps=24_000, decay=1e-4, schedule="one-cycle"),
    page_batches,
)


def trained(
    course: Course, seed: int, checkpoint: Path, progress: Progress = silent, processes: int = 1
) -> ConvolutionalNetwork:
    """Goes on from `checkpoint` if that is of the same run, and ends with the same weights either way."""
    network, steps, stage = (
        course.new_network(seed),
        course.settings.steps,
        f"Training the {course.name} network",
    )
    optimizer, run = (
        Optimizer(network, course.settings, course.loss),
        repr([course.plan, course.recipe(), seed]),
    )
    checkpoints.restore(optimizer, checkpoint, run)
    rounds = [(seed, 4, number) for number in range(optimizer.steps_taken // ROUND, -(-steps // ROUND))]
    lots = in_parallel(partial(lot_of, course), rounds, processes)
    progress(stage, 0, steps)
    for step, loss in train_on_batches(optimizer, (batch for lot in lots for batch in lot), steps, ROUND):
        checkpoints.save(optimizer, checkpoint, run)
        progress(stage, step, steps, f"loss {loss:.3f}")
    return network


def lot_of(course: Course, seed: tuple[int, ...]) -> list[tuple[Floats, Any]]:
    return list(course.batches(seed, min(ROUND, course.settings.steps), course.settings.batch))
