"""Drawing with real pointer events. Points are in the pad's units, 640×440."""

import io
import itertools
import math

from PIL import Image, ImageDraw

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}


def seven(left=260):
    return [(left, 110), (left + 60, 110), (left + 120, 108), (left + 75, 220), (left + 40, 340)]


def zero(left=260):
    turns = [step * math.tau / 20 for step in range(21)]
    return [(left + 60 - 60 * math.sin(turn), 225 - 115 * math.cos(turn)) for turn in turns]


def on_screen(page, stroke, on="#pad"):
    box = page.locator(on).bounding_box()
    return [(box["x"] + x * box["width"] / 640, box["y"] + y * box["height"] / 440) for x, y in stroke]


def draw(page, stroke, lift=True):
    first, *rest = on_screen(page, stroke)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    if lift:
        page.mouse.up()


def touch(page, *strokes, on="#pad"):
    """One finger for each stroke, all moving at once."""
    session = page.context.new_cdp_session(page)
    moments = zip(*(on_screen(page, stroke, on) for stroke in strokes), strict=True)
    for kind, places in zip(
        itertools.chain(["touchStart"], itertools.repeat("touchMove")), moments, strict=False
    ):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def ink_on_screen(page, point):
    """Whether a screenshot is dark where the pointer would be for this point."""
    [(x, y)] = on_screen(page, [point])
    shot = page.screenshot(clip={"x": x - 1, "y": y - 1, "width": 2, "height": 2})
    return Image.open(io.BytesIO(shot)).convert("L").getextrema()[1] < 100


def picture(*strokes, kind="PNG", turned=False):
    """A file of the strokes. If turned, it is stored on its side with an EXIF tag that says so."""
    image, exif, file = Image.new("L", (640, 440), 255), Image.Exif(), io.BytesIO()
    for stroke in strokes:
        ImageDraw.Draw(image).line(stroke, fill=0, width=14, joint="curve")
    if turned:
        image, exif[0x0112] = image.rotate(90, expand=True), 6
    image.save(file, kind, exif=exif)
    return file.getvalue()


def choose(page, content, name="digits.png"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Picture").click()
    chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": content})


def clipboard(page, kind="text/plain"):
    page.context.grant_permissions(["clipboard-read"])
    script = """async kind => {
        const [item] = await navigator.clipboard.read({unsanitized: ["text/html"]});
        return (await item.getType(kind)).text();
    }"""
    return page.evaluate(script, kind)


def downloaded(page, button="Download"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


def corrections(page):
    return page.evaluate("JSON.parse(localStorage.getItem('inkdigit.corrections')).samples")
