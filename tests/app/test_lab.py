import argparse
import base64
import itertools
import json
import os
import shlex
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import httpx2
import numpy as np
import pytest
from fastapi.testclient import TestClient

import inkdigit
from inkdigit.app.api.service import create_app
from inkdigit.app.api.settings import Settings
from inkdigit.app.commands import compare
from inkdigit.app.lab import run as lab_run
from inkdigit.app.lab.plan import plan_from
from inkdigit.app.lab.presets import PRESETS
from inkdigit.app.lab.routes import MAX_RUNS
from inkdigit.app.lab.worker import follow_plan, lines_of
from inkdigit.network.methods import METHODS
from inkdigit.training.compare import learn, recipe_for
from inkdigit.training.tasks import TASKS
from tests.serving import ROOT, serving

# Not on digits, for which each run's process would have to import scikit-learn.
LONG = {"task": "encoder", "methods": "backprop,momentum,weight-decay,flat-spot", "epochs": "5000"}
LONG |= {"hidden": "128,128,128", "batch": "1", "rate": "0.0001"}
SEVEN = [[[10, 10], [70, 10], [35, 110]]]


@pytest.fixture(scope="module")
def lab():
    with TestClient(create_app(Settings(lab=True))) as client:
        yield client


def events_in(lines):
    return [event for line in lines for event in json.loads(line)]


def curves(preset, **settings):
    plan = plan_from({"preset": preset, **settings})
    return [list(learn(plan.task, entry.recipe, plan.seed)) for entry in plan.entries.values()]


@pytest.mark.parametrize("path", ["/lab", "/learn"])
def test_pages_have_a_strict_policy_and_stay_out_of_the_schema(lab, path):
    policy = lab.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert not [each for each in lab.get("/openapi.json").json()["paths"] if each.startswith(path)]


def test_pages_that_are_off_say_how_to_turn_them_on():
    client = TestClient(create_app(Settings(lab=False)))
    for page in map(client.get, ("/lab", "/learn")):
        assert (page.status_code, "serve --lab" in page.text) == (404, True)
    for path in ("/lab/run", "/lab/try", "/lab/weights", "/learn/step"):
        assert client.post(path, json={}).status_code == 404


def test_the_server_imports_nothing_heavy_for_the_lab():
    code = """import sys, inkdigit.app.lab.routes as routes
routes.plan_from({"methods": "adam"}).command("adam")
print(*{"sklearn", "scipy", "matplotlib"} & set(sys.modules))"""
    assert not subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip()


def test_a_run_gives_the_numbers_of_compare(lab, monkeypatch):
    # It needs no subprocesses from the event loop, which has none on Windows with several workers.
    monkeypatch.delattr("asyncio.base_events.BaseEventLoop.subprocess_exec")
    address = {"task": "encoder", "methods": "backprop,quickprop", "epochs": "30", "seed": "4"}
    *events, end = events_in(lab.post("/lab/run", json=address).iter_lines())
    assert end == {"end": "Finished."}
    for method in ("backprop", "quickprop"):
        expected = [epoch.error for epoch in learn("encoder", recipe_for("encoder", method, epochs=30), 4)]
        *epochs, last = [event for event in events if event["method"] == method]
        assert [event["error"] for event in epochs] == pytest.approx(expected)
        assert last["finished"]


@pytest.mark.parametrize(
    "address",
    [{"task": "digits"}, {"task": "xor"}, {"task": "xor", "activation": "linear", "output": "linear"}],
    ids=str,
)
def test_a_method_that_diverges_says_so_and_the_others_go_on(address):
    plan = plan_from(
        {"methods": "backprop,levenberg-marquardt", "rate": "1000", "epochs": "3", "hidden": "4", **address}
    )
    ends = {event["method"]: event for event in events_in(lines_of(plan))}
    assert "diverged" in ends["backprop"]["failure"]
    assert "lower “Rate η”" in ends["backprop"]["failure"]
    assert ends["levenberg-marquardt"]["finished"]


def test_steps_cannot_get_round_the_limit_on_epochs():
    plan = plan_from({"task": "xor", "methods": "delta", "steps": "999999999"})
    assert "limit of 5,000 epochs" in events_in(lines_of(plan))[-1]["failure"]


