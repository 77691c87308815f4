"""Settings as users type them: what they become, what is refused, and what a diverging run says."""

import argparse

import pytest

from inkdigit.common.errors import InputError
from inkdigit.common.terminal import with_options
from inkdigit.training.compare import learn, recipe_for
from inkdigit.training.options import add_settings, given_settings


def recipe_from(line):
    method, *words = line.split()
    parser = argparse.ArgumentParser()
    add_settings(parser)
    return recipe_for("digits", method, **given_settings(parser.parse_args(words)))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("backprop --input-range -8,8", {"input_range": (-8, 8)}),
        ("backprop --input-range=-.5,.5", {"input_range": (-0.5, 0.5)}),
        ("backprop --hidden 30,20 --no-thresholds", {"hidden": (30, 20), "thresholds": False}),
        ("backprop --hidden none", {"hidden": ()}),
        ("momentum --rate 0.2", {"rate": 0.2, "momentum": 0.7}),
        ("textbook --epochs 2", {"epochs": 2, "steps": 0}),
        ("backprop --rule supersab --grow 1.1", {"rule": "supersab", "grow": 1.1, "batch": 0, "rate": 3}),
        ("backprop --rule adam", {"rule": "adam", "rate": 0.01}),
        ("backprop --rule adam --rate 0.5", {"rate": 0.5}),
    ],
)
def test_accepted(line, expected):
    settings = recipe_from(line).settings()
    assert {name: settings[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("backprop --rate 0", "--rate must be"),
        ("backprop --rate nan", "--rate must be"),
        ("backprop --rate inf", "--rate must be"),
        ("backprop --momentum 1", "--momentum must be"),
        ("backprop --hidden 10,0", "--hidden must be"),
        ("backprop --hidden 99999,99999", "more than 50,000,000 weights"),
        ("backprop --input-range 1", "two numbers"),
        ("backprop --input-range -1,-inf", "--input-range"),
        ("backprop --hidden 5,5 --links 0-1,1-2,2-1,2-3", "cycle"),
        ("backprop --links 0-1,1-1,1-2", "cycle"),
        ("backprop --links 0-2", "every layer on a path"),
        ("backprop --links 0-1,1-7", "only layers 0 to 2"),
        ("backprop --links 0-2,1-0", "into the input"),
        ("backprop --links sideways", "--links is"),
        ("backprop --output step", "needs --hidden none"),
        ("backprop --activation step", "no derivative"),
        ("backprop --output tanh --loss cross-entropy", "needs --output sigmoid or softmax"),
        ("backprop --memory 0.5", "needs --network elman or jordan"),
        ("backprop --features trajectory", "goes with --network elman or jordan"),
        ("backprop --neuron-rates 1,2", "50 factors"),
        ("backprop --neuron-rates " + "inf," * 49 + "1", "50 factors"),
        ("backprop --grow 1.1", "not a setting of the rule descent"),
        ("backprop --dead-zone 0.2", "no effect without --manhattan"),
        ("backprop --activation relu --output softmax --slope 2", "no effect without a sigmoid"),
        ("backprop --epochs 3 --steps 10", "no effect beside --steps"),
        ("delta --activation tanh", "no effect without a hidden layer"),
        ("manhattan --flat-spot 0.1", "no derivative"),
        ("manhattan --loss absolute", "no effect with --manhattan"),
        ("weight-decay --zero-sum 0.1", "both set γ"),
        ("supersab --batch 32", "needs the full batch"),
        ("supersab --grow 2", "less than 1"),
        ("levenberg-marquardt --momentum 0.5", "--momentum does not go with it"),
        ("levenberg-marquardt --rate 0.1", "--rate does not go with it"),
        ("levenberg-marquardt --loss absolute", "needs --loss squared"),
        ("levenberg-marquardt --hidden 100", "at most 5,000 weights"),
    ],
)
def test_refused(line, cause):
    with pytest.raises(InputError) as caught:
        recipe_from(line)
    assert cause in with_options(str(caught.value))
    assert "--" not in str(caught.value)


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("backprop --rate 1e12", "lower --rate"),
        ("backprop --rate 1000 --epochs 3", "only guesses: lower --rate"),
        ("backprop --activation linear --output linear", "lower --rate"),
        ("momentum --activation linear --output linear", "lower --momentum"),
        ("quickprop --decay-into change", "use --decay-into slope"),
    ],
)
def test_divergence_names_the_setting_to_change(line, remedy):
    with pytest.raises(InputError, match="diverged") as caught:
        list(learn("digits", recipe_from(line), seed=0))
    assert remedy in with_options(str(caught.value))
    assert caught.value.code == "diverged"
