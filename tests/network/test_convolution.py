"""The window layers and the CTC loss, against central differences and against counting every path."""

import itertools

import numpy as np
import pytest

from inkdigit.network.activations import Linear, Softmax
from inkdigit.network.convolution import Convolution, ConvolutionalNetwork
from inkdigit.network.ctc import Ctc, Transcript
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.losses import MapLoss, MapTargets
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.rules.muon import orthogonalised
from inkdigit.network.windows import Window, single
from tests.network.test_gradients import central_differences

LINES = (
    Convolution(3),
    Convolution(3, (Window(stride=(1, 2)),)),
    Convolution(4, (Window(dilation=(2, 1), padding=(2, 0)),)),
    Convolution(4, (single(),)),
)
PAGES = (
    Convolution(3, (Window((4, 4), stride=(2, 2)),)),
    Convolution(3, (Window(stride=(2, 2)),)),
    Convolution(2, (Window(dilation=(2, 2), padding=(2, 2)),)),
    Convolution(3, (Window(back=3), single(enlarged=2))),
    Convolution(3, (single(),)),
)
TEXTS = {
    "repeats and an empty line": [Transcript(np.array([1, 1, 2])), Transcript(np.array([], int))],
    "known places": [Transcript(np.array([3, 1]), np.array([1.3, 4.0])), Transcript(np.array([2]))],
    "unwritten symbols": [Transcript(np.array([1, 2]), unwritten=(3,)), Transcript(np.array([2, 2, 1]))],
    "a symbol that stands for another": [Transcript(np.array([1, 2]), also=((2, 3),))] * 2,
    "a text too long for its line": [Transcript(np.array([1] * 5)), Transcript(np.array([2]))],
}


def random_network(channels, plan, output, rng):
    count = ConvolutionalNetwork(channels, plan, output).weights.size
    return ConvolutionalNetwork(channels, plan, output, rng.uniform(-0.4, 0.5, count))


def check_gradient(network, loss, inputs, targets):
    optimizer = Optimizer(network, Hyperparameters(), loss)
    _, gradient = optimizer.loss_and_gradient(inputs, targets)
    expected = central_differences(network, lambda: optimizer.loss_and_gradient(inputs, targets)[0])
    assert all(np.abs(layer.block).max() > 1e-3 for layer in network.layers_of(gradient).values())
    np.testing.assert_allclose(gradient, expected, atol=1e-6)


@pytest.mark.parametrize("texts", TEXTS)
def test_a_line_networks_gradient_matches_central_differences(texts):
    rng = np.random.default_rng(0)
    check_gradient(
        random_network(2, LINES, Softmax(), rng), Ctc(Softmax()), rng.random((2, 7, 6, 2)), TEXTS[texts]
    )


def test_a_page_networks_gradient_matches_central_differences():
    rng = np.random.default_rng(0)
    network, targets = random_network(1, PAGES, Linear(), rng), MapTargets(*rng.random((2, 2, 6, 4, 3)))
    check_gradient(network, MapLoss(Linear(), questions=2), rng.random((2, 12, 8, 1)), targets)


def test_predicting_in_parts_gives_what_the_forward_pass_gives(monkeypatch):
    monkeypatch.setattr("inkdigit.network.convolution.CACHED", 200)
    rng = np.random.default_rng(0)
    network, inputs = random_network(1, PAGES, Linear(), rng), rng.random((2, 20, 8, 1))
    assert network.predict(inputs).reshape(-1, 3) == pytest.approx(
        network.forward(inputs).outputs[network.last]
    )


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
    network = ConvolutionalNetwork(
        1, (Convolution(1, (Window((3, 1), dilation=(2, 1), padding=(2, 0)),)),), Linear()
    )
    network.layers[1].block[:, 0] = [1, 10, 100, 0.5]
    sums = network.forward(np.arange(1, 6, dtype="f").reshape(1, 5, 1, 1)).sums[1]
    assert sums.ravel().tolist() == [310.5, 420.5, 531.5, 42.5, 53.5]


def test_muon_evens_out_the_singular_values():
    matrix = np.random.default_rng(0).normal(size=(30, 8)) * np.geomspace(1, 50, 8)
    assert np.linalg.svdvals(orthogonalised(matrix)) == pytest.approx(np.ones(8), abs=0.35)
