"""Makes printed forms, fills them in, and photographs them.

`python -m tests.form_piles examples/tickets` makes the manual's example again.
"""

import base64
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkdigit.ink.ink import bounds
from tests.photos import encoded, written
from tests.written_pages import desk, grain, row_of

SIZE = (720, 900)
PAPER, PRINT, PEN = 240, 40, 50


@dataclass
class PaperForm:
    """`boxes` has each field's left, top, width and height, and a label is a text, place and size."""

    boxes: dict
    labels: list
    options: dict
    checks: list

    def filled(self, texts, rng=None):
        """In a neat hand without `rng`."""
        image = Image.new("L", SIZE, PAPER)
        draw = ImageDraw.Draw(image)
        for text, place, size in self.labels:
            draw.text(place, text, PRINT, ImageFont.load_default(size))
        for left, top, width, height in self.boxes.values():
            draw.rectangle((left, top, left + width, top + height), outline=PRINT, width=2)
        sheet = np.array(image)
        for name, text in texts.items():
            write(sheet, text, self.boxes[name], rng)
        return sheet

    def content(self, picture):
        fields = [
            {"name": name, "corners": [[x, y], [x + w, y], [x + w, y + h], [x, y + h]], "kind": "integer"}
            | self.options.get(name, {})
            for name, (x, y, w, h) in self.boxes.items()
        ]
        return {"picture": picture, "fields": fields, "checks": self.checks}

    def inline(self):
        """What its form file holds, with a blank copy as the picture."""
        return self.content("data:image/png;base64," + base64.b64encode(encoded(self.filled({}))).decode())


def write(sheet, text, box, rng):
    left, top, width, height = box
    drawing = written(text) if text.isalpha() else row_of(text, rng)
    low, high = bounds(drawing.points)
    unit = min(0.55 * height / max(high[1] - low[1], 1), 0.8 * width / (high[0] - low[0]))
    strokes = [
        (each - (low + high) / 2) * unit + (left + width / 2, top + height / 2) for each in drawing.strokes
    ]
    cv2.polylines(sheet, [(16 * each).astype(np.int32) for each in strokes], False, PEN, 2, cv2.LINE_AA, 4)


def photo_of(sheet, rng, turns=0, curl=5):
    """Curled, on a desk and in uneven light. `turns` are quarter turns, anticlockwise."""
    size = (900, 1100)
    y, x = np.indices(sheet.shape, np.float32)
    bend = curl * np.sin(x / 150 + np.float32(rng.uniform(0, 6)))
    sheet = cv2.remap(sheet, x, y + bend, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    seen = (0.08 + 0.84 * corners + rng.normal(0, 0.018, (4, 2))) * size
    view = cv2.getPerspectiveTransform(np.float32(corners * SIZE), np.float32(seen))
    wood = np.float32(160 * desk(rng, size, cluttered=False))
    scene = cv2.warpPerspective(np.float32(sheet), view, size, wood, borderMode=cv2.BORDER_TRANSPARENT)
    scene = cv2.GaussianBlur(scene, (0, 0), 0.7) * np.linspace(1, rng.uniform(0.7, 1), size[0])
    scene += 1.5 * grain(rng, size, 1)
    return np.ascontiguousarray(np.rot90(scene.clip(0, 255).astype(np.uint8), turns))


def tickets():
    rows = {
        "seller": "Sold by",
        "book": "Number of the ticket book",
        "adults": "Tickets for adults",
        "children": "Tickets for children",
        "total": "All tickets together",
        "price": "Price of one ticket",
        "takings": "Money handed in",
    }
    labels = [
        ("Summer fair: ticket sales", (60, 50), 44),
        ("Fill in one sheet for each book, and write clearly.", (60, 115), 22),
        *((label, (60, 205 + 85 * row), 26) for row, label in enumerate(rows.values())),
        ("Please return this sheet to the office by Friday.", (60, 810), 22),
    ]
    boxes = {name: (440, 190 + 85 * row, 220, 60) for row, name in enumerate(rows)}
    options = {
        "seller": {"kind": "picture"},
        "book": {"kind": "text"},
        "adults": {"min": 0, "max": 500},
        "children": {"min": 0, "max": 500},
        "price": {"kind": "decimal", "choices": [2.5, 4]},
        "takings": {"kind": "decimal"},
    }
    return PaperForm(boxes, labels, options, ["total = adults + children", "takings = total * price"])


def sums(count=14):
    """A row for each sum."""
    labels = [("Count of the polling station", (50, 25), 36)]
    boxes = {}
    for row in range(count):
        labels.append((f"Box {row * 7 + 3}, ward {chr(65 + row)}", (30, 105 + 56 * row), 20))
        boxes |= {f"{part}{row}": (220 + 160 * i, 90 + 56 * row, 150, 50) for i, part in enumerate("abc")}
    return PaperForm(boxes, labels, {}, [f"c{row} = a{row} + b{row}" for row in range(count)])


SALES = {  # Ben has added wrongly
    "p1": ("anna", "0805", "42", "23", "65", "4", "260"),
    "p2": ("ben", "0823", "36", "27", "64", "4", "256"),
    "p10": ("dana", "0840", "27", "8", "35", "2.50", "87.50"),
}


def make_example(folder):
    form, rng = tickets(), np.random.default_rng(0)
    (folder / "scans").mkdir(parents=True, exist_ok=True)
    pages = {name: form.filled(dict(zip(form.boxes, texts, strict=True))) for name, texts in SALES.items()}
    pages |= {"p2": photo_of(pages["p2"], rng), "p10": photo_of(pages["p10"], rng, turns=1)}
    pages["stray"] = sums().filled({})
    for name, page in pages.items():
        Image.fromarray(page).save(folder / f"scans/{name}.jpg", quality=70)
    text = json.dumps(form.content("scans/p1.jpg"))
    (folder / "form.json").write_text(
        re.sub(r' ?({"name")|(?<=,) (?="fields"|"checks")', r"\n \1", text) + "\n"
    )


if __name__ == "__main__":
    make_example(Path(sys.argv[1]))
