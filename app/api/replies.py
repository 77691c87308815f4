"""The slow work behind /predict/batch, /read, /preview and /export, which runs in a queue's thread."""

from collections.abc import Callable
from typing import Any

import msgspec
from fastapi import Response

from inkdigit import Answer, InputError, Recogniser
from inkdigit.app.api import metrics
from inkdigit.app.api.bodies import batch_items, json_source, page_count, pixel_count, sheet_blocks
from inkdigit.app.api.messages import PREVIEW_HEADERS, ExportOptions, ReadOptions, Results
from inkdigit.app.api.queues import Steps
from inkdigit.app.api.refusals import Refusal, as_json
from inkdigit.common.errors import attempt, require
from inkdigit.export.readings import FORMATS, export, export_blocks
from inkdigit.export.rows import with_decimal_mark
from inkdigit.imaging.inputs import Source
from inkdigit.imaging.picture import MAX_PIXELS, Picture
from inkdigit.reading.pages import joined, without_characters

MAX_BATCH_PIXELS = 4 * MAX_PIXELS
MARKS = frozendict(point=".", comma=",", own=None)
MAX_REPLY = 100_000_000  # bytes
TOO_LONG = f"The JSON would exceed {MAX_REPLY // 10**6} MB; send fewer pages, or ask for another format."


def batch_reply(recogniser: Recogniser, body: bytes, min_confidence: float) -> Response:
    items = [attempt(json_source, item) for item in batch_items(body)]
    sources = [item for item in items if not isinstance(item, InputError)]
    too_many = f"The pictures of a batch may have at most {MAX_BATCH_PIXELS // 10**6} megapixels in all."
    require(sum(map(pixel_count, sources)) <= MAX_BATCH_PIXELS, too_many, "image_too_large")
    answers = iter(recogniser.predict_many(sources, min_confidence=min_confidence, return_errors=True))
    outcomes = [item if isinstance(item, InputError) else next(answers) for item in items]
    metrics.count(each.reason for each in outcomes if isinstance(each, Answer))
    return as_json(Results([each if isinstance(each, Answer) else Refusal.of(each) for each in outcomes]))


def read_reply(recogniser: Recogniser, opened: Callable[[], Source], options: ReadOptions) -> Steps[Response]:
    """A page at a time, so that other jobs have their turns in between."""
    source, pages, size = opened(), [], 0
    for page in recogniser.read_pages(
        source,
        symbols=options.symbols,
        min_confidence=options.min_confidence,
        inside=options.inside,
        turned=options.turned,
    ):
        metrics.count([each.reason for each in page.digits] or ["blank"])
        if options.format == "json":
            size += sum(encode_in_place(each or []) for each in (page.digits, page.lines, page.maps))
            require(size <= MAX_REPLY, TOO_LONG, "reply_too_large")
        else:
            page = without_characters(page)
        pages.append(page)
        if len(pages) < page_count(source):
            yield
    return as_file(export(joined(pages), options.format), options.format)


def preview_reply(source: Source, page: int) -> Response:
    if not isinstance(source, Picture):
        raise InputError("Strokes have no preview; send a picture or a PDF.", "needs_picture")
    jpeg, width, height = source.preview(page)
    headers = dict(zip(PREVIEW_HEADERS, map(str, (source.page_count, width, height)), strict=True))
    return Response(jpeg, 200, headers, "image/jpeg")


def export_reply(body: bytes, options: ExportOptions) -> Response:
    blocks = sheet_blocks(body)
    if options.decimal_mark != "written":
        blocks = with_decimal_mark(blocks, MARKS[options.decimal_mark])
    return as_file(export_blocks(blocks, options.format), options.format)


def as_file(content: bytes, format: str) -> Response:
    suffix, media_type = FORMATS[format]
    headers = {
        "Content-Disposition": f'attachment; filename="reading{suffix}"',
        "X-Content-Type-Options": "nosniff",
    }
    return Response(content, 200, None if format == "json" else headers, media_type)


def encode_in_place(items: list[Any]) -> int:
    """Gives their size. JSON takes less memory, and encoding all pages at once would stall drawings."""
    items[:] = [msgspec.Raw(msgspec.json.encode(item)) for item in items]
    return sum(map(len, items))
