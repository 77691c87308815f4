"""Every refused request gets the same kind of body: a sentence for people and a code for programs."""

from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from inkdigit.common.errors import InputError

STATUS = {
    **dict.fromkeys(["invalid_json", "invalid_form", "incomplete_body"], 400),
    **dict.fromkeys(["body_too_large", "image_too_large", "too_many_points", "too_many_items"], 413),
    **dict.fromkeys(["unsupported_type", "not_a_picture"], 415),
    "busy": 503,
}


class Refusal(msgspec.Struct):
    """`detail` names the cause in one sentence."""

    detail: str
    code: str


def as_json(content: Any, status: int = 200, headers: Any = None) -> Response:
    return Response(msgspec.json.encode(content), status, headers, "application/json")


def add_refusals(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def refused(request: Request, error: InputError) -> Response:
        headers = {"Retry-After": "1"} if error.code == "busy" else None
        return as_json(Refusal(str(error), error.code), STATUS.get(error.code, 422), headers)

    @app.exception_handler(HTTPException)
    async def no_such_route(request: Request, error: HTTPException) -> Response:
        code = "not_found" if error.status_code == 404 else "not_allowed"
        return as_json(Refusal(error.detail, code), error.status_code, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def client_left(request: Request, error: ClientDisconnect) -> Response:
        return as_json(Refusal("The body was cut short.", "incomplete_body"), 400)