def test_a_finished_run_on_digits_can_be_tried_and_downloaded(lab, tmp_path):
    address = {"methods": "adam", "epochs": "10"}
    end = events_in(lines_of(plan_from(address)))[-1]
    assert 0.3 < end["drawings"] < 1
    trained = {"address": address, "method": "adam", "weights": end["weights"]}
    served = lab.post("/predict", json={"strokes": SEVEN}).json()

    tried = lab.post("/lab/try", json=trained | {"strokes": SEVEN}).json()
    (tmp_path / "adam.npz").write_bytes(lab.post("/lab/weights", json=trained).content)
    answer = inkdigit.load(tmp_path / "adam.npz").predict(strokes=SEVEN)
    assert (tried["outputs"], tried["model"]) == (pytest.approx(answer.outputs), answer.model)
    assert lab.post("/predict", json={"strokes": SEVEN}).json() == served != tried

    not_numbers = base64.b64encode(np.full(3010, np.nan, np.float32).tobytes()).decode()
    for change in ({"weights": "AAAA"}, {"weights": not_numbers}, {"method": "rprop"}, {"strokes": [[1]]}):
        assert lab.post("/lab/try", json=trained | {"strokes": SEVEN} | change).status_code == 422


def addresses():
    yield from ({"preset": preset} for preset in PRESETS)
    changes = {"hidden": "7,3", "rate": "0.5", "epochs": "3", "seed": "9", "momentum": "0.2", "grow": "1.1"}
    changes |= {"batch": "2", "thresholds": "false", "input_range": "-1,1", "loss": "auto"}
    for task, method in itertools.product(TASKS, METHODS):
        yield {"task": task, "methods": method}
        yield {"task": task, "methods": method, **changes}
    yield from ({"methods": "momentum,adam", "rule": rule} for rule in ("descent", "rprop", "quickprop"))
    yield from ({"preset": "plateau", "methods": method} for method in METHODS)


def test_each_command_stands_for_the_very_run_that_the_page_makes():
    parser = argparse.ArgumentParser()
    compare.add_arguments(parser)
    for plan in map(plan_from, addresses()):
        for method, (recipe, _) in plan.entries.items():
            arguments = parser.parse_args(shlex.split(plan.command(method).partition(" compare ")[2]))
            assert (arguments.task, arguments.seed, arguments.seeds) == (plan.task, plan.seed, 1)
            assert compare.chosen_recipes(arguments) == {method: recipe}


def test_a_setting_goes_to_the_methods_that_it_suits_and_the_others_say_so(lab):
    address = {"methods": "delta,supersab,levenberg-marquardt", "hidden": "7", "rate": "0,5", "grow": "1.1"}
    delta, supersab, marquardt = lab.post("/lab/plan", json=address).json()["runs"]
    assert (delta["settings"]["rate"], delta["unused"]) == ("0.5", ["Hidden neurons", "Grow k⁺"])
    assert (supersab["sizes"], supersab["settings"]["grow"], supersab["unused"]) == ([64, 7, 10], "1.1", [])
    assert marquardt["unused"] == ["Rate η", "Grow k⁺"]
    assert "damping" in marquardt["settings"].keys() - supersab["settings"].keys()


def test_a_method_that_cannot_run_is_left_out_with_a_note(lab):
    address = {"methods": "backprop,adam,levenberg-marquardt", "hidden": "40", "epochs": "1"}
    plan = lab.post("/lab/plan", json=address).json()
    assert [run["method"] for run in plan["runs"]] == ["backprop", "adam"]
    [note] = plan["leftOut"]
    assert note.startswith("levenberg-marquardt is left out.") and "lower “Hidden neurons”" in note
    events = events_in(lines_of(plan_from(address)))
    assert [event["method"] for event in events if event.get("finished")] == ["backprop", "adam"]


def test_a_runs_formula_and_purpose_follow_its_settings(lab):
    address = {"methods": "backprop", "rule": "rprop", "momentum": "0.5"}
    [run] = lab.post("/lab/plan", json=address).json()["runs"]
    assert run["formula"].startswith("Δw = −η·d + α·Δw_old")
    assert run["purpose"].startswith(METHODS["rprop"].purpose)
    assert run["purpose"].endswith(METHODS["momentum"].purpose)


@pytest.mark.parametrize(
    ("method", "settings", "note"),
    [
        ("adam", {}, "the same net and its own rate, η = 0.3"),
        ("adam", {"rate": "0.5", "hidden": "3"}, "the same net and your rate, η = 0.5"),
        ("delta", {}, "another net (“Hidden neurons” none) and its own rate, η = 10"),
        ("levenberg-marquardt", {}, "another net (“Hidden activation” tanh) and no rate"),
    ],
)
def test_the_note_on_a_method_added_to_a_preset_is_true(method, settings, note):
    plan = plan_from({"preset": "plateau", "methods": f"backprop,momentum,{method}", **settings})
    assert plan.added == [f"You added {method}, which has {note}."]


