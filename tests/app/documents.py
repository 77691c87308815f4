"""Documents of several pages, for the service's tests."""

import io

import pypdfium2
from PIL import Image

from tests.pdfs import picture, scan_pages
from tests.photos import coverage, encoded, number, painted


def page_with(text):
    return Image.fromarray(painted(coverage(number(text), (600, 200), 80, 7))[..., :3])


def document(texts, kind="PDF", **options):
    first, *rest = map(page_with, texts)
    return encoded(first, kind, save_all=True, append_images=rest, **options)


def with_damaged_page(*texts):
    """A PDF in which the picture of the page with the text None is missing."""
    pages = [text and page_with(text).convert("L") for text in texts]
    return scan_pages([picture(page.tobytes(), page.size) if page else b"null" for page in pages])


def empty_pdf(pages, size=(595, 842), rotation=0):
    file, pdf = io.BytesIO(), pypdfium2.PdfDocument.new()
    for _ in range(pages):
        pdf.new_page(*size).set_rotation(rotation)
    pdf.save(file)
    pdf.close()
    return file.getvalue()


def raw(content, kind="application/octet-stream"):
    return {"content": content, "headers": {"Content-Type": kind}}


def sheet(rows, kind="table"):
    """The body of /export for these rows of texts."""
    box = [0, 0, 1, 1]
    cells = [[{"text": text, "confidence": 1, "box": box} for text in row] for row in rows]
    return {"blocks": [{"kind": kind, "page": 1, "turned": 0, "box": box, "rows": cells}]}
