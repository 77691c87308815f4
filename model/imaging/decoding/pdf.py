"""PDF documents, drawn by PDFium. Their coordinates are points, 72 to the inch."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import InputError
from inkdigit.imaging.decoding.frame import Document, Frame
from inkdigit.imaging.decoding.limits import check_page_count, check_size

FULL_SIDE = 3600  # pixels along a square of a page's area; A4 then has 370 to the inch
LONGEST_SIDE = 30_000  # pixels
USUAL_PIXELS = 2_000_000  # what drawing a page at working size costs, about
LOCK = threading.Lock()  # PDFium must not run in two threads, even on different documents


def is_pdf(data: bytes) -> bool:
    """Mail and web servers sometimes leave white space or a byte order mark before the header."""
    return data[:1024].lstrip(b"\xef\xbb\xbf\0 \t\r\n").startswith(b"%PDF-")


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    """Opened anew for each page, so that PDFium's caches do not grow, and closed while the lock is held."""
    import pypdfium2 as pdfium  # slow to load, and most programs never see a PDF

    with LOCK:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                locked = "The PDF is encrypted; save a copy without its password."
                raise InputError(locked, "encrypted_document") from None
            raise InputError("The PDF is damaged, cut short or empty.", "damaged_picture") from None


def pdf_document(data: bytes) -> Document:
    with opened(data) as document:
        check_page_count(count := len(document))
    return Document([USUAL_PIXELS] * count, lambda index: PdfFrame(data, index))


class PdfFrame(Frame):
    def __init__(self, data: bytes, index: int) -> None:
        self.data, self.index = data, index
        with opened(data) as document:
            self.points: tuple[float, float] = document.get_page_size(index)
        width, height = self.points
        self.zoom = min(FULL_SIDE / math.sqrt(width * height), LONGEST_SIDE / max(width, height))
        self.size = math.ceil(width * self.zoom), math.ceil(height * self.zoom)

    @property
    def extent(self) -> tuple[float, float]:
        return self.points

    def pixels(self, share: float) -> Raster:
        with opened(self.data) as document:
            document.init_forms()  # or what was typed into a form's fields would be left out
            page = document[self.index]
            for image in images_on(page):
                check_size(*image.get_px_size())
            with closing(page.render(self.zoom * min(share, 1), rev_byteorder=True)) as bitmap:
                return np.array(bitmap.to_numpy()[..., :3])


def images_on(page: Any) -> Any:
    import pypdfium2 as pdfium

    return page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
