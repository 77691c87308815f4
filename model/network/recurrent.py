"""Elman and Jordan nets: a feed-forward net whose input layer also holds its own recent past."""

from collections.abc import Iterator

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.architecture import Architecture
from inkdigit.network.network import Network, Trace


class RecurrentNetwork(Network):
    """Takes sequences, (samples, steps, inputs), and answers with the outputs of the last step."""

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
        *_, (_, last) = self.steps(inputs)
        return last


def build(architecture: Architecture, weights: Floats | None = None) -> Network:
    kind = RecurrentNetwork if architecture.context else Network
    return kind(architecture, np.zeros(architecture.weight_count, np.float32) if weights is None else weights)
