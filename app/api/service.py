"""Puts the service together."""

from typing import Any

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from inkdigit import load
from inkdigit.app.api.description import paths_and_components
from inkdigit.app.api.messages import PREVIEW_HEADERS
from inkdigit.app.api.metrics import Measured
from inkdigit.app.api.operations import Operation
from inkdigit.app.api.pages import add_pages
from inkdigit.app.api.refusals import add_refusals
from inkdigit.app.api.routes import Api
from inkdigit.app.api.settings import Settings


class Service(FastAPI):
    def openapi(self) -> dict[str, Any]:
        operations = [route for route in self.routes if isinstance(route, Operation)]
        return super().openapi() | paths_and_components(operations)


def create_app(settings: Settings) -> FastAPI:
    app = Service(
        title="inkdigit",
        summary="Reads handwritten digits, numbers and tables.",
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # or each request looks for a provider
    )
    recogniser = load(settings.model)
    app.state.model, app.state.min_confidence = recogniser.model, settings.min_confidence  # for the lab
    app.router.routes[:0] = Api(recogniser, settings.min_confidence).operations  # matched first
    add_refusals(app)
    add_pages(app, settings.lab)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After", "Content-Disposition", *PREVIEW_HEADERS],
        )
    app.add_middleware(Measured)
    return app
