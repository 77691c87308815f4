"""The loop over batches, resuming, averaging, and what a subclass or another loss can reuse."""

import pickle
from itertools import islice, repeat

import numpy as np
import pytest

from inkdigit.network.activations import Linear, Tanh
from inkdigit.network.architecture import Architecture
from inkdigit.network.feed_forward import FeedForward
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.layers import LayerShape
from inkdigit.network.losses import Loss
from inkdigit.network.methods import RULES
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.recurrent import build
from inkdigit.network.schedules import one_cycle
from inkdigit.network.training import train_on_batches
from inkdigit.training.compare import recipe_for
from tests.network.test_gradients import central_differences

PATTERNS = np.eye(10, dtype=np.float32)


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_pickled_optimizer_goes_on_as_if_it_had_not_stopped(rule):
    extras = {"momentum": 0.3, "schedule": "one-cycle"} if rule.combines else {}
    recipe = recipe_for("encoder", "adam", rule=rule, averaging=0.5, **extras)
    network = build(recipe.architecture)
    network.randomise(np.random.default_rng(0))
    optimizer, batches = Optimizer(network, recipe.hyperparameters), repeat((PATTERNS, PATTERNS))
    run = train_on_batches(optimizer, batches, steps=7, report_every=2)
    assert [progress.step for progress in islice(run, 2)] == [2, 4]

    restored = pickle.loads(pickle.dumps(optimizer))
    assert list(train_on_batches(restored, batches, steps=7, report_every=2)) == list(run)
    assert (restored.network.predict(PATTERNS) == network.predict(PATTERNS)).all()


def test_too_few_batches_are_an_error():
    optimizer = Optimizer(build(Architecture(10, 10)), Hyperparameters())
    with pytest.raises(ValueError, match="ran out after 1 of 3"):
        list(train_on_batches(optimizer, [(PATTERNS, PATTERNS)], steps=3))


def test_the_mean_of_the_weights_is_adopted_at_the_end():
    # The weight goes 1, 2, 3, and the mean weighs those 1 : 2 : 4.
    network = build(Architecture(1, 1, hidden=(), output="linear", thresholds=False))
    optimizer = Optimizer(network, Hyperparameters(loss="absolute", averaging=0.5))
    run = train_on_batches(optimizer, repeat((np.ones((1, 1)), np.full((1, 1), 9))), steps=3)
    assert [network.weights[0] for _ in run] == pytest.approx([1, 2, 17 / 7])


def test_one_cycle_rises_and_then_falls():
    assert [one_cycle(done) for done in (0, 0.075, 0.15, 0.575, 1)] == pytest.approx([0.04, 0.52, 1, 0.5, 0])


class Pairs(FeedForward):
    """Each layer sees a row together with the one before it."""

    def gather(self, source, target, trace):
        rows = trace.outputs[source]
        return np.hstack([rows, np.roll(rows, 1, axis=0)])

    def scatter(self, source, target, errors, trace):
        own, before = np.hsplit(errors, 2)
        return own + np.roll(before, -1, axis=0)


class Length(Loss):
    """Wants the outputs to sum to the length of a text."""

    def __call__(self, outputs, targets):
        miss = len(targets) - outputs.sum()
        return 0.5 * miss**2, np.full_like(outputs, miss)


def test_a_network_with_windows_and_a_loss_of_its_own_gets_the_true_gradient():
    rng = np.random.default_rng(0)
    shapes = {1: LayerShape(3, {0: 4}, Tanh()), 2: LayerShape(2, {1: 6}, Linear())}
    network, inputs = Pairs(shapes, rng.uniform(-1, 1, 29)), rng.random((5, 2))
    optimizer = Optimizer(network, Hyperparameters(), Length(Linear()))
    expected = central_differences(network, lambda: optimizer.loss_and_gradient(inputs, "text")[0])
    np.testing.assert_allclose(optimizer.loss_and_gradient(inputs, "text")[1], expected, atol=1e-6)
