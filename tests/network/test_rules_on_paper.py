"""Each method against steps worked out by hand."""

import numpy as np
import pytest

from inkdigit.network.architecture import Architecture
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.recurrent import build
from inkdigit.network.rules import (
    Adam,
    DeltaBarDelta,
    Descent,
    LevenbergMarquardt,
    Quickprop,
    Rprop,
    Step,
    SuperSab,
    SuperSabMagnitude,
)
from inkdigit.network.training import train

LINEAR = {"hidden": (), "output": "linear", "thresholds": False}


def optimizer_for(weights, shape, inputs=1, **settings):
    network = build(Architecture(inputs, 1, **shape), np.array(weights, float))
    return Optimizer(network, Hyperparameters(batch=0, **{"loss": "squared", **settings}))


def weights_after_steps(optimizer, inputs, target, steps=2):
    history = []
    for _ in range(steps):
        optimizer.step(np.array([inputs], float), np.array([[target]], float))
        history.append(optimizer.network.weights.copy())
    return np.array(history)


def changes(slopes, start=0.0, **settings):
    """Δw of a single weight. With an input of 1, a target of w + S makes its slope S."""
    optimizer = optimizer_for([start], LINEAR, **settings)
    weights, found = optimizer.network.weights, []
    for slope in slopes:
        before = weights[0]
        optimizer.step(np.ones((1, 1)), np.array([[before + slope]]))
        found.append(weights[0] - before)
    return pytest.approx(found, abs=1e-6)


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_backprop():
    assert changes([2, -1, 4], rule=Descent(), rate=0.5) == [1, -0.5, 2]


def test_momentum():
    assert changes([2, -1, 4], rate=0.5, momentum=0.8) == [1, -0.5 + 0.8 * 1, 2 + 0.8 * 0.3]


@pytest.mark.parametrize("into", ["change", "slope"])
def test_weight_decay(into):
    # w goes from 2 to 2.8.
    found = changes([2, -1], start=2, rate=0.5, decay=0.1, decay_into=into)
    assert found == [1 - 0.1 * 2, -0.5 - 0.1 * 2.8]


@pytest.mark.parametrize("into", ["change", "slope"])
def test_zero_sum_decay(into):
    # Only the first input is on. S = (2, 0) gives γ = 1/4; then S = (1.25, 0) gives γ = 0.625/4.
    optimizer = optimizer_for([1, 3], LINEAR, inputs=2, rate=0.5, zero_sum=1, decay_into=into)
    assert_close(weights_after_steps(optimizer, [1, 0], 3), [[1.75, 2.25], [2.1015625, 1.8984375]])


@pytest.mark.parametrize(
    ("second", "expected"), [(-0.999, [1.9, -0.8991]), (-1.001, [2.1, -1.1011]), (-1, [2, -1])]
)
def test_zero_sum_decay_is_guarded_where_the_weights_sum_to_about_zero(second, expected):
    optimizer = optimizer_for([1, second], LINEAR, inputs=2, rate=0.5, zero_sum=0.1)
    assert_close(weights_after_steps(optimizer, [1, 0], 3, steps=1), [expected])


def test_delta_rule_with_a_step_output():
    # a = −0.7, then −0.2, so u = 0 and Δw = 0.1·(1, 2). Then a = 0.3, u = t and nothing moves.
    optimizer = optimizer_for([-0.3, -0.2], {**LINEAR, "output": "step"}, inputs=2, rate=0.1, loss="auto")
    assert_close(weights_after_steps(optimizer, [1, 2], 1, steps=3), [[-0.2, 0], [-0.1, 0.2], [-0.1, 0.2]])


def test_delta_rule_with_a_smooth_output():
    # u = 0.5, then σ(0.5) = 0.622459.
    optimizer = optimizer_for([0], {**LINEAR, "output": "sigmoid"}, rate=1, loss="auto")
    assert_close(weights_after_steps(optimizer, [1], 1), [[0.5], [0.877541]])


