import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from fastapi.testclient import TestClient
from PIL import Image

from inkdigit.app.api.service import create_app
from inkdigit.app.api.settings import Settings
from inkdigit.data.digits import digit_samples
from inkdigit.data.synthetic import digits as synthetic
from inkdigit.ink.ink import Drawing
from inkdigit.network.methods import METHODS
from inkdigit.reading import weights
from inkdigit.reading.digits import DigitReader
from inkdigit.train import recipe_for
from inkdigit.training.examples import examples
from inkdigit.training.from_scratch import from_scratch
from tests.photos import coverage, encoded, neat, number, painted, strokes
from tests.serving import ROOT

QUICK = (
    "--data",
    "digits",
    "--distorted",
    1000,
    "--hidden",
    30,
    "--epochs",
    8,
    "--batch",
    32,
    "--rate",
    0.03,
)


def write_drawings(path, labelled_drawings):
    path.write_text(
        "\n".join(json.dumps({"label": label, "strokes": strokes(ink)}) for label, ink in labelled_drawings)
    )
    return path


def accuracy(cli, *options):
    return json.loads(cli("evaluate", "--json", *options))["accuracy"]


def assert_nothing_forgotten(model):
    before = weights.load().training["held_out_accuracy"]
    assert model.training["held_out_accuracy"] == pytest.approx(before, abs=0.01)


def test_the_shipped_weights_are_small_and_come_from_the_default_recipe():
    assert weights.SHIPPED.stat().st_size < 3_000_000
    assert weights.load().training["recipe"] == json.loads(json.dumps(recipe_for(None, {}).settings()))


def test_the_held_out_fifth_is_apart_from_the_training_part():
    held_out, trained = (
        {each.ink.darkness.tobytes() for each in digit_samples(part)} for part in (True, False)
    )
    assert (len(held_out), len(trained), held_out & trained) == (360, 1437, set())


def test_training_is_reproducible_from_its_seed(cli, tmp_path):
    paths = [tmp_path / name for name in "abc"]
    assert "synthesised drawings" in cli("train", "--out", paths[0], *QUICK)
    script = [sys.executable, "-m", "inkdigit.train", "--out", paths[1], *map(str, QUICK)]
    subprocess.run(script, cwd=ROOT, check=True, capture_output=True)
    cli("train", "--out", paths[2], "--seed", 1, *QUICK)
    first, again, other = (weights.load(path).identity() for path in paths)
    assert first == again != other
    assert accuracy(cli, "--model", paths[0]) > 0.93


def test_examples_do_not_depend_on_the_number_of_cores(monkeypatch):
    shared_out, _ = examples("trajectory", [], 8000, 0, seed=3)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    assert np.array_equal(shared_out, examples("trajectory", [], 8000, 0, seed=3)[0])


@pytest.mark.parametrize("method", METHODS)
def test_the_model_of_every_method_can_be_served(tmp_path, monkeypatch, method):
    monkeypatch.setattr("inkdigit.training.examples.HELD_OUT_DRAWINGS", 10)
    model = from_scratch(recipe_for(method, {"epochs": 2}), seed=0)
    weights.save(model, tmp_path / "model.npz")
    client = TestClient(create_app(Settings(model=str(tmp_path / "model.npz"))))
    outputs = client.post("/predict", json={"strokes": strokes(neat("3"))}).json()["outputs"]
    assert outputs == pytest.approx(DigitReader(model).answers([neat("3")])[0].outputs, abs=0.05)
    assert client.post("/read?inside=true", json={"strokes": strokes(neat("3"))}).json()["digits"][0][
        "inside"
    ]


@pytest.mark.parametrize("network", ["elman", "jordan"])
def test_a_recurrent_model_reads_strokes_and_refuses_pictures(cli, tmp_path, network):
    out = tmp_path / "model.npz"
    cli("train", "--out", out, "--network", network, "--memory", 0.3, "--synthetic", 6000, "--epochs", 8)
    assert accuracy(cli, "--model", out) > 0.7
    client = TestClient(create_app(Settings(model=str(out))))
    assert client.post("/read?inside=true", json={"strokes": strokes(number("30"))}).json()["text"] == "30"
    results = client.post(
        "/predict/batch", json={"items": [{"pixels": [0, 1, 0, 0]}, {"strokes": strokes(neat("3"))}]}
    )
    refused, answered = results.json()["results"]
    assert (refused["code"], answered["digit"]) == ("needs_strokes", 3)


