"""Elman and Jordan nets: a feed-forward net whose input layer also holds its own recent past."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.architecture import Architecture
from inkdigit.network.feed_forward import Trace
from inkdigit.network.network import Network, rescaled


class RecurrentNetwork(Network):
    """Takes sequences, (samples, steps, inputs), and answers with the outputs of the last step."""

    def in_range(self, inputs: Floats) -> Floats:
        shape = self.architecture
        given, context = inputs[:, : shape.inputs], inputs[:, shape.inputs :]
        return np.hstack([rescaled(given, shape.input_range), rescaled(context, shape.context_range)])

    def steps(self, sequences: Floats) -> Iterator[tuple[Floats, Trace]]:
        """Each step's inputs with the context beside them, and its forward pass."""
        shape = self.architecture
        copied = 1 if shape.network == "elman" else self.last
        context = np.zeros((len(sequences), shape.context), self.weights.dtype)
        for inputs in sequences.swapaxes(0, 1):
            row = np.hstack([inputs, context])
            trace = self.forward(row)
            yield row, trace
            context = trace.outputs[copied] + shape.memory * context

    def rows(self, inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
        # The links into the context are fixed, so each step is an ordinary sample with the sequence's target.
        rows = [row for row, _ in self.steps(inputs)]
        return np.vstack(rows), np.tile(targets, (len(rows), 1))

    def trace(self, inputs: Floats) -> Trace:
        _, last = deque(self.steps(inputs), maxlen=1).pop()
        return last


def build(architecture: Architecture, weights: Floats | None = None) -> Network:
    return (RecurrentNetwork if architecture.context else Network)(architecture, weights)
