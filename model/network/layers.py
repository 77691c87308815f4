"""A layer's shape, and its share of the one flat array that holds all weights."""

from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.activations import Activation


class LayerShape(NamedTuple):
    neurons: int
    sources: dict[int, int]  # for each layer that feeds it, how many of its values a neuron sees
    activation: Activation
    has_biases: bool = True

    @property
    def fan_in(self) -> int:
        return sum(self.sources.values()) + self.has_biases

    @property
    def weight_count(self) -> int:
        return self.fan_in * self.neurons


class Layer(NamedTuple):
    """Views into a flat array that has a number for each weight."""

    block: Floats  # (fan-in, neurons): all of the below
    links: dict[int, Floats]  # by source layer: (values seen, neurons)
    biases: Floats | None  # (neurons,)


def split_into_layers(flat: Floats, shapes: dict[int, LayerShape]) -> dict[int, Layer]:
    layers, start = {}, 0
    for index, shape in shapes.items():
        block = flat[start : start + shape.weight_count].reshape(shape.fan_in, shape.neurons)
        *links, rest = np.split(block, np.cumsum(list(shape.sources.values())))
        biases = rest[0] if shape.has_biases else None
        layers[index] = Layer(block, dict(zip(shape.sources, links, strict=True)), biases)
        start += shape.weight_count
    return layers
