"""What PDFium does not tell of a page, read from the PDF's own syntax."""

import io
import re
import zlib
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium

# A picture's entries are never packed or encrypted, so they can be searched for in any file.
MASK = re.compile(rb"/S?Mask\s+\d")
USER_UNIT = re.compile(rb"/UserUnit\s+(\d+\.?\d*)")
CONTENTS = re.compile(rb"/Contents\s*\[?((?:\s*\d+ 0 R)+)")
PLACES_AN_OBJECT = re.compile(rb"/[^\s/]+\s+Do\b")
LONGEST_BLANK = 100_000  # bytes of a blank page's commands that are looked at


def has_masks(data: bytes) -> bool:
    """A picture's mask may hold the writing, at a finer scale than the picture itself."""
    return bool(MASK.search(data))


def may_have_units(data: bytes) -> bool:
    return b"/UserUnit" in data or b"/ObjStm" in data  # a stream of objects is packed


def source_of(document: Any, index: int) -> bytes:
    """One page as a PDF of its own, which PDFium writes with no object packed or encrypted."""
    file = io.BytesIO()
    with closing(pdfium.PdfDocument.new()) as copy:
        copy.import_pages(document, [index])
        copy.save(file)
    return file.getvalue()


def unit_in(source: bytes) -> float:
    """Points to one of the page's units. Pages of more than five metres need another than 1."""
    found = USER_UNIT.search(source)
    return (float(found[1]) or 1) if found else 1


def is_meant_to_be_blank(source: bytes) -> bool:
    """Of a page that shows nothing: its commands can be unpacked, and place no picture that is missing."""
    contents = CONTENTS.search(source)
    for number in re.findall(rb"(\d+) 0 R", contents[1]) if contents else []:
        stream = re.search(
            rb"\b%s 0 obj\s*<<([^>]*)>>stream\r\n(.*?)\r\nendstream" % number, source, re.DOTALL
        )
        if stream and re.search(rb"/Filter[\s\[]*/FlateDecode", stream[1]):
            try:
                commands = zlib.decompressobj().decompress(stream[2], LONGEST_BLANK)
            except zlib.error:
                return False
            if PLACES_AN_OBJECT.search(commands):
                return False
    return True
