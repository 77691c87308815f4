import argparse
import asyncio
import itertools
import json
import os
import shlex
import subprocess
import sys
from contextlib import ExitStack

import httpx2
import numpy as np
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from inkdigit import train
from inkdigit.app.api.pages import add_pages
from inkdigit.app.api.refusals import add_refusals
from inkdigit.app.commands import compare
from inkdigit.app.lab import run as lab_run
from inkdigit.app.lab import worker as lab_worker
from inkdigit.app.lab.plan import Plan
from inkdigit.app.lab.presets import PRESETS
from inkdigit.app.lab.routes import MAX_RUNS
from inkdigit.network.methods import METHODS
from inkdigit.training.compare import learn, recipe_for
from inkdigit.training.options import given_settings
from inkdigit.training.tasks import TASKS
from tests.serving import ROOT

LONG = {"task": "digits", "methods": ["textbook"], "epochs": 5000}


def pages(lab):
    app = FastAPI()
    add_refusals(app)
    add_pages(app, lab)
    return TestClient(app)


def events_of(plan):
    return [
        event
        for line in pages(lab=True).post("/lab/run", json=plan).iter_lines()
        for event in json.loads(line)
    ]


def curves(preset, **settings):
    plan = Plan(preset=preset, **settings)
    return [list(learn(plan.task, recipe, plan.chosen_seed)) for recipe in plan.recipes().values()]


def test_pages_have_a_strict_policy_and_stay_out_of_the_schema():
    client = pages(lab=True)
    for path in ("/", "/lab"):
        policy = client.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
    assert client.get("/openapi.json").json()["paths"] == {}
    assert client.get("/static/%2e%2e/pyproject.toml").status_code == 404


def test_a_lab_that_is_off_says_how_to_turn_it_on():
    client = pages(lab=False)
    page = client.get("/lab")
    assert (page.status_code, "serve --lab" in page.text) == (404, True)
    assert 'href="lab"' not in client.get("/").text
    assert client.post("/lab/run", json=LONG).status_code == 404


def test_the_server_imports_nothing_heavy_for_the_lab():
    code = """import sys, inkdigit.app.api.pages, inkdigit.app.lab.plan
inkdigit.app.lab.plan.Plan(methods=["adam"]).recipes()
print(*{"sklearn", "scipy", "matplotlib"} & set(sys.modules))"""
    assert not subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip()


def test_a_run_gives_the_numbers_of_compare():
    *events, end = events_of(
        {"task": "encoder", "methods": ["backprop", "quickprop"], "epochs": 30, "seed": 4}
    )
    assert end == {"end": "Finished."}
    for method in ("backprop", "quickprop"):
        expected = [epoch.error for epoch in learn("encoder", recipe_for("encoder", method, epochs=30), 4)]
        assert [event["error"] for event in events if event["method"] == method] == pytest.approx(expected)


def test_a_method_that_diverges_says_so_and_the_others_go_on(monkeypatch, capsys):
    monkeypatch.setattr("inkdigit.network.divergence.MAX_WEIGHT", 500)
    plan = {"task": "xor", "methods": ["adam", "levenberg-marquardt"], "rate": 1000}
    monkeypatch.setattr(sys, "argv", ["worker", json.dumps(plan)])
    lab_worker.main()
    first, *rest = [event for line in capsys.readouterr().out.splitlines() for event in json.loads(line)]
    assert (first["method"], "diverged" in first["failure"]) == ("adam", True)
    assert [event["number"] for event in rest[:2]] == [1, 2]


def plans():
    yield from (Plan(preset=preset) for preset in PRESETS)
    for task, method in itertools.product(TASKS, METHODS):
        yield Plan(task=task, methods=[method])
        yield Plan(task=task, methods=[method], hidden=7, rate=0.5, epochs=3, seed=9)


def test_each_command_stands_for_the_recipe_that_the_page_runs():
    parsers = {"train": argparse.ArgumentParser(), "compare": argparse.ArgumentParser()}
    train.add_arguments(parsers["train"])
    compare.add_arguments(parsers["compare"])
    for plan in plans():
        for method, recipe in plan.recipes().items():
            _, name, *words = shlex.split(plan.command(method, recipe))
            arguments = parsers[name].parse_args(words)
            assert arguments.seed == plan.chosen_seed
            if plan.task == "digits":
                assert train.recipe_for(arguments.method, given_settings(arguments)) == recipe
            else:
                assert compare.chosen_recipes(arguments) == {method: recipe}


@pytest.mark.parametrize("task", TASKS)
def test_every_method_takes_the_pages_settings(task):
    for method in METHODS:
        recipe = Plan(task=task, methods=[method], hidden=7, rate=0.5, epochs=3).recipes()[method]
        assert recipe.architecture.hidden in ((7,), ())
        assert (recipe.hyperparameters.epochs, recipe.hyperparameters.steps) == (3, 0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"methods": []}, "methods"),
        ({"methods": list(METHODS)}, "methods"),
        ({"methods": ["guessing"]}, "method must be"),
        ({"task": "chess"}, "task must be"),
        ({"preset": "none"}, "preset must be"),
        ({"hidden": 129}, "hidden"),
        ({"hidden": 1.5}, "whole numbers"),
        ({"rate": 0}, "rate"),
        ({"epochs": 10**9}, "epochs"),
        ({"seed": -1}, "seed"),
        ({"methods": ["levenberg-marquardt"], "hidden": 60}, "weights"),
    ],
)
def test_bad_settings_are_refused_by_name(settings, cause):
    reply = pages(lab=True).post("/lab/run", json=LONG | settings)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_a_form_on_another_site_cannot_start_a_run():
    reply = pages(lab=True).post("/lab/run", content=json.dumps(LONG), headers={"Content-Type": "text/plain"})
    assert reply.status_code == 415


def test_a_run_stops_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(lab_run, "MAX_SECONDS", 0.2)
    assert "limit of 0.2 seconds" in events_of(LONG)[-1]["end"]


def test_the_worker_has_the_lowest_priority_and_ends_with_its_run():
    async def start_and_leave():
        async with lab_run.worker_for(Plan(**LONG)) as worker:
            assert os.getpriority(os.PRIO_PROCESS, worker.pid) == 19
        return worker.returncode

    assert asyncio.run(start_and_leave()) < 0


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
    plain, helped = curves(preset, epochs=5000)
    assert not plain[-1].solved
    assert helped[-1].solved
    assert len(helped) < PRESETS[preset].settings["epochs"]
