"""From the pages of a file to their records: registration → n-best lists → values and checks."""

from collections.abc import Callable, Iterator

import cv2
import pybase64

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import InputError
from inkdigit.forms.crops import box_of, crop_of
from inkdigit.forms.decisions import decide
from inkdigit.forms.form import Form
from inkdigit.forms.registration import register
from inkdigit.forms.results import FieldReading, Record
from inkdigit.forms.sketch import is_blank
from inkdigit.forms.visibility import hidden_fields
from inkdigit.imaging.page import Page
from inkdigit.imaging.picture import Picture
from inkdigit.reading.fields import n_best_lists
from inkdigit.reading.pages import PageReader


def records_in(
    reader: PageReader, form: Form, name: str, opened: Callable[[], Picture], pages: slice = slice(None)
) -> Iterator[Record]:
    """A record for each page. A file or a page that cannot be read gives one too, and stops nothing."""
    try:
        picture = opened()
    except InputError as error:
        yield Record(name, (pages.start or 0) + 1, matched=False, reason=error.code)
        return
    for number in range(1, picture.page_count + 1)[pages]:
        try:
            record = record_of(reader, form, name, picture.page(number))
        except Exception as error:  # even a fault of ours must not lose the other pages
            reason = error.code if isinstance(error, InputError) else "internal_error"
            record = Record(name, number, matched=False, reason=reason)
        yield record


def record_of(reader: PageReader, form: Form, name: str, page: Page) -> Record:
    registration = register(form.template, page, form.fields)
    if registration is None:
        return Record(name, page.number, matched=False, reason="blank" if is_blank(page) else "other_form")
    hidden = hidden_fields(form.fields, registration)
    written = [field for field in form.fields if field.kind != "picture"]
    n_best = n_best_lists(reader, page, registration, written)
    decided, failed_checks = decide(written, form.checks, n_best, hidden)
    readings = {}
    for field in form.fields:
        if field.kind == "picture":
            image = data_url(crop_of(field, registration, page))
            unseen = field.name in hidden
            decided[field.name] = FieldReading(confidence=float(not unseen), doubtful=unseen, image=image)
        readings[field.name] = decided[field.name]
        readings[field.name].box = box_of(field, registration, page)
    return Record(name, page.number, True, None, failed_checks, readings, registration.turned)


def data_url(crop: Raster) -> str:
    jpeg = cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    return "data:image/jpeg;base64," + pybase64.b64encode_as_string(jpeg.tobytes())
