"""Running the training loop to its end, and refusing a net that has learned nothing."""

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, silent
from inkdigit.network.divergence import remedy
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.network import Network
from inkdigit.network.training import epoch_count, train

CHECKED_SAMPLES = 2000
LARGE_WEIGHT = 20


def fit(
    network: Network,
    hyperparameters: Hyperparameters,
    inputs: Floats,
    targets: Floats,
    rng: np.random.Generator,
    progress: Progress = silent,
) -> None:
    """Changes the network's weights in place."""
    epochs = epoch_count(hyperparameters, len(inputs))
    progress("Training", 0, epochs)
    for epoch, loss in enumerate(train(network, hyperparameters, inputs, targets, rng), 1):
        progress("Training", epoch, epochs, f"loss {loss:.4f}")
    # Saturated neurons keep the loss finite however far the weights have run off.
    ran_off = np.abs(network.weights).max() > LARGE_WEIGHT + hyperparameters.spread
    require(
        not (ran_off and only_guesses(network, inputs, targets)),
        f"Training diverged, and the net only guesses: {remedy(hyperparameters)}.",
    )


def only_guesses(network: Network, inputs: Floats, targets: Floats) -> bool:
    """Whether it does hardly better than always naming the commonest class."""
    step = len(inputs) // CHECKED_SAMPLES + 1
    guesses, wanted = network.predict(inputs[::step]).argmax(axis=1), targets[::step].argmax(axis=1)
    commonest = np.bincount(wanted).max() / len(wanted)
    return bool(np.mean(guesses == wanted) < min(commonest + 0.05, 0.5))