def test_a_method_added_to_a_preset_gets_its_net():
    entries = plan_from({"preset": "flat-spot", "methods": "backprop,adam"}).entries
    backprop, adam = (entry.recipe.settings() for entry in entries.values())
    assert (adam["spread"], adam["epochs"], adam["rate"]) == (backprop["spread"], backprop["epochs"], 0.1)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"methods": ""}, "methods"),
        ({"methods": ",".join(METHODS)}, "methods"),
        ({"methods": "guessing"}, "method must be"),
        ({"task": "chess"}, "task must be"),
        ({"preset": "none"}, "preset must be"),
        ({"hidden": "129"}, "Set “Hidden neurons” from 1 to 128"),
        ({"hidden": "1.5"}, "whole number"),
        ({"hidden": "2,2,2,2"}, "at most 3 layers"),
        ({"rate": "0"}, "Rate η"),
        ({"rate": "nan"}, "Rate η"),
        ({"rate": "1,000"}, "must be a number, not 1,000"),
        ({"epochs": "1000000000"}, "Epochs"),
        ({"seed": "-1"}, "Seed"),
        ({"spread": "1e308"}, "Starting weights"),
        ({"neuron_rates": "1,2"}, "50 factors"),
        ({"colour": "red"}, "no setting called colour"),
        ({"decay": "0.1", "zero_sum": "0.1"}, "“Decay γ” and “Zero-sum limit” both"),
        ({"methods": "levenberg-marquardt", "hidden": "60"}, "weights"),
    ],
)
def test_bad_settings_are_refused_in_the_pages_words(lab, settings, cause):
    reply = lab.post("/lab/run", json={"methods": "textbook"} | settings)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_a_form_on_another_site_cannot_start_a_run(lab):
    reply = lab.post("/lab/run", content=json.dumps(LONG), headers={"Content-Type": "text/plain"})
    assert reply.status_code == 415


def test_a_run_stops_at_the_time_limit(lab, monkeypatch):
    monkeypatch.setattr(lab_run, "MAX_SECONDS", 0.2)
    assert "limit of 0.2 seconds" in events_in(lab.post("/lab/run", json=LONG).iter_lines())[-1]["end"]


@pytest.mark.skipif(sys.platform == "win32", reason="has no priorities of this kind")
def test_the_worker_has_the_lowest_priority_and_ends_with_its_run():
    with closing(lab_run.Worker(partial(follow_plan, plan_from(LONG)))) as worker:
        assert os.getpriority(os.PRIO_PROCESS, worker.process.pid) == 19
    worker.thread.shutdown()
    assert worker.process.exitcode < 0


def is_alive(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_run_does_not_outlive_a_killed_server():
    with serving() as server, httpx2.stream("POST", f"{server.url}/lab/run", json=LONG, timeout=60) as run:
        lines = run.iter_lines()
        next(lines)
        listings = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        children = [pid for listing in listings for pid in listing.read_text().split()]
        assert children
        server.process.kill()
        deadline = time.monotonic() + 30
        while any(map(is_alive, children)) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not any(map(is_alive, children))


def test_a_full_lab_is_busy_but_predicts_and_frees_up_when_visitors_leave(server):
    def prediction():
        return httpx2.post(f"{server}/predict", json={"strokes": [[[0, 0], [9, 0], [4, 20]]]}).json()

    before = prediction()
    with ExitStack() as visitors:
        for _ in range(MAX_RUNS):
            assert visitors.enter_context(httpx2.stream("POST", f"{server}/lab/run", json=LONG)).is_success
        refusal = httpx2.post(f"{server}/lab/run", json=LONG)
        assert (refusal.status_code, refusal.json()["code"]) == (503, "busy")
        assert prediction() == before
    with httpx2.stream("POST", f"{server}/lab/run", json=LONG) as run:
        assert run.is_success


def test_oscillation_zigzags_without_momentum():
    plain, helped = (np.array([epoch.error for epoch in curve]) for curve in curves("oscillation"))
    assert (np.diff(plain) > 0).sum() > 15
    assert (np.diff(helped) > 0).sum() < 3
    assert helped[-1] < plain[-1]


def test_the_plateau_is_crossed_in_the_end_and_sooner_with_momentum():
    plain, helped = curves("plateau")
    assert plain[1500].error == pytest.approx(plain[100].error, rel=0.01)
    assert plain[-1].solved and helped[-1].solved
    assert len(helped) < len(plain) / 4


@pytest.mark.parametrize("preset", ["local-minimum", "flat-spot"])
def test_plain_backpropagation_stays_stuck_where_the_variant_does_not(preset):
    plain, helped = curves(preset, epochs="5000")
    assert not plain[-1].solved
    assert helped[-1].solved
    assert len(helped) < PRESETS[preset].settings["epochs"]
