"""PDF documents, drawn by PDFium. Their coordinates are points, 72 to the inch."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pypdfium2 as pdfium

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import InputError, require
from inkdigit.imaging.decoding.frame import Document, Frame
from inkdigit.imaging.decoding.limits import check_page_count
from inkdigit.imaging.decoding.pdf_scans import DAMAGED_PAGE, checked_pictures, scan_zoom
from inkdigit.imaging.decoding.pdf_source import (
    has_masks,
    is_meant_to_be_blank,
    may_have_units,
    source_of,
    unit_in,
)

FULL_SIDE = 3600  # pixels along a square of a page's area; A4 then has 370 to the inch
LONGEST_SIDE = 30_000  # pixels
USUAL_PIXELS = 2_000_000  # what drawing a page at working size costs, about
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
    # The latest page is kept, since its checks take about as long as its drawing.
    frame = lru_cache(1)(partial(PdfFrame, data, has_masks(data), may_have_units(data)))
    return Document([USUAL_PIXELS] * count, lambda start: map(frame, range(start, count)))


class PdfFrame(Frame):
    def __init__(self, data: bytes, masked: bool, has_units: bool, index: int) -> None:
        self.data, self.index = data, index
        with opened(data) as document:
            page = document[index]
            pictures = checked_pictures(page)
            if not pdfium.raw.FPDFPage_CountObjects(page):
                require(is_meant_to_be_blank(source_of(document, index)), DAMAGED_PAGE, "damaged_picture")
            unit = unit_in(source_of(document, index)) if has_units else 1
            width, height = page.get_size()
            limits = FULL_SIDE / math.sqrt(width * height), LONGEST_SIDE / max(width, height)
            self.zoom = min(*limits, math.inf if masked else scan_zoom(page, pictures))  # pixels to a unit
        self.points: tuple[float, float] = width * unit, height * unit
        self.size = math.ceil(width * self.zoom), math.ceil(height * self.zoom)

    @property
    def extent(self) -> tuple[float, float]:
        return self.points

    def pixels(self, share: float) -> Raster:
        with opened(self.data) as document:
            show_fields(document)
            page = document[self.index]
            with closing(page.render(self.zoom * min(share, 1), rev_byteorder=True)) as bitmap:
                return np.array(bitmap.to_numpy()[..., :3])


def show_fields(document: Any) -> None:
    """Or what was typed into them is left out.

    `init_forms` would skip merged forms, which have lost their list of fields, and log a warning for XFA.
    """
    settings = pdfium.raw.FPDF_FORMFILLINFO(version=2)
    document.formenv = pdfium.PdfFormEnv(
        pdfium.raw.FPDFDOC_InitFormFillEnvironment(document, settings), settings
    )
