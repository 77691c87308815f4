"""PDF documents, drawn by PDFium. Their coordinates are points, 72 to the inch."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
import pypdfium2 as pdfium

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.decoding.frame import Document, Frame
from inkdigit.imaging.decoding.limits import check_page_count, check_size

FULL_SIDE = 3600  # pixels along a square of a page's area; A4 then has 370 to the inch
LONGEST_SIDE = 30_000  # pixels
USUAL_PIXELS = 2_000_000  # what drawing a page at working size costs, about
ROUNDING = 1e-6  # share of a size, left off so that rounding up adds no pixel
DAMAGED = "The PDF is damaged, cut short or empty."
LOCK = threading.Lock()  # PDFium must not run in two threads, even on different documents


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    """Opened anew for each page, so that PDFium's caches do not grow, and closed while the lock is held."""
    with LOCK:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                locked = "The PDF is encrypted; save a copy without its password."
                raise InputError(locked, "encrypted_document") from None
            raise InputError(DAMAGED, "damaged_picture") from None


def pdf_document(data: bytes) -> Document:
    # PDFium would show what there is of a file that was cut short, and say nothing.
    require(data.rfind(b"%%EOF") > data.rfind(b"endobj"), DAMAGED, "damaged_picture")
    with opened(data) as document:
        check_page_count(count := len(document))
    return Document([USUAL_PIXELS] * count, lambda start: (PdfFrame(data, at) for at in range(start, count)))


class PdfFrame(Frame):
    def __init__(self, data: bytes, index: int) -> None:
        self.data, self.index = data, index
        with opened(data) as document:
            page = document[index]
            self.points: tuple[float, float] = page.get_size()
            width, height = self.points
            limits = FULL_SIDE / math.sqrt(width * height), LONGEST_SIDE / max(width, height)
            self.zoom = min(*limits, scan_zoom(page))  # pixels to the point
        self.size = math.ceil(width * self.zoom), math.ceil(height * self.zoom)

    @property
    def extent(self) -> tuple[float, float]:
        return self.points

    def pixels(self, share: float) -> Raster:
        with opened(self.data) as document:
            if document.get_formtype() == pdfium.raw.FORMTYPE_ACRO_FORM:
                document.init_forms()  # or what was typed into the fields would be left out
            with closing(
                document[self.index].render(self.zoom * min(share, 1), rev_byteorder=True)
            ) as bitmap:
                return np.array(bitmap.to_numpy()[..., :3])


def scan_zoom(page: Any) -> float:
    """Pixels to the point on a page that is just one picture, which enlarging would only blur."""
    images = list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    for image in images:
        check_size(*image.get_px_size())
    drawn = pdfium.raw.FPDFPage_CountObjects(page) + pdfium.raw.FPDFPage_GetAnnotCount(page)
    if drawn != 1 or len(images) != 1 or images[0].level:
        return math.inf
    left, bottom, right, top = images[0].get_bounds()
    area = max((right - left) * (top - bottom), 1)
    return math.sqrt(max(math.prod(images[0].get_px_size()), 1) / area) * (1 - ROUNDING)
