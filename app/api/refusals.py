"""Every refused request gets the same kind of body: a sentence for people and a code for programs."""

from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from inkdigit.common.errors import InputError

MEANINGS = frozendict(
    {
        400: "The body cannot be parsed",
        413: "The input is past a limit",
        415: "Not a supported content type or picture format",
        422: "The input is not valid",
        503: "The server is busy or short of memory; see Retry-After",
    }
)
STATUS = frozendict(
    {  # any other code has 422
        **dict.fromkeys(["invalid_json", "invalid_form", "incomplete_body"], 400),
        **dict.fromkeys(["body_too_large", "image_too_large", "reply_too_large", "too_complex"], 413),
        **dict.fromkeys(["too_many_points", "too_many_items", "too_many_pages", "too_many_cells"], 413),
        **dict.fromkeys(["unsupported_type", "not_a_picture"], 415),
        **dict.fromkeys(["busy", "out_of_memory"], 503),
    }
)


class Refusal(msgspec.Struct):
    """`detail` names the cause in one sentence."""

    detail: str
    code: str

    @staticmethod
    def of(error: InputError) -> Refusal:
        return Refusal(str(error), error.code)


def as_json(content: Any, status: int = 200, headers: Any = None) -> Response:
    return Response(msgspec.json.encode(content), status, headers, "application/json")


def add_refusals(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def refused(request: Request, error: InputError) -> Response:
        status = STATUS.get(error.code, 422)
        return as_json(Refusal.of(error), status, {"Retry-After": "1"} if status == 503 else None)

    @app.exception_handler(MemoryError)
    async def out_of_memory(request: Request, error: MemoryError) -> Response:
        return await refused(request, InputError("The server's memory ran out.", "out_of_memory"))

    @app.exception_handler(HTTPException)
    async def no_such_route(request: Request, error: HTTPException) -> Response:
        code = "not_found" if error.status_code == 404 else "not_allowed"
        return as_json(Refusal(error.detail, code), error.status_code, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def client_left(request: Request, error: ClientDisconnect) -> Response:
        return as_json(Refusal("The body was cut short.", "incomplete_body"), 400)
