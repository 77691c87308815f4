"""The OpenAPI document, generated from the operations' types."""

import inspect
from collections.abc import Sequence
from typing import Any

import msgspec

from inkdigit.app.api.examples import examples
from inkdigit.app.api.messages import REFERENCE
from inkdigit.app.api.operations import Content, Operation, fields
from inkdigit.app.api.refusals import MEANINGS, Refusal


class Schemas:
    """Makes JSON schemas, and collects the named ones that they refer to."""

    def __init__(self) -> None:
        self.named: dict[str, Any] = {}

    def of(self, kind: Any) -> dict[str, Any]:
        (schema,), named = msgspec.json.schema_components([kind], ref_template=REFERENCE)
        self.named |= named
        return schema

    def of_content(self, content: Content) -> dict[str, Any]:
        return {media_type: {"schema": self.of(kind)} for media_type, kind in content.items()}


def paths_and_components(operations: Sequence[Operation]) -> dict[str, Any]:
    schemas = Schemas()
    paths = {each.path: {each.method.lower(): described(each, schemas)} for each in operations}
    return {"paths": paths, "components": {"schemas": schemas.named}}


def described(operation: Operation, schemas: Schemas) -> dict[str, Any]:
    summary, _, details = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    headers = {name: {"schema": schemas.of(kind)} for name, kind in operation.reply_headers.items()}
    reply = {"description": "Done", "headers": headers, "content": schemas.of_content(operation.reply)}
    description: dict[str, Any] = {
        "operationId": operation.name,
        "summary": summary,
        "description": details,
        "parameters": parameters(operation.query, schemas),
        "responses": {"200": reply},
    }
    if operation.body:
        content = schemas.of_content(operation.body)
        for media_type, kind in operation.body.items():
            content[media_type]["examples"] = examples(media_type, kind)
        description["requestBody"] = {"required": True, "content": content}
        refusal = schemas.of_content({"application/json": Refusal})
        for status, meaning in MEANINGS.items():
            description["responses"][str(status)] = {"description": meaning, "content": refusal}
    return description


def parameters(query: msgspec.Struct, schemas: Schemas) -> list[dict[str, Any]]:
    found = []
    for field in fields(type(query)):
        schema, default = schemas.of(field.type), getattr(query, field.name)
        # A query cannot say null: an option that may be None is left out.
        schema |= schema.pop("anyOf")[0] if default is None else {"default": default}
        found.append(
            {"name": field.name, "in": "query", "description": schema.pop("description"), "schema": schema}
        )
    return found
