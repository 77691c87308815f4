"""Training speed beside scikit-learn's MLPClassifier: same net, data, batch, Adam and epochs, in float32."""

import os
import time
import warnings
from collections.abc import Callable

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from inkdigit.common.arrays import Floats, Integers
from inkdigit.data.digits import raw_digits
from inkdigit.network.architecture import Architecture
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.recurrent import build
from inkdigit.network.rules import Adam
from inkdigit.network.training import train

RATE = 0.001
ROUNDS = 5

Row = tuple[str, str, str, str]
Classifier = Callable[[Floats], Integers]


def ours(inputs: Floats, labels: Integers, hidden: tuple[int, ...], batch: int, epochs: int) -> Classifier:
    rng = np.random.default_rng(0)
    network = build(Architecture(inputs.shape[1], 10, hidden=hidden, activation="relu", output="softmax"))
    network.randomise(rng)
    hyperparameters = Hyperparameters(Adam(), rate=RATE, batch=batch, epochs=epochs)
    list(train(network, hyperparameters, inputs, np.eye(10, dtype=np.float32)[labels], rng))
    return lambda rows: network.predict(rows).argmax(axis=1)


def peer(inputs: Floats, labels: Integers, hidden: tuple[int, ...], batch: int, epochs: int) -> Classifier:
    classifier = MLPClassifier(
        hidden,
        alpha=0,
        batch_size=batch,
        learning_rate_init=RATE,
        max_iter=epochs,
        n_iter_no_change=epochs,  # never stop early
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        predict: Classifier = classifier.fit(inputs, labels).predict
    return predict


def side_by_side(inputs: Floats, labels: Integers, hidden: tuple[int, ...], batch: int, epochs: int) -> Row:
    """The best of a few alternating rounds, with the accuracy on every fifth sample, which is held out."""
    held_out = np.arange(len(labels)) % 5 == 0
    training = inputs[~held_out], labels[~held_out]
    seconds, accuracy = {ours: np.inf, peer: np.inf}, {}
    # We train on one thread, as `inkdigit train` does. The peer gets the better of one thread and all.
    for side, threads in [(ours, 1), (peer, 1), (peer, os.cpu_count())] * ROUNDS:
        with threadpool_limits(threads):
            start = time.perf_counter()
            classify = side(*training, hidden, batch, epochs)
            seconds[side] = min(seconds[side], time.perf_counter() - start)
        accuracy[side] = np.mean(classify(inputs[held_out]) == labels[held_out])
    sizes = "-".join(map(str, (inputs.shape[1], *hidden, 10)))
    return (
        f"train {sizes}, {len(training[1]):,} samples, batch {batch}, {epochs} epochs",
        f"{seconds[ours]:.3f} s, {accuracy[ours]:.1%} right",
        f"scikit-learn {seconds[peer]:.3f} s, {accuracy[peer]:.1%} right",
        f"{seconds[peer] / seconds[ours]:.1f}×",
    )


def measure() -> list[Row]:
    """Rows of job, ours, peer and how many times faster ours is."""
    pixels, labels = raw_digits()
    # Noisy copies of the digits, projected to the size of the direction features. Copies of one digit fall
    # on both sides of the split, so their accuracy shows only that both sides learn equally well.
    rng = np.random.default_rng(0)
    noisy = np.tile(pixels, (10, 1)) + rng.normal(0, 0.2, (10 * len(pixels), 64))
    wide = np.maximum(noisy @ rng.normal(0, 1 / 8, (64, 512)), 0).astype(np.float32)
    return [  # 32 is our default batch, and 200 is scikit-learn's
        side_by_side(pixels, labels, (100,), batch=32, epochs=50),
        side_by_side(pixels, labels, (100,), batch=200, epochs=100),
        side_by_side(wide, np.tile(labels, 10), (256, 128), batch=32, epochs=3),
        side_by_side(wide, np.tile(labels, 10), (256, 128), batch=200, epochs=5),
    ]
