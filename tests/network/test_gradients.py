"""Backpropagation against central differences, in float64."""

import numpy as np
import pytest

from inkdigit.network.activations import ACTIVATIONS
from inkdigit.network.architecture import Architecture
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.recurrent import build
from inkdigit.network.rules.levenberg_marquardt import gauss_newton_matrix, jacobian

SMOOTH = [name for name in ACTIVATIONS if name != "step"]
TOPOLOGIES = {
    "single layer": {"hidden": ()},
    "deep": {"hidden": (5, 4, 3)},
    "no thresholds": {"thresholds": False},
    "all links": {"hidden": (5, 4), "links": "all"},
    "one skip": {"hidden": (5, 4), "links": "0-1,1-2,2-3,0-3"},
    "side by side": {"hidden": (5, 4), "links": "0-1,0-2,1-3,2-3"},
    "layers out of order": {"hidden": (5, 4), "links": "0-2,2-1,1-3"},
    "squashed inputs": {"input_activation": "sigmoid", "input_range": (-8, 8)},
    "elman": {"network": "elman"},
    "jordan": {"network": "jordan", "hidden": (5, 4)},
    "elman, long-term": {"network": "elman", "memory": 0.7},
    "jordan, long-term": {"network": "jordan", "memory": 0.7},
}


def random_case(**shape):
    rng = np.random.default_rng(0)
    architecture = Architecture(4, 3, **{"hidden": (5,), **shape})
    network = build(architecture, rng.uniform(-1, 1, architecture.weight_count))
    inputs = rng.random((6, 3, 4) if architecture.context else (6, 4))
    return network, *network.rows(inputs, np.eye(3)[rng.integers(3, size=6)])


def central_differences(network, measure, nudge=1e-6):
    """∂measure/∂w, with the weights along the last axis."""
    columns = []
    for index, weight in enumerate(network.weights.copy()):
        network.weights[index] = weight + nudge
        above = measure()
        network.weights[index] = weight - nudge
        columns.append((above - measure()) / (2 * nudge))
        network.weights[index] = weight
    return np.stack(columns, axis=-1)


def check_gradient(loss="squared", **shape):
    network, rows, targets = random_case(**shape)
    optimizer = Optimizer(network, Hyperparameters(loss=loss))
    _, gradient = optimizer.loss_and_gradient(rows, targets)
    uphill = central_differences(
        network,
        lambda: optimizer.loss_and_gradient(rows, targets)[0],
    )
    assert np.abs(gradient).max() > 1e-3
    np.testing.assert_allclose(gradient, uphill, atol=1e-7)


@pytest.mark.parametrize("slope", [1.0, 2.5])
@pytest.mark.parametrize("place", ["activation", "output"])
@pytest.mark.parametrize("name", SMOOTH)
def test_activation(name, place, slope):
    check_gradient(**{place: name}, slope=slope)


@pytest.mark.parametrize("output", ["sigmoid", "softmax"])
@pytest.mark.parametrize("loss", ["squared", "absolute", "cross-entropy"])
def test_loss(loss, output):
    check_gradient(loss, output=output, slope=1.5)


@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_topology(topology):
    check_gradient(**TOPOLOGIES[topology])


@pytest.mark.parametrize("output", ["sigmoid", "softmax"])
@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_jacobian(topology, output):
    network, rows, _ = random_case(**TOPOLOGIES[topology], output=output)
    expected = central_differences(network, lambda: network.forward(rows).outputs[network.last])
    found = np.stack([jacobian(network, network.forward(rows), each) for each in range(3)], axis=1)
    np.testing.assert_allclose(found, expected, atol=1e-7)
    flat = expected.reshape(-1, network.weights.size)
    np.testing.assert_allclose(gauss_newton_matrix(network, rows), flat.T @ flat / len(rows), atol=1e-7)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("sigmoid", [0.119203, 0.731059]),
        ("gaussian", [0.135335, 0.606531]),
        ("tanh", [-0.964028, 0.761594]),
        ("relu", [0, 0.5]),
        ("softmax", [0.182426, 0.817574]),
        ("linear", [-1, 0.5]),
        ("step", [0, 1]),
    ],
)
def test_activation_values(name, expected):
    activation = ACTIVATIONS[name](steepness=2)
    assert activation(np.array([[-1, 0.5]]))[0] == pytest.approx(expected, abs=1e-6)
    assert np.isfinite(activation(np.array([[-1e4, 1e4]], np.float32))).all()