def test_flat_spot():
    # e·(θ′ + ε) = 0.5·(0.25 + 0.1); then x = 0.543639, and 0.456361·(0.248096 + 0.1) = 0.158857.
    optimizer = optimizer_for([0], {**LINEAR, "output": "sigmoid"}, rate=1, flat_spot=0.1)
    assert_close(weights_after_steps(optimizer, [1], 1), [[0.175], [0.333857]])


def test_textbook_finds_all_signals_before_any_weight_moves():
    # All three neurons put out 0.5 and f = 0.125, but the old output weight is 0: the hidden weight waits.
    # Then x = σ(0.25) = 0.562177, f = 0.107763 at the output and 0.5·f·0.25 = 0.013470 at the hidden neuron.
    shape = {"hidden": (1,), "input_activation": "sigmoid", "thresholds": False}
    assert_close(
        weights_after_steps(optimizer_for([0, 0], shape, rate=8), [0], 1), [[0, 0.5], [0.053882, 0.931053]]
    )


CHAIN = {**LINEAR, "hidden": (1,), "activation": "linear"}


def test_manhattan_takes_the_sign_of_the_error_and_keeps_the_size_of_the_input():
    # The output's error is positive and the hidden neuron's negative. The hidden output is 3, then 2.1.
    optimizer = optimizer_for([1, -2], CHAIN, rate=0.1, manhattan=True)
    assert_close(weights_after_steps(optimizer, [3], 1), [[0.7, -1.7], [0.4, -1.49]])


def test_manhattan_dead_zone():
    assert changes([5, 0.1, -0.3], rate=0.5, manhattan=True, dead_zone=0.2) == [0.5, 0, -0.5]


def test_layer_rates():
    # η = (0.3, 0.1). S = (1, 1); then e = 2 − 1.43 and S = (0.57·1.1, 0.57·1.3).
    optimizer = optimizer_for([1, 1], CHAIN, rate=0.1, layer_growth=3)
    assert_close(weights_after_steps(optimizer, [1], 2), [[1.3, 1.1], [1.4881, 1.1741]])


def test_neuron_rates_as_given():
    # η = 0.2 and 0 for the hidden neurons, 0.1 for the output. e = 1, then 3 − 2.42.
    optimizer = optimizer_for([1, 1, 1, 1], {**CHAIN, "hidden": (2,)}, rate=0.1, neuron_rates="2,0,1")
    assert_close(weights_after_steps(optimizer, [1], 3), [[1.2, 1, 1.1, 1.1], [1.3276, 1, 1.1696, 1.158]])


def test_neuron_rates_from_fan_in():
    optimizer = optimizer_for([0, 0, 0, 0], LINEAR, inputs=4, rate=1, neuron_rates="fan-in")
    assert_close(weights_after_steps(optimizer, [1, 0, 0, 0], 1)[:, 0], [0.5, 0.75])


@pytest.mark.parametrize(
    ("schedule", "factors"),
    [("linear", [1, 2 / 3, 1 / 3]), ("cosine", [1, 0.75, 0.25]), ("exponential", [1, 0.215443, 0.046416])],
)
def test_scheduled_rate(schedule, factors):
    # The absolute error's slope stays 1, so each change is that step's η.
    network = build(Architecture(1, 1, **LINEAR))
    hyperparameters = Hyperparameters(loss="absolute", rate=1, epochs=3, schedule=schedule)
    epochs = train(network, hyperparameters, np.ones((1, 1)), np.full((1, 1), 9), np.random.default_rng(0))
    assert_close([network.weights[0] for _ in epochs], np.cumsum(factors))


def test_supersab():
    assert changes([1, 2, -1], rule=SuperSab()) == [1.05, 1.05**2 * 2, -(1.05**2) * 0.5]


def test_a_rate_stops_growing_at_its_cap():
    assert changes([1, 1, 1], rule=SuperSab(grow=1.5, max_gain=2)) == [1.5, 2, 2]


def test_supersab_magnitude():
    # η goes 1.05, × 0.9 as the slope grows, × 1.05 as it falls, × 0.5 as it flips.
    found = changes([1, 2, 1, -3], rule=SuperSabMagnitude(steeper=0.9))
    assert found == [1.05, 0.945 * 2, 0.99225, 0.496125 * -3]


