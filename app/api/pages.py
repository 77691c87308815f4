"""The pages and their static files."""

import mimetypes

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.staticfiles import StaticFiles

from inkdigit.app.api.refusals import Refusal, as_json
from inkdigit.app.api.templates import FILE_HEADERS, TOP, page
from inkdigit.app.api.visitors import may_use_lab
from inkdigit.app.lab.routes import lab_routes

READING = ["GET", "HEAD"]


class LabClosedError(Exception):
    """This visitor may not use the teaching pages."""


async def require_lab(request: Request) -> None:
    if not may_use_lab(request):
        raise LabClosedError


async def lab_closed(request: Request, error: Exception) -> Response:
    if request.method in READING:
        return page(request, "lab_off.html", 404)
    return as_json(Refusal("The teaching pages are off for this visitor.", "not_found"), 404)


def add_pages(app: FastAPI, lab: bool | None) -> None:
    app.state.lab = lab
    # Swagger UI's files come from a package, so that /docs needs no other host.
    # In a checkout, each of ours is installed as a link.
    static = StaticFiles(
        directory=TOP / "static", packages=[("fastapi_offline", "static")], follow_symlink=True
    )
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it text/plain, which browsers refuse
    router = APIRouter(include_in_schema=False)

    @router.api_route("/", methods=READING)
    def drawing_page(request: Request) -> Response:
        return page(request, "draw.html")

    @router.api_route("/docs", methods=READING)
    def api_page() -> Response:
        return get_swagger_ui_html(  # relative URLs work under any sub-path
            title="API · inkdigit",
            openapi_url="openapi.json",
            swagger_js_url="static/swagger-ui-bundle.js",
            swagger_css_url="static/swagger-ui.css",
            swagger_favicon_url="static/icon.svg",
        )

    # A route, because a mount loses its files when a proxy strips the root path.
    @router.api_route("/static/{path:path}", methods=READING)
    async def static_file(request: Request) -> Response:
        response = await static.get_response(request.path_params["path"], request.scope)
        response.headers.update(FILE_HEADERS)
        return response

    router.include_router(lab_routes(), dependencies=[Depends(require_lab)])
    app.add_exception_handler(LabClosedError, lab_closed)
    app.include_router(router)
