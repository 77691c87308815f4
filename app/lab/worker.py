"""The process of one training run. It sends lists of events to the server."""

import itertools
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any

import msgspec

from inkdigit.app.lab.models import accuracy_on_drawings, model_of
from inkdigit.app.lab.plan import MAX_EPOCHS, Plan
from inkdigit.app.lab.settings import in_plain_words
from inkdigit.common.cores import start_process
from inkdigit.common.errors import InputError
from inkdigit.network.recurrent import build
from inkdigit.training.compare import learn

SECONDS_A_LINE = 0.05  # a line for every epoch would keep the server busy relaying them
FINISHED = b""  # the last message of a process that did not break off

type Job = Callable[[Callable[[bytes], None]], None]
"""What a run does. It is given the function that sends a line to the visitor."""


def events_of(plan: Plan, method: str) -> Iterator[dict[str, Any]]:
    """Each epoch, and then either a failure or the end. On digits the end holds the weights."""
    recipe = plan.entries[method].recipe
    network = build(recipe.architecture)
    try:
        for epoch in itertools.islice(learn(plan.task, recipe, plan.seed, network), MAX_EPOCHS + 1):
            if epoch.number > MAX_EPOCHS:
                raise InputError(f"Stopped at this page's limit of {MAX_EPOCHS:,} epochs.")
            yield epoch._asdict()
    except InputError as error:
        yield {"failure": in_plain_words(str(error))}
        return
    end: dict[str, Any] = {"finished": True}
    if plan.task == "digits":
        weights = network.weights.tobytes()
        end |= {"weights": weights, "drawings": accuracy_on_drawings(model_of(plan, method, weights))}
    yield end


def lines_of(plan: Plan) -> Iterator[bytes]:
    events: list[dict[str, Any]] = []
    sent = time.monotonic()
    # An epoch of each method in turn, so that the curves grow together.
    for turn in itertools.zip_longest(*(events_of(plan, method) for method in plan.entries)):
        events += [
            {"method": method, **event} for method, event in zip(plan.entries, turn, strict=True) if event
        ]
        if time.monotonic() - sent > SECONDS_A_LINE:
            yield msgspec.json.encode(events)
            events, sent = [], time.monotonic()
    yield msgspec.json.encode(events)


def follow_plan(plan: Plan, send: Callable[[bytes], None]) -> None:
    for line in lines_of(plan):
        send(line)


def work(server: Connection) -> None:
    start_process()  # which also ends this process if the server is killed
    job: Job = server.recv()
    job(server.send_bytes)
    server.send_bytes(FINISHED)
