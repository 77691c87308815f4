import shutil

import numpy as np
import pytest

from inkdigit.data.synthetic import digits as synthetic
from inkdigit.reading import weights
from inkdigit.training.held_out import held_out_accuracy
from tests.commands import command, refusal, write_drawings
from tests.photos import neat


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
