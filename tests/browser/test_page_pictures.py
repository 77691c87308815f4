"""Pictures of one number, which stay on the pad."""

import io

import httpx2
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.gestures import PHONE, choose, draw, ink_on_screen, on_screen, picture, seven, touch, zero
from tests.photos import encoded


def turned_photo(kind):
    if kind != "JPEG with XMP":
        return picture(seven(120), zero(260), kind=kind, turned=True)
    lying = Image.open(io.BytesIO(picture(seven(120), zero(260)))).rotate(90, expand=True)
    return encoded(lying, "JPEG", "RGB", xmp=b'<rdf:Description tiff:Orientation="6"/>')


@pytest.mark.parametrize("kind", ["JPEG", "JPEG with XMP", "WEBP", "PNG", "TIFF"])
def test_a_turned_photo_is_shown_upright_with_its_boxes_on_the_ink(page, kind):
    choose(page, turned_photo(kind))
    expect(page.locator("#digits")).to_have_text("70")
    assert ink_on_screen(page, seven(120)[1])
    box = page.locator("#boxes .selected").bounding_box()
    centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert centre == pytest.approx(on_screen(page, [(320, 225)])[0], abs=6)


@pytest.mark.parametrize(
    "event",
    ["new DragEvent('drop', {dataTransfer})", "new ClipboardEvent('paste', {clipboardData: dataTransfer})"],
)
def test_a_picture_can_be_dropped_or_pasted(page, event):
    script = f"""bytes => {{
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "seven.png"));
        dispatchEvent({event});
    }}"""
    page.evaluate(script, list(picture(seven())))
    expect(page.locator("#digits")).to_have_text("7")


def test_a_phone_offers_its_camera(visit):
    page = visit(**PHONE)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Camera").tap()
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture(seven(), kind="JPEG")}
    )
    expect(page.locator("#digits")).to_have_text("7")


def test_boxes_show_on_white_paper_in_dark_mode(visit):
    page = visit(color_scheme="dark")
    choose(page, picture(seven(120), zero(260)))
    expect(page.locator("#boxes rect")).to_have_count(2)
    box = page.locator("#boxes rect").first.bounding_box()
    edge = page.screenshot(
        clip={"x": box["x"] - 2, "y": box["y"] + box["height"] / 2, "width": 6, "height": 1}
    )
    assert Image.open(io.BytesIO(edge)).convert("L").getextrema()[0] < 180


def test_a_swipe_over_a_photo_scrolls_and_leaves_it(visit):
    page = visit(**PHONE)
    choose(page, picture(seven()))
    expect(page.locator("#digits")).to_have_text("7")
    before = page.evaluate("scrollY")
    touch(page, [(100, y) for y in range(400, 39, -40)])
    page.wait_for_function("before => scrollY > before", arg=before)
    expect(page.get_by_role("button", name="Crop or turn")).to_be_visible()


def test_a_picture_survives_a_reload(page):
    choose(page, picture(seven()))
    expect(page.locator("#sheet-count")).to_have_text("1")
    page.reload()
    expect(page.locator("#digits")).to_have_text("7")


def test_pasted_text_is_mentioned(page):
    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add("42", "text/plain");
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }""")
    expect(page.locator("#notice")).to_contain_text("That was not a picture.")


def test_a_refused_file_says_why_and_undo_brings_the_drawing_back(page, server):
    draw(page, seven())
    choose(page, b"not a picture")
    refusal = httpx2.post(f"{server}/read", content=b"not a picture", headers={"Content-Type": "image/png"})
    expect(page.get_by_role("alert")).to_have_text(refusal.json()["detail"])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#digits")).to_have_text("7")
