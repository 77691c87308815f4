"""One suite that all methods pass."""

from itertools import islice

import numpy as np
import pytest

from inkdigit.network.methods import METHODS, RULES
from inkdigit.network.recurrent import build
from inkdigit.network.training import train
from inkdigit.training.compare import learn, recipe_for, run_to_end, summary

every_method = pytest.mark.parametrize("method", METHODS)


@every_method
def test_reads_held_out_digits(method):
    # One seed, so a little below what the mean of several reaches.
    floor = 0.9 if method in ("delta", "manhattan") else 0.93
    assert run_to_end("digits", recipe_for("digits", method), seed=0).accuracy >= floor


@every_method
def test_solves_the_encoder_and_stops_there(method):
    *before, last = learn("encoder", recipe_for("encoder", method), seed=0)
    assert last.solved and last.accuracy == 1
    assert last.error < before[0].error
    assert not any(epoch.solved for epoch in before)


@every_method
def test_the_seed_decides_the_run(method):
    recipe = recipe_for("xor", method, epochs=4)  # one recipe for all three: it must keep no state
    first, again, other = (list(learn("xor", recipe, seed)) for seed in (1, 1, 2))
    assert first == again != other


@every_method
def test_trains_a_net_with_skipping_links_in_float32_and_leaves_the_data_alone(method):
    recipe = recipe_for("encoder", method, hidden=(4, 3), links="all", epochs=3)
    rng, network, patterns = np.random.default_rng(0), build(recipe.architecture), np.eye(10, dtype="f")
    network.randomise(rng)
    before = {index: layer.block.copy() for index, layer in network.layers.items()}
    assert len(list(train(network, recipe.hyperparameters, patterns, patterns, rng))) == 3
    assert all((layer.block != before[index]).any() for index, layer in network.layers.items())
    assert network.predict(patterns).dtype == np.float32
    assert (patterns == np.eye(10)).all()


@pytest.mark.parametrize(
    "add_on",
    [{"momentum": 0.3}, {"decay": 0.0002}, {"flat_spot": 0.1}, {"layer_growth": 2.0}, {"schedule": "cosine"}],
    ids=str,
)
@pytest.mark.parametrize("method", ["backprop", "supersab", "delta-bar-delta", "quickprop", "rprop", "adam"])
def test_add_ons_change_every_rule_and_it_still_learns(method, add_on):
    combined = run_to_end("digits", recipe_for("digits", method, **add_on), seed=0)
    assert combined.accuracy > 0.9
    assert combined.curve[:3] != list(islice(learn("digits", recipe_for("digits", method), seed=0), 3))


@pytest.mark.parametrize("rule", RULES)
def test_any_rule_can_replace_that_of_another_method(rule):
    recipe = recipe_for("digits", "adam", rule=RULES[rule], hidden=(4,), epochs=5)
    first, *_, last = learn("digits", recipe, seed=0)
    assert last.loss < first.loss


def test_methods_of_the_same_shape_start_from_the_same_weights():
    # With the full batch, the first epoch's loss is measured before any weight has moved.
    losses = [
        next(learn("digits", recipe_for("digits", method, batch=0), seed=3)).loss
        for method in ("backprop", "supersab", "quickprop", "adam")
    ]
    assert losses == pytest.approx([losses[0]] * 4)


def test_quickprop_needs_at_most_a_third_of_backprops_epochs_on_the_encoder():
    def median_epochs(method):
        runs = [run_to_end("encoder", recipe_for("encoder", method), seed) for seed in range(9)]
        assert all(run.solved for run in runs)
        return summary(method, runs)["epochs"]

    assert 3 * median_epochs("quickprop") <= median_epochs("backprop")


def test_xor_needs_a_hidden_layer():
    single, layered = (run_to_end("xor", recipe_for("xor", name), seed=1) for name in ("delta", "backprop"))
    assert (single.solved, single.epochs) == (False, 1000)
    assert layered.solved
