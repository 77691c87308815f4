"""From whatever a Python program hands over to a drawing or a picture."""

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import msgspec
import numpy as np
from PIL import Image

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.inputs import JsonInput, Source, source_in
from inkdigit.imaging.picture import Picture
from inkdigit.ink.ink import Drawing

MAX_FILE = 600_000_000  # bytes; the largest picture fits, as uncompressed 16-bit colour
type Strokes = Iterable[Any]
"""Each stroke is a list or an array of points: [x, y], [x, y, t] or {"x": x, "y": y}."""
type File = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]
type AnySource = File | Image.Image | Floats | Sequence[Any] | Mapping[str, Any] | Source
"""A mapping has the form of a JSON body, such as {"strokes": ...}."""


def source_from(source: Any, strokes: Strokes | None = None) -> Source:
    if strokes is not None:
        require(source is None, "Give either a source or `strokes`, not both.", "several_inputs")
        source = {"strokes": strokes}
    require(source is not None, "Give a picture, an array of pixels or `strokes`, not None.", "no_input")
    if isinstance(source, Drawing | Picture):
        return source
    if isinstance(source, Mapping):
        names = [name for name in JsonInput.__struct_fields__ if name in source]
        return source_in(JsonInput(**{name: as_json(name, source[name]) for name in names}))
    return Picture(content_of(source) if is_one_file(source) else source)


def is_one_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike | bytes | bytearray | memoryview) or hasattr(source, "read")


def content_of(file: File) -> bytes:
    if isinstance(file, bytes | bytearray | memoryview):
        return bytes(file)
    require(not isinstance(file, io.TextIOBase), 'Open the file in binary mode, "rb".', "unreadable_file")
    too_large = f"A file may have at most {MAX_FILE // 10**6} MB."
    try:
        if isinstance(file, str | os.PathLike):
            require(Path(file).stat().st_size <= MAX_FILE, too_large, "image_too_large")
            return Path(file).read_bytes()
        content = file.read()
    except InputError:
        raise
    except (OSError, ValueError) as error:  # a closed file gives a ValueError
        raise InputError(f"The file cannot be read: {error}.", "unreadable_file") from None
    require(content, "The file is empty, or was already read to its end.", "not_a_picture")
    require(len(content) <= MAX_FILE, too_large, "image_too_large")
    return content


def as_json(name: str, value: Any) -> msgspec.Raw:
    """Going through JSON gives Python callers the service's own checks and messages."""
    try:
        return msgspec.Raw(msgspec.json.encode(value, enc_hook=as_list))
    except TypeError, ValueError:
        raise InputError(f"`{name}` holds something other than numbers.", f"invalid_{name}") from None


def as_list(value: Any) -> Any:
    return np.asarray(value).tolist() if hasattr(value, "__array__") else list(value)
