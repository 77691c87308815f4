import numpy as np
import pytest

from inkdigit.data.synthetic import digits as synthetic
from inkdigit.ink.ink import Drawing
from inkdigit.reading import weights
from inkdigit.training.held_out import held_out_accuracy, varied_accuracies
from tests.commands import command, refusal, scores, write_drawings
from tests.photos import neat


def tuning(data, out, *options):
    return "train", "--from", "shipped", "--data", data, "--out", out, *options


def test_a_new_way_of_writing_is_learned_and_the_rest_kept(tmp_path):
    rng = np.random.default_rng(0)

    def mirrored_threes(name):
        drawings = [synthetic.digit(3, rng) for _ in range(30)]
        mirrored = [(3, Drawing(each.points * (-1, 1), each.starts)) for each in drawings]
        return write_drawings(tmp_path / name, mirrored)

    taught, further, out = mirrored_threes("a.jsonl"), mirrored_threes("b.jsonl"), tmp_path / "tuned.npz"
    assert "Learned from 30 samples" in command(*tuning(taught, out)).out
    before, after = (scores("--data", further, "--model", model)["accuracy"] for model in ("shipped", out))
    assert before < 0.5 < 0.9 < after
    kept = weights.load(out).training["held_out_accuracy"]
    assert kept == pytest.approx(held_out_accuracy(weights.load()), abs=0.01)


def test_one_wrong_label_is_learned_and_costs_little(tmp_path):
    data, out = write_drawings(tmp_path / "a.jsonl", [(1, neat("7"))]), tmp_path / "tuned.npz"
    command(*tuning(data, out))
    assert scores("--data", data, "--model", out)["accuracy"] == 1
    before, after = varied_accuracies(weights.load(), weights.load(out))
    assert before - after < 0.01


def test_labels_that_are_one_too_high_are_refused_unless_forced(tmp_path, monkeypatch):
    monkeypatch.setattr("inkdigit.training.rehearsal.REHEARSED", 2000)
    rng, out = np.random.default_rng(0), tmp_path / "tuned.npz"
    shifted = [((digit + 1) % 10, synthetic.digit(digit, rng)) for digit in list(range(10)) * 20]
    data = write_drawings(tmp_path / "a.jsonl", shifted)
    message = refusal(*tuning(data, out))
    assert "its error on held-out digits rose" in message and "seem to be 1 too high" in message
    assert "a.jsonl, line 4: labelled 4, read as 3" in message and "--force" in message
    assert not out.exists()
    command(*tuning(data, out, "--force"))
    assert weights.load(out).training["started_from"] == weights.load().identity()
