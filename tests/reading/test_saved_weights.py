"""Weights that a release wrote must keep giving the same answers. Never regenerate these files."""

import json
from pathlib import Path

import pytest

from inkdigit.ink.ink import drawing_from
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import load

SAVED = Path(__file__).parents[1] / "saved"
ANSWERS = json.loads((SAVED / "answers.json").read_text())


@pytest.mark.parametrize("name", ANSWERS["outputs"])
def test_released_weights_give_the_same_outputs(name):
    (answer,) = DigitReader(load(SAVED / name)).answers([drawing_from(ANSWERS["strokes"])])
    assert answer.outputs == pytest.approx(ANSWERS["outputs"][name], abs=0.005)
