"""Inputs for the benchmarks. They are new in every run, so nothing can be tuned to them."""

import io
import itertools

import numpy as np
from PIL import Image

from bench.clients import browser_page
from bench.measuring import scaled
from inkdigit.data.synthetic import digits as synthetic
from tests.photos import coverage, encoded, painted, photo, strokes
from tests.ruled_sheets import photo_of_table
from tests.written_pages import photographed, random_text, row_of, written

PAGE_ROWS = 10
rng = np.random.default_rng()

EXPORT = """drawings => drawings.map(([strokes, width]) => {
  const canvas = Object.assign(document.createElement("canvas"), {width: 280, height: 280});
  const pen = Object.assign(canvas.getContext("2d"), {fillStyle: "#fff", lineWidth: width, lineCap: "round"});
  pen.fillRect(0, 0, 280, 280);
  for (const stroke of strokes) stroke.forEach(([x, y], i) => pen[i ? "lineTo" : "moveTo"](x + 70, y + 50));
  pen.stroke();
  return canvas.toDataURL();
})"""


def drawings(count):
    return [synthetic.digit(label % 10, rng) for label in range(count)]


def as_strokes(some_drawings):
    return [{"strokes": strokes(each)} for each in some_drawings]


def pillow_png(drawing):
    return encoded(painted(coverage(drawing, height=rng.uniform(100, 220), pen=int(rng.integers(6, 20)))))


def canvas_exports(some_drawings):
    with browser_page() as page:
        return page.evaluate(
            EXPORT, [[strokes(each, 170), int(rng.integers(6, 20))] for each in some_drawings]
        )


def large_photos(scale):
    """12 megapixels each."""
    kinds = ("plain", "shadow", "squared")[: scaled(3, scale)]
    return {kind: photo(drawings(10)[rng.integers(10)], [kind], rng, (4032, 3024)) for kind in kinds}


def page():
    """A JPEG of 1600 × 1200 pixels, with three numbers a line."""
    writing = written([random_text(rng, 3) for _ in range(PAGE_ROWS)], rng=rng)
    paper, hardship = rng.choice(["plain", "lined", "squared"]), rng.choice(["none", "shadow", "desk"])
    return photographed(writing, rng, paper, hardship, rng.uniform(-3, 3), (1600, 1200))[0]


def labelled_line():
    """A JPEG of about ten characters, cropped to 64 pixels in height, and its text."""
    row = row_of(text := random_text(rng, 2), rng)
    width, height = np.ptp(row.points, axis=0)
    cover = coverage(row, (round(44 * width / height) + 24, 64), 44, int(rng.integers(2, 4)))
    grey = rng.uniform(170, 235) * (1 - rng.uniform(0.5, 0.9) * cover) + rng.normal(0, 3, cover.shape)
    return encoded(grey.clip(0, 255).astype(np.uint8), "JPEG", quality=85), text


def line():
    return labelled_line()[0]


def table(cells):
    return photo_of_table(cells, rng)[0]


def pdf(count):
    """As a scanner makes it. Its pages repeat after ten."""
    pages = [Image.open(io.BytesIO(page())) for _ in range(min(count, 10))]
    first, *rest = itertools.islice(itertools.cycle(pages), count)
    return encoded(first, "PDF", save_all=True, append_images=rest, resolution=150, quality=70)
