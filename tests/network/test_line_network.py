"""The window layers and the CTC loss, against central differences and against counting every path."""

import itertools

import numpy as np
import pytest

from inkdigit.network.activations import Softmax
from inkdigit.network.convolution import ConvolutionalNetwork, Window
from inkdigit.network.ctc import Ctc, Transcript
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.rules.muon import orthogonalised
from tests.network.test_gradients import central_differences

WINDOWS = (
    Window(3, rows=3, padding=1),
    Window(3, rows=3, stride=2, padding=1),
    Window(4, rows=3, dilation=2),
    Window(4, columns=1),
)
TEXTS = {
    "repeats and an empty line": [Transcript(np.array([1, 1, 2])), Transcript(np.array([], int))],
    "known places": [Transcript(np.array([3, 1]), np.array([1.3, 4.0])), Transcript(np.array([2]))],
    "unwritten symbols": [Transcript(np.array([1, 2]), unwritten=(3,)), Transcript(np.array([2, 2, 1]))],
    "a text too long for its line": [Transcript(np.array([1] * 5)), Transcript(np.array([2]))],
}


@pytest.mark.parametrize("texts", TEXTS)
def test_the_gradient_matches_central_differences(texts):
    rng = np.random.default_rng(0)
    count = ConvolutionalNetwork(6, 2, WINDOWS).weights.size
    network = ConvolutionalNetwork(6, 2, WINDOWS, rng.uniform(-0.4, 0.5, count))
    optimizer, inputs = Optimizer(network, Hyperparameters(), Ctc(Softmax())), rng.random((2, 7, 6, 2))
    _, gradient = optimizer.loss_and_gradient(inputs, TEXTS[texts])
    expected = central_differences(network, lambda: optimizer.loss_and_gradient(inputs, TEXTS[texts])[0])
    assert all(np.abs(layer.block).max() > 1e-3 for layer in network.layers_of(gradient).values())
    np.testing.assert_allclose(gradient, expected, atol=1e-6)


@pytest.mark.parametrize("text", [[], [1], [1, 1], [2, 1, 2]])
def test_the_loss_sums_over_every_path(text):
    chances = np.random.default_rng(0).dirichlet([1, 1, 1], size=5)
    expected = sum(
        chances[range(5), path].prod()
        for path in itertools.product(range(3), repeat=5)
        if [symbol for symbol, _ in itertools.groupby(path) if symbol] == text
    )
    loss, _ = Ctc(Softmax())(chances, [Transcript(np.array(text, int))])
    assert loss == pytest.approx(-np.log(expected))


def test_a_window_layer_is_a_convolution():
    network = ConvolutionalNetwork(1, 1, (Window(1, dilation=2), Window(2, columns=1)))
    network.layers[1].block[:, 0] = [1, 10, 100, 0.5]
    sums = network.forward(np.arange(1, 6, dtype="f").reshape(1, 5, 1, 1)).sums[1]
    assert sums.ravel().tolist() == [310.5, 420.5, 531.5, 42.5, 53.5]


def test_muon_evens_out_the_singular_values():
    matrix = np.random.default_rng(0).normal(size=(30, 8)) * np.geomspace(1, 50, 8)
    assert np.linalg.svdvals(orthogonalised(matrix)) == pytest.approx(np.ones(8), abs=0.35)
