"""All that the page shows of one learning step."""

from typing import Any

import numpy as np

from inkdigit.app.lab.formulas import formula_of, purpose_of
from inkdigit.app.lab.learn.lesson import Lesson
from inkdigit.app.lab.learn.neurons import Neuron
from inkdigit.app.lab.learn.replay import Replay
from inkdigit.app.lab.learn.weights import Weight
from inkdigit.app.lab.settings import in_use, label
from inkdigit.common.arrays import Floats
from inkdigit.network.feed_forward import FeedForward
from inkdigit.network.training import step_counts
from inkdigit.training.tasks import TOLERANCE

GRID = 31  # points along each side of the decision regions
MARGIN = 0.25  # around the patterns, as a share of their span
LEAST_GAP = 0.25  # between two targets, as a share of their spread
RANGES = frozendict({"tanh": (-1, 1), **dict.fromkeys(("sigmoid", "gaussian", "softmax", "step"), (0, 1))})


def view_of(lesson: Lesson) -> dict[str, Any]:
    """The table, the curve and the regions are those of the net before the step's update."""
    replay, batch = Replay(lesson), lesson.batch(lesson.step)
    network, (inputs, targets) = replay.before.network, lesson.patterns
    pattern = lesson.pattern if lesson.pattern in batch else batch.start
    layers = [
        [Neuron(lesson, replay, layer, place, pattern) for place in range(size)]
        for layer, size in enumerate(lesson.recipe.architecture.sizes)
    ]
    outputs = network.predict(inputs)
    tolerances = [tolerance_for(column) for column in targets.T]
    right = (np.abs(targets - outputs) < tolerances).all(axis=1)
    return {
        "step": lesson.step,
        "steps": lesson.steps,
        "formula": formula_of(lesson.recipe),
        "purpose": purpose_of(lesson.method, lesson.recipe),
        "settings": in_use(lesson.recipe) | {"seed": str(lesson.seed)},
        "unused": [label(name) for name in lesson.unused],
        "layers": [[neuron_view(neuron) for neuron in layer] for layer in layers],
        "weights": [weight_view(weight) for weight in weights_of(layers, network)],
        "patterns": [
            dict(zip(("inputs", "targets", "outputs", "right"), row, strict=True))
            for row in zip(inputs.tolist(), targets.tolist(), outputs.tolist(), right.tolist(), strict=True)
        ],
        "batch": list(batch),
        "pattern": pattern,
        "tolerances": tolerances,
        "solved": bool(right.all()),
        "losses": epoch_losses(lesson, replay.losses),
        "regions": regions(network, layers) if inputs.shape[1] == 2 else None,
    }


def tolerance_for(targets: Floats) -> float:
    """How near one output must come to its targets: near enough to tell each from the next."""
    levels = np.unique(targets)
    gap = np.diff(levels).min() if len(levels) > 1 else 0
    return TOLERANCE * float(max(gap, LEAST_GAP * (np.ptp(levels) or 1)))


def neuron_view(neuron: Neuron) -> dict[str, Any]:
    letters = "x" + "aeδ" * (neuron.layer > 0) + "t" * neuron.is_output
    return {
        "number": neuron.number,
        "values": {letter: float(neuron.term(letter).value) for letter in letters},
        "forward": neuron.forward(),
        "error": neuron.error() if neuron.is_output else [],
        "backward": neuron.backward() if neuron.layer else [],
    }


def weights_of(layers: list[list[Neuron]], network: FeedForward) -> list[Weight]:
    """In the order of the flat array."""
    weights = []
    for index, layer in network.layers_of(np.arange(network.weights.size)).items():
        sources = [*layers[index - 1], None]  # the biases are the last row
        weights += [
            Weight(int(flat), sources[row], layers[index][place])
            for (row, place), flat in np.ndenumerate(layer.block)
        ]
    return weights


def weight_view(weight: Weight) -> dict[str, Any]:
    return {
        "symbol": weight.term.symbol,
        "layer": weight.target.layer,
        "source": weight.source and weight.source.number,
        "target": weight.target.number,
        "value": float(weight.term.value),
        "new": float(weight.target.replay.network.weights[weight.index]),
        "update": weight.update(),
    }


def epoch_losses(lesson: Lesson, losses: list[float]) -> list[float]:
    """The loss of an average pattern, in each finished pass over the table."""
    per_epoch, _ = step_counts(lesson.recipe.hyperparameters, len(lesson.patterns.inputs))
    sizes = [len(lesson.batch(step)) for step in range(1, per_epoch + 1)]
    epochs = np.reshape(losses[: len(losses) // per_epoch * per_epoch], (-1, per_epoch))
    means: list[float] = (epochs @ sizes / sum(sizes)).tolist()
    return means


def regions(network: FeedForward, layers: list[list[Neuron]]) -> dict[str, Any]:
    """Each neuron's output over the plane of the two inputs, row by row from the bottom left."""
    inputs = layers[0][0].lesson.patterns.inputs
    low, high = inputs.min(axis=0), inputs.max(axis=0)
    margin = MARGIN * np.where(high > low, high - low, 1)
    across, up = np.linspace(low - margin, high + margin, GRID).T
    trace = network.trace(np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2))
    outputs = np.hstack([trace.outputs[layer] for layer in range(network.last + 1)])
    return {
        "low": (low - margin).tolist(),
        "high": (high + margin).tolist(),
        "side": GRID,
        "outputs": outputs.T.round(3).tolist(),
        "ranges": [range_of(neuron, outputs[:, neuron.number - 1]) for layer in layers for neuron in layer],
    }


def range_of(neuron: Neuron, outputs: Floats) -> tuple[float, float]:
    """The regions part at its middle. Where the activation has no bounds, the lesson supplies them."""
    if neuron.activation in RANGES:
        return RANGES[neuron.activation]
    if neuron.layer and not neuron.is_output:
        reach = float(np.abs(outputs).max())
        return -reach, reach
    values = neuron.lesson.patterns.targets[:, neuron.place] if neuron.is_output else outputs
    return float(values.min()), float(values.max())
