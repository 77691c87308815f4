"""The pictures on a PDF's page. PDFium draws a damaged one as blank paper, and says nothing."""

import math
import zlib
from typing import Any

import pypdfium2 as pdfium

from inkdigit.common.errors import require

DAMAGED_PAGE = "This page of the PDF is damaged."
MAX_SCAN_PIXELS = 600_000_000  # A0 at 600 to the inch
MAX_SCAN_BYTES = 450_000_000  # A0 in colour at 300 to the inch
TOO_LARGE = f"A picture in a PDF may have at most 600 megapixels, and {MAX_SCAN_BYTES // 10**6} MB unpacked."
ORNAMENT = 10_000  # pixels; a smaller picture is not worth refusing its page for
ROUNDING = 1e-6  # share of a size, left off so that rounding up adds no pixel
PIECE = 4096  # bytes, which unpack to at most a thousand times as many


def checked_pictures(page: Any) -> list[Any]:
    pictures = list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    for picture in pictures:
        pixels = math.prod(picture.get_px_size())
        require(pixels <= MAX_SCAN_PIXELS, TOO_LARGE, "image_too_large")
        if pixels >= ORNAMENT:
            bits = picture.get_metadata().bits_per_pixel  # 0 if its decoder cannot start
            require(pixels * bits <= 8 * MAX_SCAN_BYTES, TOO_LARGE, "image_too_large")
            require(bits and is_whole(picture, pixels * bits // 8), DAMAGED_PAGE, "damaged_picture")
    return pictures


def is_whole(picture: Any, size: int) -> bool:
    """As far as its compression tells: deflate has a checksum, and JPEG a marker at its end."""
    match picture.get_filters()[:1]:
        case ["FlateDecode"]:
            return unpacks(bytes(picture.get_data()), size)
        case ["DCTDecode"]:
            jpeg = bytes(picture.get_data())
            return jpeg.rfind(b"\xff\xd9") > jpeg.rfind(b"\xff\xda")
    return True


def unpacks(packed: bytes, expected: int) -> bool:
    stream, size = zlib.decompressobj(), 0
    try:
        for start in range(0, len(packed), PIECE):
            size += len(stream.decompress(packed[start : start + PIECE]))
            require(size <= 2 * MAX_SCAN_BYTES, TOO_LARGE, "image_too_large")  # 16 bits are drawn as 8
            if stream.eof:
                return True
    except zlib.error:
        return False
    return size >= expected  # some writers leave the checksum out


def scan_zoom(page: Any, pictures: list[Any]) -> float:
    """Pixels to a unit on a page that is just one picture, which enlarging would only blur."""
    drawn = pdfium.raw.FPDFPage_CountObjects(page) + pdfium.raw.FPDFPage_GetAnnotCount(page)
    if drawn != 1 or len(pictures) != 1 or pictures[0].level:
        return math.inf
    left, bottom, right, top = pictures[0].get_bounds()
    area = max((right - left) * (top - bottom), 1)
    return math.sqrt(max(math.prod(pictures[0].get_px_size()), 1) / area) * (1 - ROUNDING)
