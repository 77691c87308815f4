"""Made-up replies of /read, for tests of the page that must not depend on what the networks see."""

import io
import re

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.gestures import choose

READ = re.compile(r"/read(\?turned=0)?$")
SIZE = (640, 440)
CELL = (160, 100)
# A ~ marks a cell that is read with little confidence.
MARKS = [["0815", "12", "3.5"], ["7?", "", "-6"], ["40", "~19", "3/4"]]


def character(symbol, box, **changes):
    digit = int(symbol) if symbol.isdigit() else None
    outputs = [0.99 * (each == digit) for each in range(10)]
    reason = "not_a_digit" if digit is None else None
    answer = {"digit": digit, "confidence": 0.99, "outputs": outputs, "reason": reason, "model": "made-up"}
    return answer | {"symbol": symbol, "box": box} | changes


def cell_box(row, column):
    return [80 + column * CELL[0], 70 + row * CELL[1], *CELL]


def block(rows, kind="table", page=1, turned=0):
    cells = [
        [
            {
                "text": text.lstrip("~"),
                "confidence": 0.6 if "~" in text else 0.99,
                "box": cell_box(row, column),
            }
            for column, text in enumerate(texts)
        ]
        for row, texts in enumerate(rows)
    ]
    return {"kind": kind, "page": page, "turned": turned, "box": [80, 70, 480, 300], "rows": cells}


def reading(*blocks):
    lines, digits = [], []
    for each in blocks:
        for row in each["rows"]:
            lines.append(("\t" if each["kind"] == "table" else " ").join(cell["text"] for cell in row))
            for cell in row:
                left, top, width, height = cell["box"]
                step = width / max(len(cell["text"]), 1)
                digits += [
                    character(symbol, [left + index * step, top, step, height])
                    for index, symbol in enumerate(cell["text"])
                ]
    return {"text": "\n".join(lines), "blocks": list(blocks), "digits": digits}


def answer_with(page, reply):
    page.route(READ, lambda route: route.fulfill(json=reply))


def sheet_file(kind="PNG", pages=1):
    """MARKS in its grid. The cell that reads 7? is red, so that a crop of it is easy to tell."""
    image, file = Image.new("RGB", SIZE, "white"), io.BytesIO()
    pen = ImageDraw.Draw(image)
    for row, texts in enumerate(MARKS):
        for column, text in enumerate(texts):
            left, top, width, height = cell_box(row, column)
            pen.rectangle(
                (left, top, left + width, top + height), "red" if text == "7?" else None, "black", 2
            )
            pen.text((left + 20, top + 25), text.lstrip("~"), "black", font_size=44)
    image.save(
        file, kind, **({"save_all": True, "append_images": [image] * (pages - 1)} if pages > 1 else {})
    )
    return file.getvalue()


def open_review(page, *blocks, file=None):
    answer_with(page, reading(*blocks or [block(MARKS)]))
    choose(page, file or sheet_file(), "marks.png")
    expect(page.locator("#view canvas")).to_be_visible()


def cell(page, row, column):
    return page.get_by_role("textbox", name=f"Row {row}, column {column}")


def screen(page, name):
    page.locator("#screens").get_by_role("button", name=name).click()


def add_files(page, **contents):
    """A _ in a name stands for its dot."""
    files = [
        {"name": name.replace("_", "."), "mimeType": "", "buffer": each} for name, each in contents.items()
    ]
    page.locator("#picture").set_input_files(files)


def wait_until_saved(page):
    page.evaluate("""async () => {
        const { hasUnsavedWork } = await import("./static/pile/shelf.js");
        while (hasUnsavedWork()) await new Promise(done => setTimeout(done, 10));
    }""")
