"""A convolutional network: each layer is one dense layer, applied to every window of the layer before.

All windows share the layer's weights, so laying them out as the rows of one matrix makes the forward pass,
the backward pass and the gradient those of `FeedForward`.
"""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.network.activations import Relu, Softmax
from inkdigit.network.feed_forward import FeedForward, Trace
from inkdigit.network.layers import LayerShape


@dataclass(frozen=True)
class Window:
    """What a layer sees around each column. Past the edges of the layer before, it sees zeros."""

    neurons: int
    columns: int = 3
    dilation: int = 1  # its columns lie this far apart
    rows: int = 1
    stride: int = 1  # rows from one window to the next below it
    padding: int = 0  # rows of zeros above and below

    @property
    def reach(self) -> int:
        return self.columns // 2 * self.dilation

    def rows_after(self, rows: int) -> int:
        return (rows + 2 * self.padding - self.rows) // self.stride + 1

    def over(self, padded: Floats) -> Floats:
        """Every window, as a view: (lines, columns, rows, the window's columns, the values in each)."""
        (lines, columns, rows, channels), (line, column, row, value) = padded.shape, padded.strides
        places = (lines, columns - 2 * self.reach, (rows - self.rows) // self.stride + 1)
        # A window's rows follow each other in memory, so they can be viewed as one run of values.
        strides = (line, column, self.stride * row, self.dilation * column, value)
        return np.ndarray((*places, self.columns, self.rows * channels), padded.dtype, padded, 0, strides)


class ConvolutionalNetwork(FeedForward):
    """Takes (lines, columns, rows, channels). The windows must bring the rows down to one."""

    def __init__(
        self, rows: int, channels: int, windows: tuple[Window, ...], weights: Floats | None = None
    ) -> None:
        self.windows = dict(enumerate(windows, 1))
        self.grids, shapes = {0: (rows, channels)}, {}
        for index, window in self.windows.items():
            rows, channels = self.grids[index - 1]
            activation = Softmax() if index == len(windows) else Relu()
            seen = window.columns * window.rows * channels
            shapes[index] = LayerShape(window.neurons, {index - 1: seen}, activation)
            self.grids[index] = (window.rows_after(rows), window.neurons)
        super().__init__(shapes, weights)

    def randomise(self, rng: np.random.Generator, spread: float = 0) -> None:
        """By default He's range, which keeps the variance through many layers of ReLU."""
        for layer in self.layers.values():
            limit = spread or np.sqrt(6 / len(layer.block))
            layer.block[:-1] = rng.uniform(-limit, limit, layer.block[:-1].shape)

    def zeros_around(self, source: int, target: int, trace: Trace) -> tuple[Floats, Floats]:
        """Zeros in the shape of the source with its padding, and the view that is the source itself."""
        (lines, columns), (rows, channels) = trace.sums[0].shape[:2], self.grids[source]
        reach, padding = self.windows[target].reach, self.windows[target].padding
        padded = np.zeros((lines, columns + 2 * reach, rows + 2 * padding, channels), self.weights.dtype)
        return padded, padded[:, reach : reach + columns, padding : padding + rows]

    def gather(self, source: int, target: int, trace: Trace) -> Floats:
        padded, inner = self.zeros_around(source, target, trace)
        inner[:] = trace.outputs[source].reshape(inner.shape)
        windows = np.ascontiguousarray(self.windows[target].over(padded))
        return windows.reshape(-1, windows[0, 0, 0].size)

    def scatter(self, source: int, target: int, errors: Floats, trace: Trace) -> Floats:
        """A value that lay in several windows gets the sum of their errors."""
        padded, inner = self.zeros_around(source, target, trace)
        window, (lines, columns, _, channels) = self.windows[target], inner.shape
        errors = errors.reshape(lines, columns, -1, window.columns, window.rows, channels)
        for across, down in np.ndindex(window.columns, window.rows):
            seen = padded[:, across * window.dilation :, down :: window.stride]
            seen[:, :columns, : errors.shape[2]] += errors[:, :, :, across, down]
        return inner.reshape(-1, channels)

    def predict(self, inputs: Floats) -> Floats:
        """(lines, columns, outputs)."""
        return super().predict(inputs).reshape(*inputs.shape[:2], -1)


class EndToEnd(ConvolutionalNetwork):
    """A network that takes many short lines as one long one, since a few large products are quicker.

    The columns in the `gaps` between them stay zero in every layer, so no line sees its neighbours.
    """

    def __init__(self, network: ConvolutionalNetwork, gaps: Integers) -> None:
        vars(self).update(vars(network))
        self.gaps = gaps

    def gather(self, source: int, target: int, trace: Trace) -> Floats:
        trace.outputs[source].reshape(trace.sums[0].shape[1], -1)[self.gaps] = 0
        return super().gather(source, target, trace)
