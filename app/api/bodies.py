"""From a request's body to what it holds: a drawing, a picture or a document."""

import asyncio
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from fastapi import Request
from python_multipart import FormParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, parse_options_header

from inkdigit import Block
from inkdigit.app.api.messages import MAX_ITEMS, Sheet
from inkdigit.app.api.pdf_pictures import picture_of
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.inputs import JsonInput, Source, decode, source_in
from inkdigit.imaging.picture import Picture, is_pdf

MULTIPART = "multipart/form-data"
MAX_BODY = 25_000_000
MAX_PARTS = 20
MAX_CELLS = 100_000
VALUES_A_CELL = 10  # its text, its confidence, its box, its doubt and its guesses
UPLOAD_SECONDS = 60
MAX_ARRIVING = 4 * MAX_BODY
SMALL_BODY = 250_000  # bytes; several lines of pen strokes fit
SMALL_PICTURE = 200_000  # pixels; a canvas is below this and a photo above

# A list would be built whole before its length could be checked; this stops one item past the limit.
Items: Any = msgspec.defstruct(
    "Items", [(f"item{index}", msgspec.Raw, msgspec.Raw()) for index in range(MAX_ITEMS + 1)], array_like=True
)
Batch: Any = msgspec.defstruct("Batch", [("items", Items)])

arriving = 0  # bytes of unfinished uploads in this worker


async def read_body(request: Request, limit: int = MAX_BODY) -> bytes:
    global arriving
    if "whole_body" in request.scope:  # its options were looked for
        return bytes(request.scope.pop("whole_body"))
    too_large = f"A body may have at most {limit:,} bytes."
    require(int(request.headers.get("content-length", 0)) <= limit, too_large, "body_too_large")
    chunks, size = [], 0
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                chunks.append(chunk)
                size += len(chunk)
                arriving += len(chunk)
                require(size <= limit, too_large, "body_too_large")
                require(size <= SMALL_BODY or arriving <= MAX_ARRIVING, "Too many uploads at once.", "busy")
    except TimeoutError:
        raise InputError(
            f"The body did not arrive within {UPLOAD_SECONDS} seconds.", "incomplete_body"
        ) from None
    finally:
        arriving -= size
    return b"".join(chunks)


async def option_fields(request: Request, names: Sequence[str]) -> dict[str, str]:
    """The options among the fields of a multipart body. An empty one, as a browser's form sends, is none."""
    content_type = request.headers.get("content-type", "")
    if not content_type.lower().startswith(MULTIPART):
        return {}
    body = request.scope["whole_body"] = await read_body(request)
    if not re.search(rf'name="?(?:{"|".join(names)})\b'.encode(), body):  # which spares most a second parsing
        return {}
    uploads, texts = await asyncio.to_thread(parts_of, content_type, body)
    texts |= {each.field: each.content for each in uploads}  # some clients send every field as a file
    return {name: texts[name].decode(errors="replace") for name in names if texts.get(name)}


async def read_input(request: Request) -> tuple[Callable[[], Source], bool]:
    """A function that opens the input, and whether the input is small, like a drawing."""
    content_type, body = request.headers.get("content-type", ""), await read_body(request)
    if len(body) <= SMALL_BODY:
        with suppress(SlowToOpenError):
            source = source_of(content_type, body, unless_pdf)
            return lambda: source, pixel_count(source) <= SMALL_PICTURE and page_count(source) == 1
    return lambda: source_of(content_type, body, picture_of), False


class SlowToOpenError(Exception):
    """Even opening a PDF may have to wait, for another one's page to be drawn."""


def unless_pdf(content: bytes) -> Picture:
    if is_pdf(content):
        raise SlowToOpenError
    return Picture(content)


def page_count(source: Source) -> int:
    return source.page_count if isinstance(source, Picture) else 1


def pixel_count(source: Source) -> int:
    return source.pixel_count if isinstance(source, Picture) else 0


def source_of(content_type: str, body: bytes, picture: Callable[[bytes], Picture]) -> Source:
    kind = content_type.partition(";")[0].strip().lower()
    require(body, "The body is empty: send strokes, pixels or a picture.", "no_input")
    if kind == "application/json":
        return json_source(body.removeprefix(BOM_UTF8), picture)
    if kind == MULTIPART:
        return picture(uploaded_file(content_type, body))
    is_file = kind.startswith("image/") or kind in ("application/pdf", "application/octet-stream")
    supported = "application/json, multipart/form-data, image/*, application/pdf or application/octet-stream"
    require(is_file, f"Content-Type must be {supported}.", "unsupported_type")
    return picture(body)


def json_source(text: bytes | msgspec.Raw, picture: Callable[[bytes], Picture] = picture_of) -> Source:
    return source_in(decode(text, JsonInput, "Send a JSON object with strokes, image or pixels"), picture)


def batch_items(body: bytes) -> list[msgspec.Raw]:
    batch = decode(body.removeprefix(BOM_UTF8), Batch, "Send a JSON object with a list of items")
    items = [item for item in msgspec.structs.astuple(batch.items) if len(item)]
    require(len(items) <= MAX_ITEMS, f"A batch may have at most {MAX_ITEMS:,} items.", "too_many_items")
    return items


def sheet_blocks(body: bytes) -> list[Block]:
    # Counted before anything is built: each cell and each row opens one list, and so do guesses.
    lists = body.count(b"[") - body.count(b'"guesses"')
    fits = lists <= MAX_CELLS + 1 and body.count(b",") <= VALUES_A_CELL * MAX_CELLS
    require(fits, f"A sheet may have at most {MAX_CELLS:,} cells and rows in all.", "too_many_cells")
    return decode(
        body.removeprefix(BOM_UTF8), Sheet, "Send a JSON object with the blocks of a reading"
    ).blocks


class Upload(NamedTuple):
    field: str
    name: str
    content: bytes


def uploaded_file(content_type: str, body: bytes) -> bytes:
    pictures = [each.content for each in uploads_in(content_type, body) if each.field == "file"]
    require(pictures, "The form has no picture in a field called file.", "no_input")
    require(len(pictures) == 1, "The form has several pictures; send one.", "several_inputs")
    return pictures[0]


def uploads_in(content_type: str, body: bytes) -> list[Upload]:
    return parts_of(content_type, body)[0]


def parts_of(content_type: str, body: bytes) -> tuple[list[Upload], dict[str, bytes]]:
    """Its files, and its other fields."""
    files: list[File] = []
    fields: list[Field] = []
    boundary = parse_options_header(content_type)[1].get(b"boundary")
    require(boundary, "The multipart Content-Type names no boundary.", "invalid_form")
    require(
        body.count(b"--" + (boundary or b"")) <= MAX_PARTS + 1, "The form has too many parts.", "invalid_form"
    )
    try:
        config: Any = {"MAX_MEMORY_FILE_SIZE": MAX_BODY}  # pictures never reach the disk
        parser = FormParser(MULTIPART, fields.append, files.append, boundary=boundary, config=config)
        parser.write(body)
        parser.finalize()
    except FormParserError, ValueError:
        raise InputError("The multipart body is malformed.", "invalid_form") from None
    texts = {(each.field_name or b"").decode(errors="replace"): each.value or b"" for each in fields}
    return [upload_of(file) for file in files], texts


def upload_of(file: File) -> Upload:
    field, name = ((each or b"").decode(errors="replace") for each in (file.field_name, file.file_name))
    file.file_object.seek(0)
    return Upload(field, name, file.file_object.read())
