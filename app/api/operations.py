"""A route with the types of its query, body and reply, which both parse requests and describe the API."""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Any, get_args

import msgspec
from fastapi import Request, Response
from starlette.routing import Route

from inkdigit.app.api.bodies import MULTIPART, option_fields
from inkdigit.common.errors import InputError

type Content = Mapping[str, Any]
"""The type of the content for each media type."""

fields = cache(msgspec.structs.fields)


class Operation(Route):
    """A plain route: FastAPI's own take one form of body only, and search for dependencies on each request.

    The handler's name is the operation's id, and its docstring the description. `query` holds the defaults.
    """

    def __init__[Query: msgspec.Struct](
        self,
        method_and_path: str,
        handler: Callable[[Request, Query], Awaitable[Response]],
        query: Query,
        body: Content,
        reply: Content,
        reply_headers: Mapping[str, Any] | None = None,
    ) -> None:
        names = query.__struct_fields__

        async def endpoint(request: Request) -> Response:
            texts = await option_fields(request, names) if names and MULTIPART in body else {}
            if request.scope["query_string"]:
                texts |= request.query_params
            return await handler(request, given(texts, query) if texts else query)

        self.method, path = method_and_path.split()
        super().__init__(path, endpoint, methods=[self.method], name=handler.__name__)
        self.handler, self.query, self.body = handler, query, body
        self.reply, self.reply_headers = reply, reply_headers or {}


def given[Query: msgspec.Struct](texts: Mapping[str, str], defaults: Query) -> Query:
    """The defaults, with those options replaced that the request has."""
    options = {}
    for field in fields(type(defaults)):
        if (text := texts.get(field.name)) is not None:
            try:
                options[field.name] = msgspec.convert(text, field.type, strict=False)
            except msgspec.ValidationError:
                purpose = get_args(field.type)[1].description
                raise InputError(f"{field.name} is not valid. {purpose}", "invalid_option") from None
    return msgspec.structs.replace(defaults, **options)
