"""The forward pass, the backward pass and the gradient. Every network and every method runs on these."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.activations import Activation, Linear
from inkdigit.network.layers import Layer, LayerShape, split_into_layers

type PerLayer = dict[int, Floats]


class Trace(NamedTuple):
    """What a forward pass leaves for the backward pass. Each array is (rows, neurons)."""

    sums: PerLayer  # a
    outputs: PerLayer  # x
    gathered: dict[tuple[int, int], Floats]  # what went into the links from one layer to another


type DeltaRule = Callable[[int, Floats, Trace], Floats]
"""Turns a layer's errors e into its deltas δ."""


class FeedForward:
    """Layer 0 is the input. `shapes` lists the others, each after its sources, and the output last.

    Layers are dense. A subclass makes them look through windows by overriding `gather` and `scatter`.
    """

    def __init__(
        self,
        shapes: dict[int, LayerShape],
        weights: Floats | None = None,
        input_activation: Activation | None = None,
    ) -> None:
        self.shapes, self.last = shapes, list(shapes)[-1]
        self.activations = {0: input_activation or Linear()}
        self.activations |= {index: shape.activation for index, shape in shapes.items()}
        # One flat array, so that a learning rule updates the whole net in a few operations.
        count = sum(shape.weight_count for shape in shapes.values())
        self.weights = np.zeros(count, np.float32) if weights is None else weights
        self.layers = self.layers_of(self.weights)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickling turns views into copies, so the layers must be joined to the weights again."""
        vars(self).update(state)
        self.layers = self.layers_of(self.weights)

    def layers_of(self, flat: Floats) -> dict[int, Layer]:
        return split_into_layers(flat, self.shapes)

    def randomise(self, rng: np.random.Generator, spread: float = 0) -> None:
        """Draw weights evenly from ±spread; by default from Glorot's range, which keeps the variance."""
        for layer in self.layers.values():
            limit = spread or np.sqrt(6 / sum(layer.block.shape))
            layer.block[:] = rng.uniform(-limit, limit, layer.block.shape)

    def gather(self, source: int, target: int, trace: Trace) -> Floats:
        """What layer `target` sees of layer `source`, as (rows, fan-in)."""
        return trace.outputs[source]

    def scatter(self, source: int, target: int, errors: Floats, trace: Trace) -> Floats:
        """The reverse of `gather`: from errors of what was gathered to errors of the source's outputs."""
        return errors

    def forward(self, inputs: Floats) -> Trace:
        """a_k = Σ w_ik·x_i + b_k and x_k = θ(a_k), layer by layer."""
        trace = Trace(sums={0: inputs}, outputs={0: self.activations[0](inputs)}, gathered={})
        for index, layer in self.layers.items():
            parts: list[Floats] = []
            for source, weights in layer.links.items():
                trace.gathered[source, index] = self.gather(source, index, trace)
                parts.append(trace.gathered[source, index] @ weights)
            sums: Floats = sum(parts[1:], parts[0])
            if layer.biases is not None:
                sums += layer.biases
            trace.sums[index], trace.outputs[index] = sums, self.activations[index](sums)
        return trace

    def backward(self, trace: Trace, output_errors: Floats, deltas_of: DeltaRule) -> PerLayer:
        """The deltas of each layer, from the output back. `deltas_of` is usually `self.chain_rule`."""
        deltas: PerLayer = {}
        for index in reversed(self.layers):
            errors = output_errors if index == self.last else self.errors_at(index, deltas, trace)
            deltas[index] = deltas_of(index, errors, trace)
        return deltas

    def errors_at(self, index: int, deltas: PerLayer, trace: Trace) -> Floats:
        """e_i = Σ w_ik·δ_k, over the links that leave the layer."""
        parts = [
            self.scatter(index, target, deltas[target] @ layer.links[index].T, trace)
            for target, layer in self.layers.items()
            if index in layer.links
        ]
        return sum(parts[1:], parts[0])

    def chain_rule(self, index: int, errors: Floats, trace: Trace) -> Floats:
        """δ = e·θ′(a)."""
        return self.activations[index].deltas(errors, trace.sums[index], trace.outputs[index])

    def gradient(self, trace: Trace, deltas: PerLayer) -> Floats:
        """g_ik = ∂E/∂w_ik = −δ_k·x_i, averaged over the samples, and flat like the weights."""
        parts = []
        for index, layer in self.layers.items():
            shares = deltas[index] / -len(trace.outputs[0])
            parts += [trace.gathered[source, index].T @ shares for source in layer.links]
            if layer.biases is not None:  # a bias is a weight on a constant input of 1
                parts.append(np.ones(len(shares), shares.dtype) @ shares)
        return np.concatenate(parts, axis=None, dtype=self.weights.dtype)

    def rows(self, inputs: Floats, targets: Any) -> tuple[Floats, Any]:
        """The rows of inputs and targets that these samples give backpropagation."""
        return inputs, targets

    def trace(self, inputs: Floats) -> Trace:
        """The forward pass that gives the answer."""
        return self.forward(inputs)

    def predict(self, inputs: Floats) -> Floats:
        return self.trace(inputs).outputs[self.last]
