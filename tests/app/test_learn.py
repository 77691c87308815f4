"""The back end of /learn."""

import math
import re

import numpy as np
import pytest

from inkdigit import InputError
from inkdigit.app.lab.learn import working
from inkdigit.app.lab.learn.lesson import lesson_from
from inkdigit.app.lab.learn.patterns import patterns_in
from inkdigit.app.lab.learn.view import view_of
from inkdigit.network.methods import METHODS

FUNCTIONS = {"exp": math.exp, "ln": math.log, "tanh": math.tanh, "sqrt": math.sqrt, "sgn": np.sign}
AS_PYTHON = str.maketrans(
    {"−": "-", "·": "*", "²": "**2", "^": "**", "√": "sqrt", "[": "(", "]": ")", "≥": ">="}
)
VARIANTS = [
    *({"method": method} for method in METHODS),
    *(
        {"activation": name, "slope": "2", "hidden": "3,2"}
        for name in ("gaussian", "tanh", "relu", "softmax")
    ),
    {"patterns": "encoder", "output": "softmax", "loss": "cross-entropy"},
    {"patterns": "encoder", "output": "softmax", "flat_spot": "0.1", "batch": "3"},
    {"method": "delta", "output": "step"},
    {"method": "delta", "slope": "3"},
    {"loss": "absolute", "thresholds": "false"},
    {"method": "quickprop", "momentum": "0.3", "flat_spot": "0.1", "layer_growth": "2"},
    {"method": "supersab", "max_gain": "1.1", "decay": "0.01", "schedule": "cosine"},
    {"method": "adam", "zero_sum": "0.5", "decay_into": "slope", "neuron_rates": "fan-in"},
]


def view(**address):
    return view_of(lesson_from({name: str(value) for name, value in address.items()}))


def lines_in(shown):
    neurons = [neuron for layer in shown["layers"] for neuron in layer]
    passes = [neuron[name] for neuron in neurons for name in ("forward", "error", "backward")]
    return [line for lines in passes + [weight["update"] for weight in shown["weights"]] for line in lines]


@pytest.mark.parametrize("address", VARIANTS, ids=lambda address: ",".join(address.values()))
def test_the_numbers_filled_into_each_formula_give_the_librarys_value(address, monkeypatch):
    monkeypatch.setattr(working, "written", lambda value: repr(float(value)).replace("-", "−"))
    for step in (1, 2, 7, 40):
        for line in lines_in(view(**address, step=step, pattern=2)):
            if line.numbers and "JᵀJ" not in line.numbers:
                worked_out = eval(line.numbers.translate(AS_PYTHON), dict(FUNCTIONS))
                assert worked_out == pytest.approx(float(line.value.translate(AS_PYTHON)), 1e-6, 1e-12), line


def test_the_manuals_worked_step():
    shown = view(patterns="own", table="1 0.5 | 1", thresholds="false", weights="0.4,-0.6,0.2,0.8,1,-0.5")
    summing, _ = shown["layers"][1][1]["forward"]
    assert (summing.formula, summing.numbers, summing.value) == (
        "w_1,4·x_1 + w_2,4·x_2",
        "(−0.6)·1 + 0.8·0.5",
        "−0.2",
    )
    new = [weight["new"] for weight in shown["weights"]]
    assert new == pytest.approx([0.4454, -0.6239, 0.2227, 0.7880, 1.1203, -0.4130], abs=5e-5)


@pytest.mark.parametrize(
    ("method", "term"), [("momentum", "α·Δw_old"), ("supersab", "η_old·k"), ("quickprop", "g′/(g_old − g′)")]
)
def test_a_methods_own_terms_appear_in_the_update(method, term):
    assert any(term in line.formula for line in lines_in(view(method=method, step=3)))


def test_each_step_starts_where_the_last_one_ended():
    first, second = (view(method="adam", step=step)["weights"] for step in (9, 10))
    assert [weight["new"] for weight in first] == [weight["value"] for weight in second]


@pytest.mark.parametrize(
    ("patterns", "method", "solved"),
    [
        ("and", "backprop", True),
        ("or", "delta", True),
        ("xor", "backprop", True),
        ("encoder", "backprop", True),
        ("xor", "delta", False),
    ],
)
def test_the_defaults_solve_the_patterns_but_a_single_layer_fails_on_xor(patterns, method, solved):
    assert view(patterns=patterns, method=method, step=1500)["solved"] == solved


def test_the_regions_hold_each_neurons_output_from_the_bottom_left():
    regions = view(patterns="and", output="linear", weights="1,10,0")["regions"]
    plane = np.reshape(regions["outputs"][2], (31, 31))
    assert plane[[0, 0, -1], [0, -1, 0]] == pytest.approx([-2.75, -1.25, 12.25])
    assert view(patterns="encoder")["regions"] is None


def test_weights_for_another_net_are_set_aside_with_a_word():
    shown = view(weights="1,2,3")
    assert (shown["weights"], "another net" in shown["unused"][0]) == (view()["weights"], True)


@pytest.mark.parametrize(
    "table",
    [
        "0.5 -1 | 1\n1 0 | 0",
        "0.5,-1,1\r\n1,0,0\r\n",
        "0.5, −1 → 1\n\n1, 0 -> 0",
        "x1\tx2\ty\n0,5\t-1\t1\n1\t0\t0",
        "0,5;-1;1\n1;0;0",
        "0.5,-1 | 1\n1,0 | 0",
    ],
)
def test_a_table_is_read_as_people_type_and_paste_it(table):
    inputs, targets = patterns_in(table)
    assert (inputs.tolist(), targets.tolist()) == ([[0.5, -1], [1, 0]], [[1], [0]])


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ({"table": "a b"}, "from 1 to 32 rows"),
        ({"table": "0 1\n" * 33}, "from 1 to 32 rows"),
        ({"table": "0 1 1\n1 x 0"}, "Line 2 of the table holds “x”"),
        ({"table": "0 1 1\n1 0"}, "Line 2 of the table has other columns"),
        ({"table": "0 1 1", "outputs": 3}, "needs inputs and then targets"),
        ({"table": "1e999 1"}, "no number within"),
        ({"table": "1 " * 10}, "at most 8 inputs"),
        ({"table": "1 | 5"}, "cannot reach these targets"),
        ({"output": "softmax"}, "several targets"),
        ({"hidden": 9}, "from 1 to 8"),
        ({"step": 5001}, "from 1 to 5,000"),
        ({"method": "levenberg-marquardt", "step": 201}, "from 1 to 200"),
        ({"weights": "1,nan"}, "holds “nan”"),
        ({"links": "all"}, "This page has no"),
        ({"output": "linear", "rate": 100, "step": 50}, "diverged"),
    ],
)
def test_what_is_refused(address, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        view(**address)
