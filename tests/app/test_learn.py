"""The back end of /learn."""

import math
import re

import numpy as np
import pytest

from inkdigit import InputError
from inkdigit.app.lab.learn import working
from inkdigit.app.lab.learn.lesson import lesson_from
from inkdigit.app.lab.learn.patterns import PATTERN_SETS, patterns_in
from inkdigit.app.lab.learn.view import view_of
from inkdigit.network.methods import METHODS, RULES
from inkdigit.network.network import Network

FUNCTIONS = {"exp": math.exp, "ln": math.log, "tanh": math.tanh, "sqrt": math.sqrt, "sgn": np.sign}
AS_PYTHON = str.maketrans(
    {"−": "-", "·": "*", "²": "**2", "^": "**", "√": "sqrt", "[": "(", "]": ")", "≥": ">="}
)
SYMBOL = re.compile(r"(?!sgn|max|min|abs)(?<![^\W\d])(?:[^\W\d²_]+(?:_\w+(?:,\d+)?)?[′⁺⁻]?)")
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
    *({"rule": rule} for rule in RULES),
    {"momentum": "0.9"},
    {"method": "momentum", "momentum": "0", "decay": "0.01"},
    {"method": "adam", "beta2": "0.9999"},
    {"method": "rprop", "layer_growth": "2"},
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
                result = eval(line.numbers.translate(AS_PYTHON), dict(FUNCTIONS))
                assert result == pytest.approx(float(line.value.translate(AS_PYTHON)), 1e-6, 1e-12), line


def number(text):
    return float(text.translate(AS_PYTHON))


def numbers_shown(weight):
    """Each symbol's number as a learner finds it: a line's result, or in its place in a line's formula."""
    shown = {}
    for line in weight["update"][1:]:
        between = map(re.escape, SYMBOL.split(line.formula))
        numbers = re.fullmatch(r"\(?(−?[\d.]+(?:e−?\d+)?)\)?".join(between), line.numbers).groups()
        shown |= dict(zip(SYMBOL.findall(line.formula), numbers, strict=True))
    shown |= {line.symbol: line.value for line in weight["update"]}
    return {symbol: number(text) for symbol, text in shown.items()} | {"w": number(shown[weight["symbol"]])}


def worked_out(formula, numbers):
    filled = SYMBOL.sub(lambda symbol: f"({numbers[symbol[0]]})", formula)
    return eval(filled.translate(AS_PYTHON), dict(FUNCTIONS))


@pytest.mark.parametrize(
    "address",
    [each for each in VARIANTS if "levenberg-marquardt" not in each.values()],
    ids=lambda address: ",".join(address.values()),
)
def test_the_headline_formula_filled_with_the_numbers_shown_gives_the_change_shown(address):
    for step in (1, 2, 14):
        shown = view(**address, step=step)
        formula = shown["formula"].removeprefix("Δw = ").partition(", with ")[0]
        for weight in shown["weights"]:
            numbers = numbers_shown(weight)
            change = worked_out(formula, numbers)
            # Each number but a β is rounded to three digits, and so may be off by half a percent.
            nudged = (numbers | {name: value * 1.005} for name, value in numbers.items() if name[0] != "β")
            rounding = sum(abs(worked_out(formula, each) - change) for each in nudged)
            assert numbers["Δw"] == pytest.approx(change, abs=rounding + 0.005 * abs(change))
            assert numbers["Δw"] == pytest.approx(weight["new"] - weight["value"], rel=0.005, abs=1e-12)


@pytest.mark.parametrize("step", [1, 2, 14])
def test_the_same_holds_for_levenberg_marquardt_which_solves_for_all_weights_at_once(step):
    shown = view(method="levenberg-marquardt", step=step)
    assert shown["formula"] == "Δw = −(JᵀJ + μ·I)⁻¹·g"
    lines = [{line.symbol: number(line.value) for line in each["update"]} for each in shown["weights"]]
    gradient, change = (np.array([each[symbol] for each in lines]) for symbol in ("g", "Δw"))
    weights, lesson = (
        np.array([each["value"] for each in shown["weights"]]),
        lesson_from({"method": "levenberg-marquardt"}),
    )

    def outputs(values):
        return Network(lesson.recipe.architecture, values).predict(lesson.patterns.inputs).ravel()

    jacobian = np.array([outputs(weights + h) - outputs(weights - h) for h in 1e-6 * np.eye(9)]).T / 2e-6
    matrix = jacobian.T @ jacobian / len(jacobian) + lines[0]["μ"] * np.eye(9)
    assert (abs(matrix @ change + gradient) <= 0.01 * (abs(matrix) @ abs(change) + abs(gradient))).all()


