"""The drawing page, the training page and their static files."""

import mimetypes
from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from inkdigit.app.lab.routes import CHOICES, lab_routes

# Browsers ask before reusing a file, so that an upgrade never mixes old and new modules.
FILE_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
PAGE_HEADERS = FILE_HEADERS | {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}


def add_pages(app: FastAPI, lab: bool) -> None:
    folder = Path(str(files("inkdigit")))
    static = StaticFiles(directory=folder / "static")
    templates = Environment(
        loader=FileSystemLoader(folder / "templates"), autoescape=True, undefined=StrictUndefined
    )
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it text/plain, which browsers refuse
    router = APIRouter(include_in_schema=False)

    def page(name: str, status: int = 200, **values: object) -> Response:
        return HTMLResponse(templates.get_template(name).render(lab=lab, **values), status, PAGE_HEADERS)

    @router.api_route("/", methods=["GET", "HEAD"])
    def drawing_page() -> Response:
        return page("draw.html")

    # A route, because a mount loses its files when a proxy strips the root path.
    @router.api_route("/static/{path:path}", methods=["GET", "HEAD"])
    async def static_file(request: Request) -> Response:
        response = await static.get_response(request.path_params["path"], request.scope)
        response.headers.update(FILE_HEADERS)
        return response

    @router.api_route("/lab", methods=["GET", "HEAD"])
    def training_page() -> Response:
        return page("lab.html", 200, **CHOICES) if lab else page("lab_off.html", 404)

    if lab:
        router.include_router(lab_routes())
    app.include_router(router)
