"""Puts the service together."""

from typing import Any

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from inkdigit.app.api.metrics import Measured
from inkdigit.app.api.openapi import PATHS, SCHEMAS
from inkdigit.app.api.pages import add_pages
from inkdigit.app.api.refusals import add_refusals
from inkdigit.app.api.routes import add_api
from inkdigit.app.api.settings import Settings
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import load


class Service(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        return document | {"paths": PATHS | document["paths"], "components": {"schemas": SCHEMAS}}


def create_app(settings: Settings) -> FastAPI:
    app = Service(title="inkdigit", summary="Reads handwritten digits.", docs_url=None, redoc_url=None)
    add_api(app, DigitReader(load(settings.model_path)), settings.min_confidence)
    add_refusals(app)
    add_pages(app, settings.lab)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After"],
        )
    app.add_middleware(Measured)
    return app
