"""From samples to the arrays that a network is trained on."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.common.cores import chunks, in_parallel
from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, silent, tracked
from inkdigit.data.samples import Sample
from inkdigit.data.synthetic.augmentation import distorted
from inkdigit.data.synthetic.digits import drawn, inked, pick
from inkdigit.ink.features import FEATURES
from inkdigit.reading.weights import CLASSES

CHUNK = 1000


class Job(NamedTuple):
    """A chunk of examples. It has a seed of its own, so the result does not depend on the number of cores."""

    seed: tuple[int, ...]
    given: list[Sample]
    distort: bool = False
    synthesise: int = 0


def jobs_for(sources: list[list[Sample]], synthetic: int, copies: int, seed: int) -> Iterator[Job]:
    for source in sources:
        yield from (Job((), chunk) for chunk in chunks(source, CHUNK))
    # Each source gets the same share of the copies, so that a user's few samples count beside many.
    rng = np.random.default_rng([seed, 1])
    for start in range(0, copies, CHUNK):
        originals = [pick(pick(sources, rng), rng) for _ in range(min(CHUNK, copies - start))]
        yield Job((seed, 2, start), originals, distort=True)
    for start in range(0, synthetic, CHUNK):
        yield Job((seed, 3, start), [], synthesise=min(CHUNK, synthetic - start))


def work(job: Job, features: str) -> tuple[Floats, list[int]]:
    rng, on_paper = np.random.default_rng(job.seed), features != "trajectory"
    samples = job.given + [drawn(rng, with_non_digits=on_paper) for _ in range(job.synthesise)]
    inks = [distorted(sample.ink, rng) if job.distort else sample.ink for sample in samples]
    if on_paper and (job.distort or job.synthesise):
        inks = [inked(ink, rng) for ink in inks]
    return FEATURES[features].of(inks), [sample.label for sample in samples]


def examples(
    features: str,
    sources: list[list[Sample]],
    synthetic: int,
    copies: int,
    seed: int,
    progress: Progress = silent,
    processes: int = 1,
) -> tuple[Floats, Integers]:
    """Features and labels of the sources' samples, distorted copies of them, and synthesised ones."""
    copies = copies if sources else 0
    count = sum(map(len, sources)) + copies + synthetic
    require(count, "There are no samples to train on.")
    inputs = np.empty((count, *FEATURES[features].shape), np.float32)
    labels: list[int] = []
    results = in_parallel(
        partial(work, features=features), jobs_for(sources, synthetic, copies, seed), processes
    )
    for chunk_inputs, chunk_labels in tracked(
        results, "Preparing, in thousands", progress, -(-count // CHUNK)
    ):
        inputs[len(labels) : len(labels) + len(chunk_labels)] = chunk_inputs
        labels += chunk_labels
    return inputs, np.array(labels)


def one_hot(labels: Integers, classes: tuple[str, ...], smoothing: float = 0) -> Floats:
    """(labels, classes). A label is an index into CLASSES, and a model has its own order of them."""
    matches = np.array([[name == output for output in classes] for name in CLASSES], np.float32)
    require(
        matches[np.unique(labels)].any(axis=1).all(),
        "The data has samples of no digit, and this model has no output for them.",
    )
    targets: Floats = (matches * (1 - smoothing) + smoothing / len(classes))[labels]
    return targets
