"""The form file: a picture of one page, the fields on it, and the checks between them."""

import binascii
import os
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import msgspec
import numpy as np
import pybase64

from inkdigit.common.errors import InputError, require
from inkdigit.forms.checks import Check
from inkdigit.forms.field import Field
from inkdigit.forms.registration import Template, template_of
from inkdigit.forms.results import OWN_COLUMNS
from inkdigit.forms.values import allowed_values
from inkdigit.imaging.picture import Picture
from inkdigit.imaging.sources import content_of

MAX_FIELDS, MAX_CHECKS = 2000, 200
MAX_TERMS = 10_000  # names and numbers in all checks together
MAX_CHECK_LENGTH = 50_000  # characters
MAX_COVER = 4  # times the picture's area, for all fields together; it bounds the work on a page
BAD_FORM = "bad_form_file"

type FormSource = str | os.PathLike[str] | Mapping[str, Any]


class FormFile(msgspec.Struct, forbid_unknown_fields=True):
    """The fields stay unparsed until they are counted, and are then parsed one by one, to name a bad one."""

    fields: list[msgspec.Raw]
    picture: str = ""
    checks: list[str] = []


@dataclass(frozen=True)
class Form:
    template: Template
    fields: list[Field]
    checks: list[Check]
    picture_path: Path | None = None


def load_form(source: FormSource) -> Form:
    """From a form file, or from what it holds; a picture's path then starts from the working folder."""
    if isinstance(source, Mapping):
        return form_from(msgspec.json.encode(source, enc_hook=os.fspath), Path())
    require(Path(source).is_file(), f"There is no form file {source}.", BAD_FORM)
    return form_from(content_of(source), Path(source).parent)


def form_from(content: bytes, folder: Path | None, opened: Callable[[bytes], Picture] = Picture) -> Form:
    """Without a `folder`, no path is opened."""
    file = form_file(content)
    fields, checks = fields_and_checks(file)
    require(file.picture, 'The form has no "picture" of one of its pages.', BAD_FORM)
    path = None
    if file.picture[:5].lower() != "data:":
        if folder is None:
            raise InputError("Over HTTP, the form's picture must be a data: URL, and not a path.", BAD_FORM)
        path = folder / file.picture
        require(path.is_file(), f"The form's picture {path} is missing.", BAD_FORM)
    try:
        template = template_of(content_of(path) if path else from_data_url(file.picture), opened)
    except InputError as error:
        if error.code in ("busy", "out_of_memory"):  # which is not the form's fault
            raise
        raise InputError(f"The form's picture cannot be used. {error}", BAD_FORM) from None
    check_places(fields, *np.divide(template.extent, template.stretch))
    fields = [
        msgspec.structs.replace(each, corners=np.multiply(each.corners, template.stretch).tolist())
        for each in fields
    ]
    return Form(template, fields, checks, path)


def from_data_url(url: str) -> bytes:
    try:
        return pybase64.b64decode("".join(url.partition(",")[2].split()), validate=True)
    except binascii.Error, ValueError:
        raise InputError("Its data: URL is not valid base64.") from None


def form_file(content: bytes) -> FormFile:
    try:
        return msgspec.json.decode(content.removeprefix(BOM_UTF8), type=FormFile)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"The form is not a form file's JSON: {plain(error)}.", BAD_FORM) from None


def plain(error: Exception) -> str:
    """Without msgspec's backticks, which in our messages mark a setting."""
    return str(error).replace("`$.", "`").replace("`", '"')


def fields_and_checks(file: FormFile) -> tuple[list[Field], list[Check]]:
    require(0 < len(file.fields) <= MAX_FIELDS, f"A form must have 1 to {MAX_FIELDS:,} fields.", BAD_FORM)
    require(len(file.checks) <= MAX_CHECKS, f"A form may have at most {MAX_CHECKS} checks.", BAD_FORM)
    fields = [field_from(each, number) for number, each in enumerate(file.fields, 1)]
    ((name, count),) = Counter(field.name for field in fields).most_common(1)
    require(count == 1, f'The name "{name}" is used for {count} fields; give each its own.', BAD_FORM)
    by_name, checks = {field.name: field for field in fields}, []
    for text in file.checks:
        checks.append(check_from(text, by_name))
        too_many = f"A form's checks may have at most {MAX_TERMS:,} names and numbers in all."
        require(sum(check.term_count for check in checks) <= MAX_TERMS, too_many, BAD_FORM)
    return fields, checks


class Named(msgspec.Struct):
    name: str


def field_from(content: msgspec.Raw, number: int) -> Field:
    label = str(number)
    try:
        label = f'"{msgspec.json.decode(content, type=Named).name[:200]}"'
        field = msgspec.json.decode(content, type=Field)
        require(field.name.strip(), "its name is empty")
        require(field.name not in OWN_COLUMNS, "the results have a column of that name already")
        require(field.min is None or field.max is None or field.min <= field.max, "its min is above its max")
        allowed_values(field)
    except (msgspec.DecodeError, UnicodeDecodeError, InputError) as error:
        raise InputError(f"The field {label} is wrong: {plain(error)}.", BAD_FORM) from None
    return field


def check_from(text: str, fields: Mapping[str, Field]) -> Check:
    try:
        require(len(text) <= MAX_CHECK_LENGTH, f"it has more than {MAX_CHECK_LENGTH:,} characters")
        check = Check(text)
        require(check.names, "it names no field")
        for name in check.names:
            require(name in fields, f'there is no field "{name}"')
            require(fields[name].is_number, f'the field "{name}" is no integer or decimal')
    except InputError as error:
        raise InputError(f"The check '{text[:200]}' is wrong: {error}.", BAD_FORM) from None
    return check


def check_places(fields: list[Field], width: float, height: float) -> None:
    for field in fields:
        wrong = f'The field "{field.name}" is wrong: its corners'
        inside = all(-1 <= x <= width + 1 and -1 <= y <= height + 1 for x, y in field.corners)
        require(inside, f"{wrong} lie outside the picture, which is {width:g} × {height:g}.", BAD_FORM)
        clockwise = cv2.isContourConvex(field.outline) and cv2.contourArea(field.outline, oriented=True) > 0
        require(clockwise, f"{wrong} must run clockwise around it, from its top left.", BAD_FORM)
        require(min(field.size) >= 2, f"{wrong} are less than 2 pixels apart.", BAD_FORM)
    cover = sum(field.size[0] * field.size[1] for field in fields) / (width * height)
    require(cover <= MAX_COVER, f"The fields cover the picture more than {MAX_COVER} times over.", BAD_FORM)
