"""The forward and the backward pass. Every network and every method runs on these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.activations import ACTIVATIONS
from inkdigit.network.architecture import Architecture

PerLayer: TypeAlias = dict[int, Floats]


class Trace(NamedTuple):
    """What a forward pass leaves for the backward pass: a and x of each layer, as (samples, neurons)."""

    sums: PerLayer
    outputs: PerLayer


Signalling: TypeAlias = Callable[[int, Floats, Trace], Floats]
"""Turns a layer's errors e into its signals f."""


@dataclass(frozen=True)
class Layer:
    """One layer's share of a flat array that has a number for each weight."""

    block: Floats  # (fan-in, neurons): all of the below
    links: dict[int, Floats]  # by source layer: (source's neurons, neurons)
    thresholds: Floats | None


class Network:
    def __init__(self, architecture: Architecture, weights: Floats) -> None:
        self.architecture = architecture
        self.last = architecture.last
        # One flat array, so that a learning rule updates the whole net in a few operations.
        self.weights = weights
        self.layers = self.layers_of(weights)
        names = [architecture.input_activation, *[architecture.activation] * (self.last - 1)]
        self.activations = [ACTIVATIONS[name](architecture.slope) for name in (*names, architecture.output)]

    def layers_of(self, flat: Floats) -> dict[int, Layer]:
        """Views into `flat`, which is laid out like the weights."""
        shape, layers, start = self.architecture, {}, 0
        for index, sources in shape.sources.items():
            end = start + shape.fan_in(index) * shape.sizes[index]
            block = flat[start:end].reshape(-1, shape.sizes[index])
            *links, rest = np.split(block, np.cumsum([shape.sizes[source] for source in sources]))
            layers[index] = Layer(block, dict(zip(sources, links, strict=True)), next(iter(rest), None))
            start = end
        return layers

    def randomise(self, rng: np.random.Generator, spread: float = 0) -> None:
        """Draw weights evenly from ±spread; by default from the range that keeps the signals' variance."""
        for layer in self.layers.values():
            limit = spread or np.sqrt(6 / sum(layer.block.shape))
            layer.block[:] = rng.uniform(-limit, limit, layer.block.shape)

    def forward(self, inputs: Floats) -> Trace:
        """a_k = Σ w_ik·x_i and x_k = θ(a_k), layer by layer."""
        low, high = self.architecture.input_range
        sums = {0: inputs if (low, high) == (0, 1) else low + (high - low) * inputs}
        outputs = {0: self.activations[0](sums[0])}
        for index, layer in self.layers.items():
            total, *others = [outputs[source] @ weights for source, weights in layer.links.items()]
            for other in others:
                total += other
            if layer.thresholds is not None:
                total += layer.thresholds
            sums[index], outputs[index] = total, self.activations[index](total)
        return Trace(sums, outputs)

    def backward(self, trace: Trace, output_errors: Floats, signalling: Signalling) -> PerLayer:
        """The signals f of each layer, from the output back: e_i = Σ w_ik·f_k."""
        signals = {self.last: signalling(self.last, output_errors, trace)}
        for index in reversed(self.layers):
            if index != self.last:
                signals[index] = signalling(index, self.errors_at(index, signals), trace)
        return signals

    def errors_at(self, index: int, signals: PerLayer) -> Floats:
        first, *others = [
            signals[target] @ layer.links[index].T
            for target, layer in self.layers.items()
            if index in layer.links
        ]
        return sum(others, first)

    def true_signals(self, index: int, errors: Floats, trace: Trace) -> Floats:
        """The signalling of plain backpropagation: f = e·θ′(a)."""
        return self.activations[index].signals(errors, trace.sums[index], trace.outputs[index])

    def mean_slopes(self, trace: Trace, signals: PerLayer, into: dict[int, Layer]) -> None:
        """S_ik = f_k·x_i, averaged over the samples."""
        count = len(trace.outputs[0])
        share = np.full(count, 1 / count, self.weights.dtype)
        for index, layer in into.items():
            mean_signals = signals[index] * share[0]
            for source, slopes in layer.links.items():
                np.matmul(trace.outputs[source].T, mean_signals, out=slopes)
            if layer.thresholds is not None:
                np.matmul(share, signals[index], out=layer.thresholds)

    def rows(self, inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
        """The rows of inputs and targets that these samples give backpropagation."""
        return inputs, targets

    def trace(self, inputs: Floats) -> Trace:
        """The forward pass that gives the answer."""
        return self.forward(inputs)

    def predict(self, inputs: Floats) -> Floats:
        return self.trace(inputs).outputs[self.last]
