"""A convolutional network: each layer is one dense layer, applied to every window of the layers before.

All windows share the layer's weights, so laying them out as the rows of one matrix makes the forward pass,
the backward pass and the gradient those of `FeedForward`.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.network.activations import Activation, Relu
from inkdigit.network.feed_forward import FeedForward, Trace
from inkdigit.network.layers import LayerShape
from inkdigit.network.windows import Pair, Window

CACHED = 120_000  # values of windows that fit the processor's cache


@dataclass(frozen=True)
class Convolution:
    neurons: int
    windows: tuple[Window, ...] = (Window(),)  # one for each layer that feeds it


@lru_cache(256)
def grids(plan: tuple[Convolution, ...], grid: Pair) -> list[Pair]:
    """The size of each layer's picture, from that of the input."""
    sizes = [grid]
    for layer in plan:
        sizes.append(layer.windows[0].grid_after(sizes[-layer.windows[0].back]))
    return sizes


class ConvolutionalNetwork(FeedForward):
    """Takes and gives pictures: (samples, first axis, second axis, channels). Hidden layers are ReLU."""

    def __init__(
        self, channels: int, plan: tuple[Convolution, ...], output: Activation, weights: Floats | None = None
    ) -> None:
        self.plan, self.channels = plan, [channels, *(layer.neurons for layer in plan)]
        self.windows = {
            index: {index - window.back: window for window in layer.windows}
            for index, layer in enumerate(plan, 1)
        }
        shapes = {
            index: LayerShape(
                self.channels[index],
                {source: window.area * self.channels[source] for source, window in windows.items()},
                output if index == len(plan) else Relu(),
            )
            for index, windows in self.windows.items()
        }
        super().__init__(shapes, weights)

    def randomise(self, rng: np.random.Generator, spread: float = 0) -> None:
        """By default He's range, which keeps the variance through many layers of ReLU."""
        for layer in self.layers.values():
            limit = spread or np.sqrt(6 / len(layer.block))
            layer.block[:-1] = rng.uniform(-limit, limit, layer.block[:-1].shape)

    def shape_of(self, index: int, inputs: Floats) -> tuple[int, ...]:
        return (len(inputs), *grids(self.plan, inputs.shape[1:3])[index], self.channels[index])

    def gather(self, source: int, target: int, trace: Trace) -> Floats:
        picture = trace.outputs[source].reshape(self.shape_of(source, trace.sums[0]))
        return as_rows(self.windows[target][source].over(picture))

    def scatter(self, source: int, target: int, errors: Floats, trace: Trace) -> Floats:
        summed = self.windows[target][source].summed_back(errors, self.shape_of(source, trace.sums[0]))
        return summed.reshape(-1, self.channels[source])

    def predict(self, inputs: Floats, gaps: Integers | None = None) -> Floats:
        """The forward pass without its trace, so that windows can be laid out a cacheful at a time.

        Places at `gaps` along the first axis stay zero in every layer. Short lines can thus go through end
        to end, which is quicker, and none sees its neighbours.
        """
        pictures = [inputs]
        for index, layer in self.layers.items():
            if gaps is not None:
                pictures[-1][:, gaps] = 0
            views = {source: window.over(pictures[source]) for source, window in self.windows[index].items()}
            pictures.append(outputs := np.empty(self.shape_of(index, inputs), self.weights.dtype))
            (samples, length, breadth, neurons), first = outputs.shape, next(iter(views))
            biases = np.tile(layer.block[-1], breadth)  # NumPy is slow to add short rows
            step = max(1, CACHED // (breadth * len(layer.block)))
            for sample, start in product(range(samples), range(0, length, step)):
                part = np.s_[sample : sample + 1, start : start + step]
                sums = as_rows(views[first][part]) @ layer.links[first]
                for source in views.keys() - {first}:
                    sums += as_rows(views[source][part]) @ layer.links[source]
                sums.reshape(-1, len(biases))[:] += biases
                outputs[part] = self.activations[index](sums).reshape(-1, breadth, neurons)
        return pictures[-1]


def as_rows(windows: Floats) -> Floats:
    return np.ascontiguousarray(windows).reshape(-1, windows[0, 0, 0].size)
