"""Running the training loop to its end, and refusing a net that has learned nothing."""

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.progress import Progress, silent
from inkdigit.network.divergence import check_learned
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.network import Network
from inkdigit.network.training import epoch_count, train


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
    check_learned(network, hyperparameters, inputs, targets)
