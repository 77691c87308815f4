"""Weights that a release wrote must keep giving the same answers. Never regenerate these files."""

import json
from pathlib import Path

import numpy as np
import pytest

import inkdigit
from inkdigit.ink.ink import drawing_from
from inkdigit.ink.strip import framed
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.line.looking import outputs_for
from inkdigit.reading.weights import load

SAVED = Path(__file__).parents[1] / "saved"
ANSWERS = json.loads((SAVED / "answers.json").read_text())


@pytest.mark.parametrize("name", ANSWERS["outputs"])
def test_released_weights_give_the_same_outputs(name):
    (answer,) = DigitReader(load(SAVED / name)).answers([drawing_from(ANSWERS["strokes"])])
    assert answer.outputs == pytest.approx(ANSWERS["outputs"][name], abs=0.005)


@pytest.mark.parametrize("name", ANSWERS["line_outputs"])
def test_released_line_networks_give_the_same_outputs(name):
    reader = inkdigit.load(SAVED / name).lines
    (outputs,) = outputs_for(reader.network, [framed(drawing_from(ANSWERS["strokes"])).strip()])
    assert outputs[3:7] == pytest.approx(np.array(ANSWERS["line_outputs"][name]), abs=0.005)
