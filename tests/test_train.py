import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from inkdigit.reading import weights
from inkdigit.train import recipe_for
from inkdigit.training.courses import PAGES
from inkdigit.training.shipped import progress_files
from tests.commands import QUICK, command, refusal, scores, write_drawings, write_picture
from tests.photos import neat, number
from tests.serving import ROOT


def test_the_shipped_weights_come_from_the_default_recipe():
    default = json.loads(json.dumps(recipe_for(None, {}).settings()))
    assert weights.load().training["recipe"].items() <= default.items()


def test_training_is_reproducible_from_its_seed(tmp_path):
    paths = [tmp_path / name for name in "abc"]
    assert "learned from 1,437 samples of digits" in command("train", "--out", paths[0], *QUICK).out
    script = [sys.executable, "-m", "inkdigit.train", "--out", paths[1], *QUICK]
    subprocess.run(script, cwd=ROOT, check=True, capture_output=True)
    command("train", "--out", paths[2], "--seed", 1, *QUICK)
    first, again, other = (weights.load(path).identity() for path in paths)
    assert first == again != other
    assert scores("--model", paths[0])["accuracy"] > 0.93


def test_a_failed_run_leaves_the_old_weights_whole(tmp_path):
    out = tmp_path / "model.npz"
    shutil.copy(weights.SHIPPED, out)
    assert "lower --rate" in refusal("train", "--out", out, *QUICK, "--rate", 1e9)
    assert "only guesses" in refusal("train", "--out", out, "--method", "backprop", "--rate", 1000)
    assert "does not go with --from" in refusal("train", "--out", out, "--from", "shipped", *QUICK)
    assert "does not exist" in refusal("train", "--out", tmp_path / "missing" / "model.npz")
    endless = [sys.executable, "-m", "inkdigit.train", "--method", "backprop", "--epochs", "999999"]
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([*endless, "--out", out], cwd=ROOT, stderr=subprocess.PIPE, **listening) as process:
        process.stderr.read(1)  # the progress bar has begun
        process.send_signal(signal.SIGINT)
        assert b"interrupted" in process.stderr.read()
    assert list(tmp_path.iterdir()) == [out] and out.read_bytes() == weights.SHIPPED.read_bytes()


@pytest.mark.parametrize(
    "data, out, message",
    [
        ("a.jsonl", "a.jsonl", "would replace the input"),
        ("scans", "scans/labels.csv", "would replace the input"),
        ("scans", "elsewhere.png", "would replace the input"),
        ("digits", "a.jsonl", "not a weights file"),
        ("digits", "shipped", "the built-in model"),
    ],
)
def test_out_costs_no_file(tmp_path, monkeypatch, data, out, message):
    monkeypatch.chdir(tmp_path)
    write_drawings(tmp_path / "a.jsonl", [(7, neat("7"))])
    write_picture(tmp_path / "elsewhere.png", "7")
    (tmp_path / "scans").mkdir()
    (tmp_path / "scans" / "labels.csv").write_text("../elsewhere.png,7")
    assert message in refusal("train", "--method", "backprop", "--data", data, "--out", out)


def test_a_new_digit_network_says_that_it_leaves_lines_out(tmp_path):
    lines = write_drawings(tmp_path / "lines.jsonl", [("42", number("42"))])
    mixed = write_drawings(tmp_path / "mixed.jsonl", [("42", number("42")), (7, neat("7"))])
    quick = "train", "--out", tmp_path / "model.npz", "--method", "backprop", "--epochs", 1, "--data"
    assert "only with --from" in refusal(*quick, "digits", lines)
    assert "Passed over 1 sample of" in command(*quick, mixed).messages
    recurrent = ROOT / "tests" / "saved" / "format-1-trajectory.npz"
    assert "learns no lines" in refusal(*quick, lines, "--from", recurrent)
    assert "only lines" in refusal(*quick, lines, "--from", "shipped")


def test_the_default_rebuilds_all_networks_and_keeps_its_progress_until_done(tmp_path, monkeypatch):
    out = tmp_path / "model.npz"

    def interrupted_once(*_):
        checkpoint = progress_files(out)["line"]
        if checkpoint.exists():
            return replace(weights.load(), training={"held_out_accuracy": {"lines": 0.75}})
        checkpoint.touch()
        raise KeyboardInterrupt

    monkeypatch.setattr("inkdigit.train.rebuilt", interrupted_once)
    assert "interrupted. The same command goes on" in refusal("train", "--out", out)
    command("train", "--out", out)
    assert list(tmp_path.iterdir()) == [out]


def test_a_model_may_be_trained_further_in_place(tmp_path, monkeypatch):
    monkeypatch.setattr("inkdigit.training.rehearsal.REHEARSED", 1000)
    model = tmp_path / "model.npz"
    command("train", "--out", model, *QUICK)
    before = weights.load(model).identity()
    command("train", "--from", model, "--data", "digits", "--distorted", 100, "--out", model)
    assert weights.load(model).training["started_from"] == before


def test_one_network_is_rebuilt_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "inkdigit.training.shipped.PAGES", replace(PAGES, settings=replace(PAGES.settings, steps=2))
    )
    command("train", "--only", "page", "--out", tmp_path / "model.npz")
    old, new = weights.load().weights, weights.load(tmp_path / "model.npz").weights
    assert [name for name in old if (old[name] != new[name]).any()] == ["page_weights"]
    assert "--only goes with no" in refusal("train", "--only", "page", "--out", tmp_path / "m.npz", *QUICK)
