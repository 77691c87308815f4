"""docs/methods.md against the code."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from inkdigit.network.architecture import Architecture
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.methods import METHODS
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.recurrent import build
from inkdigit.network.rules import Rule, Step
from inkdigit.network.settings import flag, setting, setting_fields
from inkdigit.training.options import GROUPS

MANUAL = (Path(__file__).parents[2] / "docs" / "methods.md").read_text(encoding="utf-8")


def worked_step():
    """The numbers in the last column of the section's table, by the symbol in its first."""
    section = MANUAL.split("## One step by hand")[1].split("\n## ")[0].replace("−", "-")
    rows = re.findall(r"^\| `(.+?)` \|.*\| ([-\d., ]+) \|$", section, re.MULTILINE)
    return {symbol: [float(number) for number in numbers.split(",")] for symbol, numbers in rows}


def test_the_worked_step():
    page = worked_step()
    inputs, target = np.array([page.pop("x₁ x₂")]), np.array([page.pop("t")])
    network = build(Architecture(2, 1, hidden=(2,), thresholds=False), np.array(page.pop("w")))
    optimizer = Optimizer(network, Hyperparameters(loss="squared", rate=page.pop("η")[0]))

    trace = network.forward(inputs)
    errors = optimizer.loss(trace.outputs[2], target)[1]
    deltas = network.backward(trace, errors, optimizer.deltas_of)
    found = {
        "a₃ a₄": trace.sums[1],
        "x₃ x₄": trace.outputs[1],
        "a₅": trace.sums[2],
        "x₅": trace.outputs[2],
        "E": optimizer.loss(trace.outputs[2], target)[0],
        "e₅": errors,
        "δ₅": deltas[2],
        "e₃ e₄": network.errors_at(1, deltas, trace),
        "δ₃ δ₄": deltas[1],
        "g": optimizer.loss_and_gradient(inputs, target)[1],
    }
    optimizer.step(inputs, target)
    found |= {"new w": network.weights, "new E": optimizer.loss_and_gradient(inputs, target)[0]}

    assert page.keys() == found.keys()
    for symbol, numbers in page.items():
        assert np.ravel(found[symbol]) == pytest.approx(numbers, abs=0.00005), symbol


@pytest.mark.parametrize("name", METHODS)
def test_each_method_is_described_as_in_the_code(name):
    method = METHODS[name]
    assert f"| `{name}` | {method.formula} | {method.purpose} |" in MANUAL.replace("\\|", "|")


def test_every_setting_of_networks_and_learning_is_listed():
    fields = setting_fields(*GROUPS["network"], *GROUPS["learning"], *GROUPS["update rule"])
    assert [each.name for each in fields if f"`{flag(each.name)}`" not in MANUAL] == []


def test_langs_net_runs_in_25_lines(capsys):
    program = MANUAL.split("## Lang's net in 25 lines")[1].split("```python\n")[1].split("```")[0]
    assert len(program.splitlines()) <= 25
    exec(program, {})
    assert 95 <= float(capsys.readouterr().out.split("%")[0]) <= 97.5


def test_the_rule_that_the_manual_adds_works():
    names = {"dataclass": dataclass, "Rule": Rule, "Step": Step, "Floats": np.ndarray, "setting": setting}
    names["__name__"] = __name__
    exec(MANUAL.split("## Adding a rule")[1].split("```python\n")[1].split("```")[0], names)
    step = Step(np.array([9, -0.01]), 2, None, None, None, None)
    assert names["Clipped"]().change(step) == pytest.approx([-0.1, 0.02])
