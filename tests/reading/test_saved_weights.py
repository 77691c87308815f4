"""Weights that a release wrote must keep giving the same answers. Never regenerate these files."""

import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

import inkdigit
from inkdigit.ink.ink import drawing_from
from inkdigit.ink.symbols import ALPHABET
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import load, save, shipped_networks
from inkdigit.segmentation.maps import outputs_for
from tests.photos import strokes, written

SAVED = Path(__file__).parents[1] / "saved"
ANSWERS = json.loads((SAVED / "answers.json").read_text())


@pytest.mark.parametrize("name", ANSWERS["outputs"])
def test_released_weights_give_the_same_outputs(name):
    (answer,) = DigitReader(load(SAVED / name)).answers([drawing_from(ANSWERS["strokes"])])
    assert answer.outputs == pytest.approx(ANSWERS["outputs"][name], abs=0.005)


@pytest.mark.parametrize("name", ANSWERS["line_outputs"])
def test_released_line_networks_give_the_same_outputs(name):
    lines = inkdigit.load(SAVED / name).pages.lines.network
    (outputs,) = lines.outputs([cv2.imread(str(SAVED / "strip.png"), cv2.IMREAD_GRAYSCALE)])
    known = [ALPHABET.index(symbol) for symbol in lines.alphabet]
    assert outputs[3:7, known] == pytest.approx(np.array(ANSWERS["line_outputs"][name]), abs=0.005)


@pytest.mark.parametrize("name", ANSWERS["page_outputs"])
def test_released_page_networks_give_the_same_maps(name):
    darkness = cv2.imread(str(SAVED / "strip.png"), cv2.IMREAD_GRAYSCALE)[:32, :32]
    maps = outputs_for(inkdigit.load(SAVED / name).pages.network, darkness)
    assert maps[4, 2:6] == pytest.approx(np.array(ANSWERS["page_outputs"][name]), abs=0.005)


@pytest.mark.parametrize("name", ["format-1-directions.npz", "format-2-lines.npz"])
def test_an_older_file_keeps_its_networks_beside_the_shipped_ones_and_through_saving(name, tmp_path):
    old = load(SAVED / name)
    save(old, tmp_path / "new.npz")
    new = load(tmp_path / "new.npz")
    assert new.identity() == old.identity()
    assert (new.page_network, new.line_network is None) == (None, name.startswith("format-1"))
    assert inkdigit.load(SAVED / name).pages.network is shipped_networks()[1]
    drawing = strokes(written("27 35"), 50)
    assert inkdigit.load(tmp_path / "new.npz").read(strokes=drawing) == inkdigit.load(SAVED / name).read(
        strokes=drawing
    )


def test_what_the_notes_of_format_2_decided_becomes_a_field(tmp_path):
    with np.load(SAVED / "format-2-lines.npz") as arrays:
        header = json.loads(str(arrays["header"]))
        for notes, say in ({}, 1), ({"lines": {"mine": 3}}, 0.5):
            np.savez(
                tmp_path / "old.npz", **dict(arrays) | {"header": json.dumps(header | {"training": notes})}
            )
            save(replace(load(tmp_path / "old.npz"), training={}), tmp_path / "new.npz")
            assert load(tmp_path / "new.npz").digit_say == say
