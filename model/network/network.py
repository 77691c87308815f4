"""The dense network that an `Architecture` describes."""

from inkdigit.common.arrays import Floats
from inkdigit.network.activations import ACTIVATIONS
from inkdigit.network.architecture import Architecture
from inkdigit.network.feed_forward import FeedForward, Trace


class Network(FeedForward):
    def __init__(self, architecture: Architecture, weights: Floats | None = None) -> None:
        input_activation = ACTIVATIONS[architecture.input_activation](architecture.slope)
        super().__init__(architecture.layer_shapes(), weights, input_activation)
        self.architecture = architecture

    def forward(self, inputs: Floats) -> Trace:
        return super().forward(self.in_range(inputs))

    def in_range(self, inputs: Floats) -> Floats:
        return rescaled(inputs, self.architecture.input_range)


def rescaled(values: Floats, bounds: tuple[float, ...]) -> Floats:
    """0 becomes the first bound, and 1 the second."""
    low, high = bounds
    return values if (low, high) == (0, 1) else low + (high - low) * values
