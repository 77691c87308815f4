"""Fixed learning rates for each layer or neuron, against gradients that fade away from the output."""

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import InputError, require
from inkdigit.network.feed_forward import FeedForward
from inkdigit.network.hyperparameters import Hyperparameters


def fixed_rates(network: FeedForward, hyperparameters: Hyperparameters) -> float | Floats:
    """η for each weight, or one number where all are equal."""
    if hyperparameters.layer_growth == 1 and hyperparameters.neuron_rates == "equal":
        return hyperparameters.rate
    depth = {0: 0}  # the longest path to each layer
    for index, layer in network.layers.items():
        depth[index] = 1 + max(depth[source] for source in layer.links)
    factors = neuron_factors(network, hyperparameters.neuron_rates)
    rates = np.empty_like(network.weights)
    for index, layer in network.layers_of(rates).items():
        distance = depth[network.last] - depth[index]
        layer.block[:] = hyperparameters.rate * hyperparameters.layer_growth**distance * factors[index - 1]
    return rates


def neuron_factors(network: FeedForward, choice: str) -> list[Floats]:
    """A factor for each neuron of layers 1, 2 and so on."""
    shapes = [network.shapes[index] for index in sorted(network.shapes)]
    sizes = [shape.neurons for shape in shapes]
    if choice == "equal":
        return [np.ones(size) for size in sizes]
    if choice == "fan-in":
        return [np.full(shape.neurons, shape.fan_in**-0.5) for shape in shapes]
    message = f"`neuron_rates` is equal, fan-in, or {sum(sizes)} factors of 0 or more, one for each neuron."
    try:
        factors = np.array(choice.split(","), float)
    except ValueError:
        raise InputError(message) from None
    require(len(factors) == sum(sizes) and (factors >= 0).all() and np.isfinite(factors).all(), message)
    return np.split(factors, np.cumsum(sizes)[:-1])
