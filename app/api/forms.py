"""The slow work behind /read/form and /export/form, which runs in a queue's thread."""

import io
from codecs import BOM_UTF8
from functools import partial

import msgspec
from fastapi import Response

from inkdigit import Recogniser
from inkdigit.app.api.bodies import MAX_CELLS, uploads_in
from inkdigit.app.api.messages import EditedPile, PileOptions
from inkdigit.app.api.pdf_pictures import picture_of
from inkdigit.app.api.queues import Steps
from inkdigit.app.api.replies import MARKS, MAX_REPLY, TOO_LONG, as_file
from inkdigit.common.errors import require
from inkdigit.export.piles import PileSheet
from inkdigit.forms.form import MAX_FIELDS, form_from
from inkdigit.forms.results import OWN_COLUMNS, Record
from inkdigit.imaging.inputs import decode
from inkdigit.reading.records import records_in

MAX_RECORDS = 20_000
TOO_MANY_CELLS = f"A pile may have at most {MAX_RECORDS:,} records, and {MAX_CELLS:,} fields in all of them."


def pile_reply(
    recogniser: Recogniser, content_type: str, body: bytes, options: PileOptions
) -> Steps[Response]:
    """A page at a time, so that other jobs have their turns in between."""
    is_multipart = content_type.lower().startswith("multipart/form-data")
    require(is_multipart, "Content-Type must be multipart/form-data.", "unsupported_type")
    uploads = uploads_in(content_type, body)
    forms, files = ([each for each in uploads if each.field == name] for name in ("form", "file"))
    require(len(forms) == 1, "Send one form file, in a field called form.", "no_input")
    require(files, "Send a picture or a PDF, in a field called file.", "no_input")
    form = form_from(forms[0].content, None, picture_of)
    records, size = [], 0
    for file in files:
        for record in records_in(recogniser.pages, form, file.name, partial(picture_of, file.content)):
            records.append(record)
            size += len(msgspec.json.encode(record))
            require(size <= MAX_REPLY, TOO_LONG, "reply_too_large")
            yield
    return pile_file([field.name for field in form.fields], records, options)


def edited_pile_reply(body: bytes, options: PileOptions) -> Response:
    # Counted before anything is built: a field opens one object, and a record two.
    require(body.count(b"{") <= 3 * MAX_CELLS, TOO_MANY_CELLS, "too_many_cells")
    pile = decode(body.removeprefix(BOM_UTF8), EditedPile, "Send a JSON object with fields and records")
    require(len(pile.fields) <= MAX_FIELDS, f"A form has at most {MAX_FIELDS:,} fields.", "too_many_cells")
    require(len(pile.records) * len(pile.fields) <= MAX_CELLS, TOO_MANY_CELLS, "too_many_cells")
    require(len(pile.records) <= MAX_RECORDS, TOO_MANY_CELLS, "too_many_cells")
    taken = f"No field may be called {', '.join(OWN_COLUMNS)}."
    require(set(pile.fields).isdisjoint(OWN_COLUMNS), taken, "invalid_body")
    return pile_file(pile.fields, pile.records, options)


def pile_file(names: list[str], records: list[Record], options: PileOptions) -> Response:
    sheet = PileSheet(names, MARKS[options.decimal_mark] or ".", in_memory=True)
    sheet.write(file := io.BytesIO(), records, options.format)
    return as_file(file.getvalue(), options.format)
