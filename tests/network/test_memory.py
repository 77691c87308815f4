"""Elman and Jordan nets, on a task that needs memory: name the cue that came before a silence."""

import numpy as np
import pytest

from inkdigit.network.architecture import Architecture, upgraded
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.recurrent import build
from inkdigit.network.rules import Adam
from inkdigit.network.training import train

TARGETS = np.eye(2, dtype=np.float32)


def cues(silence):
    sequences = np.zeros((2, 1 + silence, 1), np.float32)
    sequences[:, 0, 0] = [1, -1]
    return sequences


def trained(kind, sequences, memory, **settings):
    rng = np.random.default_rng(0)
    shape = {"hidden": (8,), "activation": "tanh", "output": "softmax", "thresholds": False}
    network = build(Architecture(1, 2, kind, memory=memory, **shape))
    network.randomise(rng, spread=0.1)
    list(train(network, Hyperparameters(Adam(), rate=0.1, epochs=400, **settings), sequences, TARGETS, rng))
    return network


@pytest.mark.parametrize("memory", [0, 0.8])
@pytest.mark.parametrize("kind", ["elman", "jordan"])
def test_the_context_carries_the_cue(kind, memory):
    sequences = cues(silence=4)
    network = trained(kind, sequences, memory)
    assert network.predict(sequences).diagonal().min() > 0.9
    network.layers[1].links[0][1:] = 0  # cut the links out of the context
    first, second = network.predict(sequences)
    assert first == pytest.approx(second)


def test_long_term_memory_bridges_a_silence_in_which_short_term_memory_fades():
    # Only the output neurons learn. Otherwise the hidden layer would learn to pass the cue on to itself.
    sequences, frozen = cues(silence=20), "0,0,0,0,0,0,0,0,1,1"
    short, long = (trained("elman", sequences, memory, neuron_rates=frozen) for memory in (0, 0.95))
    assert short.predict(sequences)[0] == pytest.approx(short.predict(sequences)[1], abs=1e-4)
    assert long.predict(sequences).diagonal().min() > 0.9


@pytest.mark.parametrize(
    ("kind", "memory", "expected"),
    [
        ("elman", 0, [0, 2, 0, 0]),
        ("elman", 0.5, [0, 2, 1, 0.5]),
        ("jordan", 0, [0, 6, 0, 0]),
        ("jordan", 0.5, [0, 6, 3, 1.5]),
    ],
)
def test_what_the_context_holds(kind, memory, expected):
    linear = {"activation": "linear", "output": "linear", "thresholds": False}
    # The hidden neuron doubles the input and ignores the context; the output triples the hidden neuron.
    network = build(Architecture(1, 1, kind, hidden=(1,), memory=memory, **linear), np.array([2.0, 0, 3]))
    assert [row[0, 1] for row, _ in network.steps(cues(silence=3))] == expected


@pytest.mark.parametrize(("from_old_file", "expected"), [(False, 3 + 3), (True, 3 + (-1 + 4 * 2))])
def test_the_input_range_leaves_the_context_alone_except_in_old_weights(from_old_file, expected):
    # The hidden neuron adds input and context, and both inputs become 3. Old nets saw a context of 0 as −1.
    stored = {"inputs": 1, "outputs": 1, "network": "elman", "hidden": (1,), "input_range": (-1, 3)}
    stored |= {"activation": "linear", "output": "linear", "thresholds": False}
    network = build(Architecture(**upgraded(stored) if from_old_file else stored), np.ones(3))
    assert network.predict(np.ones((1, 2, 1))) == expected
