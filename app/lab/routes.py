"""The teaching pages, /lab and /learn, and the routes behind them."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

import msgspec
from fastapi import APIRouter, Depends, Request, Response

from inkdigit.app.api.bodies import MAX_BODY, read_body
from inkdigit.app.api.messages import ReadOptions
from inkdigit.app.api.operations import given
from inkdigit.app.api.queues import JobQueue
from inkdigit.app.api.refusals import as_json
from inkdigit.app.api.templates import page
from inkdigit.app.lab.formulas import formula_of, purpose_of
from inkdigit.app.lab.learn.lesson import NOT_OFFERED, lesson_from
from inkdigit.app.lab.learn.patterns import PATTERN_SETS
from inkdigit.app.lab.learn.view import view_of
from inkdigit.app.lab.models import model_of
from inkdigit.app.lab.pile_reading import tuned_reply
from inkdigit.app.lab.pile_tuning import Crops, learn_from_pile
from inkdigit.app.lab.plan import MAX_METHODS, Plan, plan_from
from inkdigit.app.lab.presets import PRESETS
from inkdigit.app.lab.run import RunResponse
from inkdigit.app.lab.settings import form_fields, in_plain_words, in_use, label
from inkdigit.app.lab.worker import follow_plan
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.inputs import decode, parse_strokes
from inkdigit.network.methods import METHODS
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import Model, encoded
from inkdigit.training.tasks import TASKS, TOLERANCE

Address = dict[str, str]
"""A page's query, which holds all of its settings."""

MAX_RUNS = 2  # at once, in each server process
MAX_WAITING = 32  # short jobs, which take turns in one thread
MAX_ADDRESS = 8000  # bytes
MAX_TRAINED = 1_500_000  # bytes: the largest net's weights, and a drawing
READING = ["GET", "HEAD"]


class Trained(msgspec.Struct):
    """A finished run, as the browser hands it back."""

    address: Address
    method: str
    weights: bytes
    strokes: msgspec.Raw = msgspec.Raw(b"[]")

    def model(self) -> Model:
        return model_of(plan_from(self.address), self.method, self.weights)


async def body_of[T](request: Request, kind: type[T], limit: int = MAX_ADDRESS) -> T:
    # Browsers let no other site's page send this type unasked, so none can start runs here.
    is_json = request.headers.get("content-type", "").startswith("application/json")
    require(is_json, "Send the settings as application/json.", "unsupported_type")
    return decode(await read_body(request, limit), kind, "Send the settings as a JSON object of texts")


async def errors_in_plain_words() -> AsyncIterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(in_plain_words(str(error)), error.code) from None


def described(plan: Plan, method: str) -> dict[str, Any]:
    recipe, unused = plan.entries[method]
    return {
        "method": method,
        "formula": formula_of(recipe),
        "purpose": purpose_of(method, recipe),
        "sizes": recipe.architecture.sizes,
        "puzzle": TASKS[plan.task].is_puzzle,
        "settings": in_use(recipe) | {"seed": str(plan.seed)},
        "unused": [label(name) for name in unused],
        "command": plan.command(method),
    }


def lab_routes() -> APIRouter:
    router = APIRouter(dependencies=[Depends(errors_in_plain_words)])
    seats, jobs = asyncio.Semaphore(MAX_RUNS), JobQueue(MAX_WAITING)
    tuned_pages = JobQueue(MAX_RUNS)

    @router.api_route("/lab", methods=READING)
    def training_page(request: Request) -> Response:
        choices = {"tasks": TASKS, "methods": METHODS, "presets": PRESETS, "fields": form_fields()}
        return page(request, "lab.html", 200, **choices, most=MAX_METHODS, tolerance=TOLERANCE)

    @router.post("/lab/plan")
    async def describe(request: Request) -> Response:
        plan = plan_from(await body_of(request, Address))
        runs = [described(plan, method) for method in plan.entries]
        return as_json({"runs": runs, "leftOut": plan.left_out, "added": plan.added})

    @router.post("/lab/run")
    async def run(request: Request) -> Response:
        return RunResponse(partial(follow_plan, plan_from(await body_of(request, Address))), seats)

    @router.post("/lab/pile/learn")
    async def learn_pile(request: Request) -> Response:
        pile = await body_of(request, Crops, MAX_BODY)
        return RunResponse(partial(learn_from_pile, pile.crops, request.app.state.model), seats)

    @router.post("/lab/pile/read")
    async def read_pile(request: Request) -> Response:
        options = given(request, ReadOptions(request.app.state.min_confidence))
        content_type, body = request.headers.get("content-type", ""), await read_body(request)
        job = tuned_reply(request.app.state.model, content_type, body, options)
        return await tuned_pages.run_in_steps(job, request)

    @router.post("/lab/weights")
    async def download(request: Request) -> Response:
        trained = await body_of(request, Trained, MAX_TRAINED)
        content = await jobs.run(lambda: encoded(trained.model()), request)
        return Response(content, media_type="application/octet-stream")

    @router.post("/lab/try")
    async def try_out(request: Request) -> Response:
        trained = await body_of(request, Trained, MAX_TRAINED)

        def answer() -> object:
            return DigitReader(trained.model()).answers([parse_strokes(bytes(trained.strokes))])[0]

        return as_json(await jobs.run(answer, request))

    @router.api_route("/learn", methods=READING)
    def learning_page(request: Request) -> Response:
        choices = {"patterns": PATTERN_SETS, "methods": METHODS, "fields": form_fields(NOT_OFFERED)}
        return page(request, "learn.html", 200, **choices, tolerance=TOLERANCE)

    @router.post("/learn/step")
    async def learning_step(request: Request) -> Response:
        lesson = lesson_from(await body_of(request, Address))
        return as_json(await jobs.run(lambda: view_of(lesson), request))

    return router
