import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from inkdigit.data.synthetic import digits as synthetic
from inkdigit.reading import weights
from inkdigit.training import line_tuning
from inkdigit.training.held_out import held_out_accuracy
from tests.commands import command, refusal, write_drawings
from tests.photos import neat
from tests.ruled_sheets import Camera, Style, printed_word, sheet_with_table
from tests.serving import ROOT


def test_adapting_to_one_digit_does_not_collapse(tmp_path):
    rng = np.random.default_rng(0)
    # The labels are nonsense, to show that they are never read.
    data = write_drawings(tmp_path / "sevens.jsonl", [("what", synthetic.digit(7, rng)) for _ in range(60)])
    assert "of 60 samples" in command("adapt", "--data", data, "--out", tmp_path / "adapted.npz").out
    old, new = weights.load(), weights.load(tmp_path / "adapted.npz")
    assert new.identity() != old.identity()
    assert new.training["held_out_accuracy"] == pytest.approx(held_out_accuracy(old), abs=0.01)


def test_out_replaces_no_input(tmp_path):
    data = write_drawings(tmp_path / "a.jsonl", [(7, neat("7"))])
    model = shutil.copy(weights.SHIPPED, tmp_path)
    for out in data, model:
        assert "would replace the input" in refusal("adapt", "--model", model, "--data", data, "--out", out)


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr("inkdigit.training.line_tuning.LOT", 64)
    monkeypatch.setattr("inkdigit.training.self_training.SHARES", (0.5,))


@pytest.fixture
def writing(tmp_path):
    """A folder with a page of 12 numbers, and a picture of one more."""
    (folder := tmp_path / "writing").mkdir()
    sheet = sheet_with_table(np.random.default_rng(0), 4, 3, Style(printed=1, empty=0, aligned=True))
    Image.fromarray(sheet.photo(Camera())).save(folder / "page.png")
    Image.fromarray(255 - np.pad(printed_word("2735", 30), 10)).save(folder / "crop.png")
    return folder


def test_pages_and_pictures_of_numbers_teach_the_line_network(tmp_path, writing, briefly):
    assert "7 of 13 numbers" in command("adapt", "--data", writing, "--out", tmp_path / "new.npz").out
    old, new = weights.load().weights, weights.load(tmp_path / "new.npz").weights
    assert [name for name in old if not np.array_equal(old[name], new[name])] == ["line_weights"]


def test_a_result_that_has_forgotten_is_refused(tmp_path, writing, briefly, monkeypatch):
    monkeypatch.setattr(line_tuning, "HYPERPARAMETERS", replace(line_tuning.HYPERPARAMETERS, rate=0.3))
    assert "much worse" in refusal("adapt", "--data", writing, "--out", tmp_path / "new.npz")
    assert not (tmp_path / "new.npz").exists()


def test_a_pile_teaches_its_own_fields(tmp_path, writing, briefly):
    form = ROOT / "examples" / "tickets" / "form.json"
    arguments = "adapt", "--form", form, "--out", tmp_path / "new.npz", "--data"
    assert "No page of the data is of this form" in refusal(*arguments, writing)
    assert " fields;" in command(*arguments, form.parent / "scans").out
    assert weights.load(tmp_path / "new.npz").identity() != weights.load().identity()
