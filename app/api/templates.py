"""From a template to a page."""

from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from inkdigit.app.api.visitors import may_use_lab

TOP = Path(__file__).parents[2]  # of a checkout and of an installed package alike
# Browsers ask before reusing a file, so that an upgrade never mixes old and new modules.
FILE_HEADERS = frozendict({"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"})
PAGE_HEADERS = FILE_HEADERS | {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}
TEMPLATES = Environment(
    loader=FileSystemLoader(TOP / "templates"), autoescape=True, undefined=StrictUndefined
)


def page(request: Request, name: str, status: int = 200, **values: object) -> Response:
    """Every template gets `lab`, which says whether to link to the teaching pages."""
    html = TEMPLATES.get_template(name).render(lab=may_use_lab(request), **values)
    return HTMLResponse(html, status, PAGE_HEADERS)
