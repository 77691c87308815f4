"""The routes behind the training page."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response

from app.bodies import read_body
from app.lab_plan import MAX_METHODS, RANGES, Plan, parse_plan
from app.lab_presets import PRESETS
from app.lab_run import RunResponse
from app.refusals import as_json
from model.errors import require
from model.methods import METHODS
from model.recipe import Recipe
from model.tasks import TASKS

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
        "epochs": None if recipe.learning.steps else recipe.learning.epochs,
        "seed": plan.chosen_seed,
        "rate": recipe.learning.rate if recipe.learning.rule.combines else None,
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
