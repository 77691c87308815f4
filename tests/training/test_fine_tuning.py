import re
from dataclasses import replace

import numpy as np
import pytest

import inkdigit
from inkdigit.data.synthetic import digits as synthetic
from inkdigit.ink.ink import Drawing
from inkdigit.ink.strip_features import CHANNELS
from inkdigit.network.activations import Softmax
from inkdigit.network.convolution import ConvolutionalNetwork
from inkdigit.reading import weights
from inkdigit.recognition.outputs import LineNetwork
from inkdigit.training.held_out import held_out_accuracy, varied_accuracies
from tests.commands import command, refusal, scores, write_drawings
from tests.photos import neat, number


@pytest.fixture
def digits_only(monkeypatch):
    monkeypatch.setattr("inkdigit.training.fine_tuning.FEW_DIGITS", 0)


@pytest.fixture
def taught_texts(monkeypatch):
    """Notes what the line network is given, in place of a minute's training."""
    texts = []

    def note(model, samples, *_):
        texts.extend(text for _, text, _ in samples)
        return replace(model, line_network=changed_line_network(model, 0.999))

    monkeypatch.setattr("inkdigit.training.fine_tuning.tuned_line_network", note)
    monkeypatch.setattr("inkdigit.training.rehearsal.REHEARSED", 2000)
    monkeypatch.setattr("inkdigit.training.sources.DRAWINGS", 300)
    monkeypatch.setattr("inkdigit.training.held_out.VARIED_SAMPLES", 500)
    return texts


def changed_line_network(model, factor):
    network = model.line_network.network
    return LineNetwork(ConvolutionalNetwork(CHANNELS, network.plan, Softmax(), network.weights * factor))


def tuning(data, out, *options):
    return "train", "--from", "shipped", "--data", data, "--out", out, *options


def test_a_new_way_of_writing_is_learned_and_the_rest_kept(tmp_path, digits_only):
    rng = np.random.default_rng(0)

    def mirrored_threes(name):
        drawings = [synthetic.digit(3, rng) for _ in range(30)]
        mirrored = [(3, Drawing(each.points * (-1, 1), each.starts)) for each in drawings]
        return write_drawings(tmp_path / name, mirrored)

    taught, further, out = mirrored_threes("a.jsonl"), mirrored_threes("b.jsonl"), tmp_path / "tuned.npz"
    assert "digit network learned from 30 samples" in command(*tuning(taught, out)).out
    before, after = (scores("--data", further, "--model", model)["accuracy"] for model in ("shipped", out))
    assert before < 0.5 < 0.9 < after
    kept = weights.load(out).training["held_out_accuracy"]
    assert kept == pytest.approx(held_out_accuracy(weights.load()), abs=0.01)


def test_one_wrong_label_is_learned_and_costs_little(tmp_path, digits_only):
    data, out = write_drawings(tmp_path / "a.jsonl", [(1, neat("7"))]), tmp_path / "tuned.npz"
    command(*tuning(data, out))
    assert scores("--data", data, "--model", out)["accuracy"] == 1
    before, after = varied_accuracies(weights.load(), weights.load(out))
    assert before - after < 0.01


def test_labels_that_are_one_too_high_are_refused_unless_forced(tmp_path, digits_only, monkeypatch):
    monkeypatch.setattr("inkdigit.training.rehearsal.REHEARSED", 2000)
    rng, out = np.random.default_rng(0), tmp_path / "tuned.npz"
    shifted = [((digit + 1) % 10, synthetic.digit(digit, rng)) for digit in list(range(10)) * 20]
    data = write_drawings(tmp_path / "a.jsonl", shifted)
    message = refusal(*tuning(data, out))
    assert "its error on held-out digits rose" in message and "seem to be 1 too high" in message
    assert re.search(r"a\.jsonl, line \d*4: labelled 4, read as 3", message) and "--force" in message
    assert not out.exists()
    command(*tuning(data, out, "--force"))
    assert weights.load(out).training["started_from"] == weights.load().identity()


def test_corrections_of_both_kinds_reach_both_networks(tmp_path, taught_texts):
    corrections = [("007", number("007")), (3, neat("3")), (None, neat("8")), ("1\n2", number("12"))]
    data = write_drawings(tmp_path / "a.jsonl", corrections)
    done = command(*tuning(data, tmp_path / "tuned.npz", "--force"))
    assert taught_texts == ["007", "3", "?"]
    assert "digit network learned from 2 samples" in done.out and "learned from 3 lines" in done.out
    assert "a.jsonl, line 4: not one line" in done.messages


def test_a_few_digits_reach_the_line_network_too(tmp_path, taught_texts):
    command(*tuning(write_drawings(tmp_path / "a.jsonl", [(7.0, neat("7"))]), tmp_path / "tuned.npz"))
    assert taught_texts == ["7"]


def test_a_corrected_number_changes_what_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("inkdigit.training.line_tuning.LOT", 320)
    monkeypatch.setattr("inkdigit.training.held_out_lines.HELD_OUT_LINES", 40)
    ink = number("314")  # its 1 leans, so it could be either
    correction = "3/4" if inkdigit.read(ink).text == "314" else "314"
    data, out = write_drawings(tmp_path / "a.jsonl", [(correction, ink)] * 10), tmp_path / "tuned.npz"
    command(*tuning(data, out, "--force"))
    assert [scores("--data", data, "--model", model)["accuracy"] for model in ("shipped", out)] == [0, 1]
    assert np.array_equal(weights.load(out).network.weights, weights.load().network.weights)


def test_labels_of_other_lines_are_refused_before_training(tmp_path, taught_texts):
    texts = [str(each) for each in np.random.default_rng(0).integers(10_000, 100_000, 21)]
    data = write_drawings(tmp_path / "a.jsonl", zip(texts[1:], map(number, texts), strict=False))
    message = refusal(*tuning(data, tmp_path / "tuned.npz"))
    assert "moved by a row" in message and f"labelled {texts[1]}, read as {texts[0]}" in message
    assert not taught_texts


def test_a_line_network_that_forgot_is_not_kept(tmp_path, taught_texts, monkeypatch):
    monkeypatch.setattr(
        "inkdigit.training.fine_tuning.tuned_line_network",
        lambda model, *_: replace(model, line_network=changed_line_network(model, 0.1)),
    )
    data, out = write_drawings(tmp_path / "a.jsonl", [("42", number("42"))]), tmp_path / "tuned.npz"
    assert "its error on held-out lines rose" in refusal(*tuning(data, out))
    assert not out.exists()
