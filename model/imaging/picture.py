"""A picture or a document, whatever its form: its pages, its ink, and a preview of it."""

import io
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from PIL import Image

from inkdigit.common.errors import InputError, attempt, require
from inkdigit.imaging.decoding.arrays import array_document
from inkdigit.imaging.decoding.frame import Document, StretchedFrame
from inkdigit.imaging.decoding.images import file_document, image_document
from inkdigit.imaging.decoding.limits import MAX_PIXELS as MAX_PIXELS
from inkdigit.imaging.decoding.limits import enough_memory
from inkdigit.imaging.page import Page, digit_ink, page_of
from inkdigit.ink.ink import Bitmap
lazy from inkdigit.imaging.decoding.pdf import pdf_document  # slow to load, and most programs see no PDF

SUFFIXES = {
    *(".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp"),
    *(".tif", ".tiff", ".heic", ".heif", ".avif", ".pdf"),
}
PREVIEW_SIDE = 3000  # pixels; enough to enlarge one cell from


class Preview(NamedTuple):
    """`width` and `height` are the page's own, in the coordinates of its boxes, and not the JPEG's."""

    jpeg: bytes
    width: float
    height: float


class Picture:
    """Of a file only the header is read at first, so that its cost is known before it is paid."""

    @enough_memory()
    def __init__(self, content: Any) -> None:
        """From a file's bytes, a Pillow image, an array of pixels, or a document."""
        self.document = document_of(content)
        self.page_count = len(self.document.pixel_counts)
        self.pixel_count = sum(self.document.pixel_counts)

    def primary(self) -> Picture:
        """Of a file that names one of its pictures as the primary one, that alone. Otherwise all of it."""
        if not self.document.has_primary:
            return self
        (count, *_), frames, _ = self.document
        return Picture(Document([count], lambda start: itertools.islice(frames(start), 1 - start)))

    @enough_memory()
    def ink(self) -> Bitmap | None:
        """The ink of a single digit. None means blank."""
        several = f"This document has {self.page_count} pages, not one digit; /read and read() take them all."
        require(self.primary().page_count == 1, several, "several_pages")
        return digit_ink(self.document.frame(0))

    def pages(self) -> Iterator[Page]:
        with enough_memory():
            yield from map(page_of, self.document.frames(0), itertools.count(1))

    def pages_or_errors(self) -> Iterator[Page | InputError]:
        """A page that cannot be decoded has its error in its place, and the pages after it still come."""
        frames = self.document.frames(0)

        @enough_memory()
        def next_page(number: int) -> Page:
            return page_of(next(frames), number)

        for number in range(1, self.page_count + 1):
            page = attempt(next_page, number)
            if isinstance(page, InputError):
                frames = self.document.frames(number)  # an error ends a generator
            yield page
            del page  # before the next one is decoded

    @enough_memory()
    def page(self, number: int) -> Page:
        return page_of(self.document.frame(number - 1), number)

    @enough_memory()
    def preview(self, number: int = 1, side: int = PREVIEW_SIDE) -> Preview:
        """A page in colour, upright, and with no side longer than `side` pixels."""
        missing = f"There is no page {number}; the pages are 1 to {self.page_count}."
        require(1 <= number <= self.page_count, missing, "no_such_page")
        frame = self.document.frame(number - 1)
        image = Image.fromarray(frame.pixels(side / max(frame.size)))
        image.thumbnail((side, side))
        jpeg = io.BytesIO()
        opaque(image).save(jpeg, "JPEG", quality=90)
        extent = frame.stored.extent if isinstance(frame, StretchedFrame) else frame.extent
        return Preview(jpeg.getvalue(), *extent)


def document_of(content: Any) -> Document:
    if isinstance(content, Document):
        return content
    if not isinstance(content, bytes):
        return image_document(content) if isinstance(content, Image.Image) else array_document(content)
    if not is_pdf(content):
        return file_document(content)
    return pdf_document(content)


def is_pdf(data: bytes) -> bool:
    """Mail and web servers sometimes leave white space or a byte order mark before the header."""
    return data[:1024].lstrip(b"\xef\xbb\xbf\0 \t\r\n").startswith(b"%PDF-")


def opaque(image: Image.Image) -> Image.Image:
    """On white, or on black where all that shows is too light for white."""
    if image.mode != "RGBA":
        return image
    on_white, on_black = (
        Image.alpha_composite(Image.new("RGBA", image.size, paper), image) for paper in ("white", "black")
    )
    shows_on_white = any(on_white.convert("L").histogram()[:200]) or not image.getbbox()
    return (on_white if shows_on_white else on_black).convert("RGB")