def test_delta_bar_delta():
    # The running mean goes 2, 3, 1: it is still positive at the last step, although the slope was not.
    found = changes([4, 4, -1, 1], rule=DeltaBarDelta(increment=0.2, smoothing=0.5))
    assert found == [4, 1.2 * 4, 0.6 * -1, 0.8]


@pytest.mark.parametrize(
    ("second_slope", "second_change"),
    [
        (1, 0.5 + 1 / 3 * 2),  # G + P with q = 1/(4 − 1)
        (-4, -0.5 * 2),  # the sign changed: no G, and P goes half of the way back
        (3, 1.5 + 1.75 * 2),  # q = 3 is too far
        (4, 2 + 1.75 * 2),  # q has no value
        (12, 6 + 1.75 * 2),  # q = −1.5 would lead uphill
    ],
)
def test_quickprop(second_slope, second_change):
    assert changes([4, second_slope], rule=Quickprop(), rate=0.5) == [2, second_change]


def test_quickprop_does_not_compound_momentum():
    # Alone it would move by 2, then 1 + 2, then 0.5 + 3.
    assert changes([4, 2, 1], rule=Quickprop(), rate=0.5, momentum=0.5) == [2, 3 + 1, 3.5 + 2]


def test_levenberg_marquardt():
    # JᵀJ = 4. Δw = 8/(4 + 4); then μ = 1 and Δw = 4/(4 + 1).
    optimizer = optimizer_for([0], LINEAR, rule=LevenbergMarquardt(damping=4, damping_factor=4))
    assert_close(weights_after_steps(optimizer, [2], 4), [[1], [1.8]])


def test_levenberg_marquardt_damps_a_step_that_overshoots():
    # At w = 2: e = −0.964028 and J = 0.070651. μ = 0.001 would jump to −9.4, so μ = 0.1 is used.
    rule = LevenbergMarquardt(damping=0.001, damping_factor=100)
    optimizer = optimizer_for([2], {**LINEAR, "output": "tanh"}, rule=rule)
    assert_close(weights_after_steps(optimizer, [1], 0, steps=1), [[2 - 0.0681093 / 0.1049915]])


def test_rprop():
    assert changes([5, 0.1, -7, -2], rule=Rprop(), rate=0.1) == [0.1, 0.12, 0, -0.06]


def test_adam():
    # With both β at 0.5 the second step weighs the slopes 1 : 2, so the means are −1 and 3.
    assert changes([1, -2], rule=Adam(beta1=0.5, beta2=0.5), rate=0.1) == [0.1, 0.1 * -1 / 3**0.5]


def test_adam_in_place_equals_its_formula():
    rng, rule, network = np.random.default_rng(0), Adam(), build(Architecture(3, 2), np.zeros(242))
    rule.start(network)
    mean = mean_square = 0
    for count in range(1, 120):
        gradient = rng.normal(size=242) * np.logspace(-10, 1, 242)
        mean = 0.9 * mean + 0.1 * gradient
        mean_square = 0.999 * mean_square + 0.001 * gradient**2
        plain = -0.01 * (mean / (1 - 0.9**count)) / (np.sqrt(mean_square / (1 - 0.999**count)) + 1e-8)
        np.testing.assert_allclose(rule.change(Step(gradient, 0.01, None, network, None, None)), plain, 1e-7)


@pytest.mark.parametrize("into", ["change", "slope"])
@pytest.mark.parametrize(
    "extras",
    [{"layer_growth": 3}, {"neuron_rates": "2,0,1"}, {"schedule": "cosine"}, {"momentum": 0.5}],
    ids=str,
)
def test_zero_sum_decay_keeps_the_sum_whatever_the_rates(extras, into):
    shape = {**CHAIN, "hidden": (2,)}
    optimizer = optimizer_for([1, 2, 0.5, 1], shape, rate=0.05, zero_sum=1, decay_into=into, **extras)
    for done in (0, 0.5):
        optimizer.step(np.ones((1, 1)), np.full((1, 1), 4), done)
        assert optimizer.network.weights.sum() == pytest.approx(4.5)
    assert optimizer.network.weights[0] != 1
