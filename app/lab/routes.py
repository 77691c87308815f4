"""The routes behind the training page."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response

from inkdigit.app.api.bodies import read_body
from inkdigit.app.api.refusals import as_json
from inkdigit.app.lab.plan import MAX_METHODS, RANGES, Plan, parse_plan
from inkdigit.app.lab.presets import PRESETS
from inkdigit.app.lab.run import RunResponse
from inkdigit.common.errors import require
from inkdigit.network.methods import METHODS
from inkdigit.training.recipe import Recipe
from inkdigit.training.tasks import TASKS

MAX_RUNS = 2  # at once, in each server process
MAX_BODY = 2000

CHOICES = {"tasks": TASKS, "methods": METHODS, "presets": PRESETS, "ranges": RANGES, "most": MAX_METHODS}


async def plan_in(request: Request) -> Plan:
    # Browsers let no other site's page send this type unasked, so none can start runs here.
    is_json = request.headers.get("content-type", "").startswith("application/json")
    require(is_json, "Send the settings as application/json.", "unsupported_type")
    return parse_plan(await read_body(request, MAX_BODY))


def described(plan: Plan, method: str, recipe: Recipe) -> dict[str, Any]:
    return {
        "method": method,
        "formula": METHODS[method].formula,
        "purpose": METHODS[method].purpose,
        "sizes": recipe.architecture.sizes,
        "hidden": sum(recipe.architecture.hidden) or None,
        "epochs": None if recipe.hyperparameters.steps else recipe.hyperparameters.epochs,
        "seed": plan.chosen_seed,
        "rate": recipe.hyperparameters.rate if recipe.hyperparameters.rule.combines else None,
        "command": plan.command(method, recipe),
    }


def lab_routes() -> APIRouter:
    router = APIRouter(prefix="/lab")
    seats = asyncio.Semaphore(MAX_RUNS)

    @router.post("/plan")
    async def describe(request: Request) -> Response:
        plan = await plan_in(request)
        return as_json([described(plan, method, recipe) for method, recipe in plan.recipes().items()])

    @router.post("/run")
    async def run(request: Request) -> Response:
        plan = await plan_in(request)
        plan.recipes()  # refuses bad settings before a process is spent on them
        return RunResponse(plan, seats)

    return router