def test_fine_tuning_learns_a_new_way_of_writing_and_keeps_the_rest(cli, tmp_path):
    rng = np.random.default_rng(0)

    def mirrored_threes(name):
        drawings = [synthetic.digit(3, rng) for _ in range(30)]
        return write_drawings(
            tmp_path / name, [(3, Drawing(each.points * (-1, 1), each.starts)) for each in drawings]
        )

    taught, further, out = mirrored_threes("a.jsonl"), mirrored_threes("b.jsonl"), tmp_path / "tuned.npz"
    cli("train", "--from", "shipped", "--data", taught, "--out", out)
    assert accuracy(cli, "--data", further) < 0.5 < 0.9 < accuracy(cli, "--data", further, "--model", out)
    assert_nothing_forgotten(weights.load(out))


def test_adapting_to_one_digit_does_not_collapse(cli, tmp_path):
    rng = np.random.default_rng(0)
    # The labels are nonsense, to show that they are never read.
    data = write_drawings(tmp_path / "sevens.jsonl", [("?", synthetic.digit(7, rng)) for _ in range(60)])
    cli("adapt", "--data", data, "--out", tmp_path / "adapted.npz")
    adapted = weights.load(tmp_path / "adapted.npz")
    assert adapted.identity() != weights.load().identity()
    assert_nothing_forgotten(adapted)


def test_a_failed_run_leaves_the_old_weights_whole(cli, tmp_path):
    out = tmp_path / "model.npz"
    out.write_bytes(b"precious")
    assert "lower --rate" in cli("train", "--out", out, *QUICK, "--rate", 1e9, fails=True)
    assert "only guesses" in cli("train", "--out", out, "--method", "backprop", "--rate", 1000, fails=True)
    assert "does not go with --from" in cli("train", "--out", out, "--from", "shipped", *QUICK, fails=True)
    assert "does not exist" in cli("train", "--out", tmp_path / "missing" / "model.npz", fails=True)
    endless = [
        sys.executable,
        "-m",
        "inkdigit.app",
        "train",
        "--out",
        out,
        "--method",
        "backprop",
        "--epochs",
        "999999",
    ]
    with subprocess.Popen(endless, cwd=ROOT, stderr=subprocess.PIPE) as process:
        process.stderr.read(1)  # the progress bar has begun
        process.send_signal(signal.SIGINT)
        assert b"interrupted" in process.stderr.read()
    assert list(tmp_path.iterdir()) == [out] and out.read_bytes() == b"precious"


def test_evaluate_counts_mixed_sources_and_draws_the_misses(cli, tmp_path):
    data = write_drawings(tmp_path / "a.jsonl", [(1, neat("1")), (2, neat("8")), (None, neat("W"))])
    summary = json.loads(cli("evaluate", "--json", "--data", data, data, "--misses", tmp_path / "misses.png"))
    assert (summary["count"], summary["accuracy"], summary["confusion"][2][8]) == (6, pytest.approx(2 / 3), 2)
    with Image.open(tmp_path / "misses.png") as sheet:
        assert np.asarray(sheet)[20:, :140].min() < 50
    assert "on 360 samples" in cli("evaluate")


def test_predict_goes_on_after_a_bad_file(cli, tmp_path):
    (tmp_path / "a.png").write_bytes(b"broken")
    (tmp_path / "b.jpg").write_bytes(encoded(painted(coverage(neat("6")))))
    (tmp_path / "c.png").write_bytes(encoded(painted(coverage(number("42"), height=100, pen=6))))
    done = subprocess.run(
        [sys.executable, "-m", "inkdigit.app", "predict", tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert [line.split("\t")[1] for line in done.stdout.splitlines()] == ["error", "6", "not_a_digit"]
    assert done.returncode == 1 and "1 of 3" in done.stderr
    assert json.loads(cli("predict", "--number", "--json", tmp_path / "c.png"))[0]["text"] == "42"
