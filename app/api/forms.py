"""The slow work behind /read/form, which runs in a queue's thread."""

from functools import partial

import msgspec
from fastapi import Response

from inkdigit import Recogniser
from inkdigit.app.api.bodies import uploads_in
from inkdigit.app.api.messages import Records
from inkdigit.app.api.pdf_pictures import picture_of
from inkdigit.app.api.queues import Steps
from inkdigit.app.api.replies import MAX_REPLY, TOO_LONG, as_file
from inkdigit.common.errors import require
from inkdigit.forms.form import form_from
from inkdigit.reading.records import records_in


def pile_reply(recogniser: Recogniser, content_type: str, body: bytes, format: str) -> Steps[Response]:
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
        for record in records_in(recogniser.lines, form, file.name, partial(picture_of, file.content)):
            records.append(record)
            size += len(msgspec.json.encode(record))
            require(size <= MAX_REPLY, TOO_LONG, "reply_too_large")
            yield
    return as_file(msgspec.json.encode(Records(records)), format)
