"""Inputs for the benchmarks. They are new in every run, so nothing can be tuned to them."""

import base64
import shutil

import numpy as np
from playwright.sync_api import sync_playwright

from inkdigit.data.synthetic import digits as synthetic
from tests.photos import coverage, encoded, painted, photo, strokes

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


def numbers(count, digits):
    return [
        synthetic.in_a_row(drawings(digits), rng.uniform(-0.03, 0.4, digits - 1).tolist())
        for _ in range(count)
    ]


def pillow_png(drawing):
    return encoded(painted(coverage(drawing, height=rng.uniform(100, 220), pen=int(rng.integers(6, 20)))))


def data_url(png):
    return "data:image/png;base64," + base64.b64encode(png).decode()


def canvas_exports(some_drawings):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        return page.evaluate(
            EXPORT, [[strokes(each, 170), int(rng.integers(6, 20))] for each in some_drawings]
        )


def large_photos():
    """12 megapixels each."""
    kinds = ("plain", "shadow", "squared")
    return {kind: photo(drawings(10)[rng.integers(10)], [kind], rng, (4032, 3024)) for kind in kinds}
