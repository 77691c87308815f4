import pytest
from fastapi.testclient import TestClient

from inkdigit.app.api.service import create_app
from inkdigit.app.api.settings import Settings
from inkdigit.network.methods import METHODS
from inkdigit.reading import weights
from inkdigit.reading.digits import DigitReader
from inkdigit.train import recipe_for
from inkdigit.training.from_scratch import from_scratch
from tests.commands import command, scores
from tests.photos import neat, number, strokes


@pytest.fixture
def few_held_out(monkeypatch):
    monkeypatch.setattr("inkdigit.training.sources.DRAWINGS", 10)


def test_progress_goes_to_the_callback_and_nothing_is_printed(few_held_out, capfd):
    heard = []
    from_scratch(recipe_for("backprop", {"epochs": 2}), 0, lambda *step: heard.append(step[:3]))
    assert heard[-3:] == [("Training", done, 2) for done in range(3)]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("method", METHODS)
def test_the_model_of_every_method_can_be_served(few_held_out, tmp_path, method):
    model = from_scratch(recipe_for(method, {"epochs": 2}), seed=0)
    weights.save(model, tmp_path / "model.npz")
    client = TestClient(create_app(Settings(model=str(tmp_path / "model.npz"))))
    body = {"strokes": strokes(neat("3"))}
    outputs = client.post("/predict", json=body).json()["outputs"]
    assert outputs == pytest.approx(DigitReader(model).answers([neat("3")])[0].outputs, abs=0.05)
    assert client.post("/read?inside=true", json=body).json()["digits"][0]["inside"]


@pytest.mark.parametrize("network", ["elman", "jordan"])
def test_a_recurrent_model_reads_strokes_and_refuses_pictures(tmp_path, network):
    out = tmp_path / "model.npz"
    command("train", "--out", out, "--network", network, "--memory", 0.3, "--synthetic", 6000, "--epochs", 8)
    assert scores("--model", out)["accuracy"] > 0.7
    client = TestClient(create_app(Settings(model=str(out))))
    assert client.post("/read?inside=true", json={"strokes": strokes(number("30"))}).json()["text"] == "30"
    items = [{"pixels": [0, 1, 0, 0]}, {"strokes": strokes(neat("3"))}]
    refused, answered = client.post("/predict/batch", json={"items": items}).json()["results"]
    assert (refused["code"], answered["digit"]) == ("needs_strokes", 3)
