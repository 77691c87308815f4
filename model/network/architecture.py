"""The shape of a network: its layers, the links between them and its activations."""

import graphlib
import itertools
import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from inkdigit.common.errors import InputError, require
from inkdigit.network.activations import ACTIVATIONS
from inkdigit.network.layers import LayerShape
from inkdigit.network.settings import check_settings, setting

MAX_WEIGHTS = 50_000_000


@dataclass(frozen=True)
class Architecture:
    """Layer 0 is the input, then come the hidden layers, and the last is the output."""

    inputs: int = 64
    outputs: int = 10
    network: str = setting("mlp", "kind of network", choices=("mlp", "elman", "jordan"))
    hidden: tuple[int, ...] = setting((40,), "hidden layer sizes, such as 40,20, or none", least=1)
    links: str = setting("chain", "chain, all, or the links between layers, such as 0-1,1-2,0-2")
    activation: str = setting("sigmoid", "of the hidden layers", choices=ACTIVATIONS)
    output: str = setting("sigmoid", "activation of the output layer", choices=ACTIVATIONS)
    input_activation: str = setting("linear", "activation of the input layer", choices=ACTIVATIONS)
    input_range: tuple[float, ...] = setting((0, 1), "what inputs of 0 and 1 become", least=-math.inf)
    slope: float = setting(1.0, "s of sigmoid, Gaussian and tanh", least=1e-6)
    thresholds: bool = setting(True, "give each neuron a bias, a weight on a constant input")
    memory: float = setting(0.0, "weight of a context neuron's link to itself; 0 is short-term", most=0.99)
    context_range: tuple[float, ...] = (0, 1)  # anything else comes from old weights: see `upgraded`

    def __post_init__(self) -> None:
        check_settings(self)
        require(len(self.input_range) == 2, "`input_range` takes two numbers, such as -8,8.")
        require(self.input_range[0] != self.input_range[1], "`input_range` needs two different numbers.")
        require(self.activation != "step", "`activation=step` has no derivative; it works only as `output`.")
        require(self.output != "step" or not self.hidden, "`output=step` needs `hidden=none`.")
        require(self.network == "mlp" or self.hidden, f"`network={self.network}` needs a hidden layer.")
        require(self.network != "mlp" or not self.memory, "`memory` needs `network=elman` or jordan.")
        fed = {source for sources in self.sources.values() for source in sources}
        require(
            fed == set(range(self.last)) and all(self.sources.values()),
            "`links` must put every layer on a path from the input to the output.",
        )
        require(self.weight_count <= MAX_WEIGHTS, f"`hidden` asks for more than {MAX_WEIGHTS:,} weights.")

    @property
    def last(self) -> int:
        return len(self.hidden) + 1

    @property
    def context(self) -> int:
        """The number of context neurons. They stand in the input layer, after the inputs."""
        return {"mlp": 0, "elman": sum(self.hidden[:1]), "jordan": self.outputs}[self.network]

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return (self.inputs + self.context, *self.hidden, self.outputs)

    @cached_property
    def sources(self) -> dict[int, list[int]]:
        """For each layer but the input, the layers that feed it. Every layer comes after its sources."""
        feeding: dict[int, list[int]] = {layer: [] for layer in range(self.last + 1)}
        for source, target in sorted(set(self._pairs())):
            require(max(source, target) <= self.last, f"`links` can name only layers 0 to {self.last}.")
            feeding[target].append(source)
        try:
            order = list(graphlib.TopologicalSorter(feeding).static_order())
        except graphlib.CycleError:
            raise InputError("`links` holds a cycle, which a feed-forward net cannot have.") from None
        require(not feeding[0], "`links` cannot lead into the input, layer 0.")
        return {layer: feeding[layer] for layer in order if layer}

    def layer_shapes(self) -> dict[int, LayerShape]:
        return {
            layer: LayerShape(
                self.sizes[layer],
                {source: self.sizes[source] for source in sources},
                ACTIVATIONS[self.output if layer == self.last else self.activation](self.slope),
                has_biases=self.thresholds,
            )
            for layer, sources in self.sources.items()
        }

    @property
    def weight_count(self) -> int:
        return sum(shape.weight_count for shape in self.layer_shapes().values())

    def _pairs(self) -> list[tuple[int, int]]:
        layers = range(self.last + 1)
        if self.links == "chain":
            return list(itertools.pairwise(layers))
        if self.links == "all":
            return list(itertools.combinations(layers, 2))
        require(
            re.fullmatch(r"\d{1,9}-\d{1,9}(,\d{1,9}-\d{1,9})*", self.links),
            "`links` is chain, all, or like 0-1,1-2.",
        )
        return [(int(source), int(target)) for source, target in re.findall(r"(\d+)-(\d+)", self.links)]


def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """A stored architecture. Without a `context_range`, its context was trained scaled like its inputs."""
    return stored if stored["network"] == "mlp" else {"context_range": stored["input_range"], **stored}