@pytest.mark.parametrize(
    ("address", "formula"),
    [
        ({"momentum": 0.9}, "Δw = −η·g + α·Δw_old"),
        ({"method": "momentum", "momentum": 0}, "Δw = −η·g"),
        ({"method": "flat-spot"}, "Δw = −η·g, with δ = e·(θ′ + ε)"),
        ({"method": "delta"}, "Δw = −η·g, with g = −(t − u)·x"),
        ({"method": "delta", "loss": "squared"}, "Δw = −η·g"),
        ({"method": "layer-rates", "schedule": "linear"}, "Δw = −η·g, with η = η_0·c·r"),
    ],
)
def test_the_headline_follows_the_settings(address, formula):
    assert view(**address)["formula"] == formula


def test_a_chosen_rule_brings_its_own_headline():
    chosen, adam = view(rule="adam"), view(method="adam")
    assert (chosen["formula"], chosen["purpose"]) == (adam["formula"], METHODS["adam"].purpose)
    assert view(method="momentum", momentum=0)["purpose"] == METHODS["backprop"].purpose


def test_quickprop_says_why_it_leaves_out_the_step_down_the_gradient():
    [weight] = [each for each in view(method="quickprop", step=14)["weights"] if each["symbol"] == "w_4,5"]
    [line] = [line for line in weight["update"] if line.symbol == "G"]
    assert (line.value, line.note.startswith("−η·g is left out: g changed sign")) == ("0", True)


@pytest.mark.parametrize("patterns", PATTERN_SETS)
def test_zero_sum_decay_holds_the_sum_of_the_weights_and_shows_it(patterns):
    first, later = (
        view(method="zero-sum-decay", patterns=patterns, step=step)["weights"] for step in (1, 500)
    )
    total = sum(weight["value"] for weight in first)
    assert sum(weight["new"] for weight in later) == pytest.approx(total)
    line = later[0]["update"][-1]
    assert (line.symbol, line.numbers.endswith(" + 0")) == ("new Σw", True)
    assert number(line.value) == pytest.approx(total, abs=1e-3)


def test_solved_is_judged_against_the_targets_own_spread():
    table = "0 1 | 0.8\n1 1 | 0.2\n1 0 | 0.8\n0 0 | 0.2"
    early, late = (view(table=table, step=step) for step in (6, 4000))
    assert (early["solved"], late["solved"], late["tolerances"]) == (False, True, [pytest.approx(0.24)])


@pytest.mark.parametrize(
    ("table", "tolerances"),
    [
        ("0 | 0 10\n1 | 1 -10", [0.4, 8]),
        ("0 | 0\n1 | 0.5\n2 | 1", [0.2]),
        ("0 | 0\n1 | 0.001\n2 | 1", [0.1]),
        ("0 | 0.8", [0.1]),
    ],
)
def test_each_output_has_a_tolerance_that_tells_its_targets_apart(table, tolerances):
    assert view(table=table, output="linear")["tolerances"] == pytest.approx(tolerances)


@pytest.mark.parametrize(
    ("address", "middles"),
    [
        ({"output": "tanh", "hidden": "none", "weights": "0.3,0.3,0"}, [0.5, 0.5, 0]),
        ({"activation": "tanh"}, [0.5, 0.5, 0, 0, 0.5]),
        ({"activation": "relu", "output": "linear", "table": "0 0 | 10\n2 4 | 20"}, [1, 2, 0, 0, 15]),
    ],
)
def test_the_regions_part_at_the_middle_of_each_neurons_range(address, middles):
    assert np.mean(view(**address)["regions"]["ranges"], axis=1) == pytest.approx(middles)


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
        ("xor", "zero-sum-decay", True),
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
        "Input 1\tInput 2\tTarget\n0.5\t-1\t1\n1\t0\t0",
        "\ufeffTable 1: my patterns\n;;\nInput 1;Input 2;Target 1\n0,5;-1;1\n;;\n1;0;0",
        "\ufeff0,5, -1 | 1\n1, 0 | 0",
        '"x 1","x 2","t"\n"0,5",-1,1\n1,0,0',
    ],
)
def test_a_table_is_read_as_people_type_and_paste_it(table):
    inputs, targets = patterns_in(table)
    assert (inputs.tolist(), targets.tolist()) == ([[0.5, -1], [1, 0]], [[1], [0]])


@pytest.mark.parametrize(
    ("table", "inputs"),
    [
        ("0,2 | 0\n1 | 1", [[0.2], [1]]),
        ("0,2\t0", [[0.2]]),
        ("0,2,1", [[0, 2]]),
        ("0,0 | 0\n0,1 | 1\n1,1 | 0", [[0, 0], [0, 1], [1, 1]]),
        ("0,2 | 0.5", [[0, 2]]),
    ],
)
def test_the_rest_of_a_table_settles_what_a_comma_is(table, inputs):
    assert patterns_in(table).inputs.tolist() == inputs


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ({"table": "0,2 | 0"}, "“0,2” may be one number or two"),
        ({"table": "x | t\n1 | 0,2\n0 | 0,8"}, "In line 2 of the table, “0,2” may be"),
        ({"table": "O 1 | 1\n1 1 | 0"}, "Line 1 of the table holds “O”"),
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
