"""A `Picture` of a PDF whose pages are drawn by the PDF process."""

from functools import partial

from inkdigit.app.api.pdf_process import PdfProcess
from inkdigit.common.arrays import Raster
from inkdigit.imaging.decoding.frame import Document, Frame
from inkdigit.imaging.picture import Picture, is_pdf

PROCESS = PdfProcess()


def picture_of(content: bytes) -> Picture:
    return Picture(remote_document(content) if is_pdf(content) else content)


def remote_document(data: bytes) -> Document:
    counts = PROCESS.ask(data, pixel_counts)
    return Document(counts, lambda start: map(partial(RemoteFrame, data), range(start, len(counts))))


class RemoteFrame(Frame):
    def __init__(self, data: bytes, index: int) -> None:
        self.data, self.index = data, index
        self.size, self.points = PROCESS.ask(data, size_and_extent, index)

    @property
    def extent(self) -> tuple[float, float]:
        return self.points[0], self.points[1]

    def pixels(self, share: float) -> Raster:
        drawn: Raster = PROCESS.ask(self.data, page_pixels, self.index, share)
        return drawn


# The questions, which run in the child.


def pixel_counts(document: Document) -> list[int]:
    return document.pixel_counts


def size_and_extent(document: Document, index: int) -> tuple[tuple[int, int], tuple[float, float]]:
    frame = document.frame(index)
    return frame.size, frame.extent


def page_pixels(document: Document, index: int, share: float) -> Raster:
    return document.frame(index).pixels(share)
