"""Checking a sheet: its keys, its picture, and what is remembered."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.gestures import PHONE, choose, draw, on_screen, picture, seven, touch
from tests.browser.replies import MARKS, SIZE, answer_with, block, cell, open_review, reading, sheet_file

CORNER_COLOUR = "c => [...c.getContext('2d').getImageData(c.width * 0.2, c.height * 0.2, 1, 1).data]"
SAVED = """async text => {
    const { loadSheets } = await import("./static/review/shelf.js");
    while (!JSON.stringify(await loadSheets()).includes(`"edit":"${text}"`));
}"""


def type_in(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def on_view(page, *point):
    return on_screen(page, [point], on="#view")[0]


def test_type_enter_next_leads_through_the_doubtful_cells_to_the_copy(page):
    open_review(page)
    expect(page.locator("#frames rect")).to_have_count(9)
    expect(page.locator("#progress")).to_have_text("2 doubtful cells to check")
    expect(cell(page, 2, 1)).to_be_focused()
    assert page.locator("#enlarged canvas").evaluate(CORNER_COLOUR) == pytest.approx([255, 0, 0, 255], abs=9)
    type_in(page, "71")
    expect(cell(page, 3, 2)).to_be_focused()
    expect(page.locator("#about-cell")).to_have_text("Row 3, column 2. Read as 19, 60% sure.")
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_have_text("No doubtful cell is left")
    expect(page.get_by_role("button", name="Copy for a spreadsheet")).to_be_focused()
    expect(cell(page, 2, 1)).to_have_value("71")


def test_arrows_move_escape_takes_back_and_a_click_on_the_picture_selects(page):
    open_review(page)
    for key, place in [("ArrowUp", (1, 1)), ("ArrowRight", (1, 2)), ("Shift+Enter", (3, 2))]:
        page.keyboard.press(key)
        expect(cell(page, *place)).to_be_focused()
    page.keyboard.type("555")
    page.keyboard.press("Escape")
    expect(cell(page, 3, 2)).to_have_value("19")
    expect(page.locator("#progress")).to_contain_text("2 doubtful")
    page.mouse.click(*on_view(page, 480, 120))
    expect(cell(page, 1, 3)).to_be_focused()


def test_edits_survive_a_reload_and_the_next_picture(page):
    open_review(page)
    type_in(page, "71")
    page.evaluate(SAVED, "71")
    page.reload()
    expect(cell(page, 2, 1)).to_have_value("71")
    expect(page.locator("#enlarged canvas")).to_be_visible()

    for name in ("second.png", "third.png"):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Next sheet").click()
        chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": sheet_file()})
        expect(page.get_by_role("heading", name=name)).to_be_visible()
    page.get_by_role("button", name="Back to the drawing").click()
    page.locator("#sheets summary").click()
    expect(page.locator("#sheet-list a")).to_have_text(["third.png", "marks.png"])
    page.get_by_role("link", name="marks.png").click()
    expect(cell(page, 2, 1)).to_have_value("71")

    page.go_back()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove marks.png").click()
    expect(page.locator("#sheet-list a")).to_have_text(["third.png"])
    expect(page.locator("#sheets summary")).to_be_focused()


def test_back_returns_to_the_drawing(page):
    draw(page, seven())
    open_review(page)
    page.unroute("**/read")
    page.go_back()
    page.reload()
    expect(page.locator("#digits")).to_have_text("7")
    page.go_forward()
    expect(cell(page, 1, 1)).to_have_value("0815")


def test_a_second_tab_takes_the_sheet_over_with_its_edits(page):
    open_review(page)
    type_in(page, "71")
    page.evaluate(SAVED, "71")
    other = page.context.new_page()
    other.goto(page.url)
    expect(cell(other, 2, 1)).to_have_value("71")
    expect(page.locator("#review")).to_be_hidden()


def test_without_storage_the_review_works_and_warns(page):
    page.add_init_script("indexedDB.open = () => { throw new Error('switched off') }")
    page.reload()
    open_review(page)
    type_in(page, "71")
    expect(page.locator("#unsaved")).to_be_visible()
    expect(cell(page, 3, 2)).to_be_focused()


def test_a_drag_crops_and_edits_stay_with_their_places(page):
    open_review(page)
    type_in(page, "71")
    type_in(page, "18")
    only = block([["7?"]])
    only["rows"][0][0]["box"] = [10, 10, 160, 100]
    answer_with(page, reading(only))
    page.mouse.move(*on_view(page, 70, 160))
    page.mouse.down()
    page.mouse.move(*on_view(page, 250, 280))
    with page.expect_request("**/read") as request:
        page.mouse.up()
    sent = Image.open(io.BytesIO(request.value.post_data_buffer))
    assert sent.size == pytest.approx((180, 120), abs=2)
    assert sent.getpixel((20, 20)) == pytest.approx((255, 0, 0), abs=20)
    expect(page.locator("#tables input")).to_have_count(1)
    expect(cell(page, 1, 1)).to_have_value("71")
    page.get_by_role("button", name="Whole page").click()
    expect(cell(page, 3, 2)).to_have_value("18")
    expect(cell(page, 2, 1)).to_have_value("71")


def test_the_keyboard_crops_too(page):
    open_review(page)
    page.get_by_role("button", name="Crop", exact=True).press("Enter")
    with page.expect_request("**/read") as request:
        for key in ["ArrowRight"] * 5 + ["Shift+ArrowUp"] * 5 + ["Enter"]:
            page.keyboard.press(key)
    assert Image.open(io.BytesIO(request.value.post_data_buffer)).size == pytest.approx((576, 376), abs=1)


def test_turning_reads_the_turned_page_and_keeps_boxes_on_their_cells(page):
    open_review(page)
    type_in(page, "71")
    turned = block([["?"]])
    turned["rows"][0][0]["box"] = [170, 80, 100, 160]  # where a quarter turn takes the red cell
    answer_with(page, reading(turned))
    with page.expect_request("**/read") as request:
        page.get_by_role("button", name="Turn").click()
    sent = Image.open(io.BytesIO(request.value.post_data_buffer))
    assert (sent.size, sent.getpixel((260, 90))) == (SIZE[::-1], pytest.approx((255, 0, 0), abs=20))
    expect(cell(page, 1, 1)).to_have_value("71")
    view, frame = page.locator("#view").bounding_box(), page.locator("#frames rect").bounding_box()
    assert (frame["x"] - view["x"]) / view["width"] == pytest.approx(170 / 440, abs=0.02)


def test_a_turn_waits_for_a_picture_that_is_still_loading(page):
    held = []
    answer_with(page, reading(block(MARKS), block(MARKS, page=2)))
    page.route("**/preview?page=2", lambda route: held.append(route))
    choose(page, sheet_file("PDF", pages=2), "marks.pdf")
    with page.expect_request("**/preview?page=2"):
        page.locator("#later").click()
    page.get_by_role("button", name="Turn").click()
    answer_with(page, reading(block([["5"]])))
    held[0].continue_()
    expect(cell(page, 1, 1)).to_have_value("5")


def test_a_failed_turn_changes_nothing(page):
    open_review(page)
    page.route("**/read", lambda route: route.fulfill(status=503, json={"code": "busy"}))
    page.get_by_role("button", name="Turn").click()
    expect(page.locator("#review-problem")).to_have_text("The server is busy.")
    box = page.locator("#view").bounding_box()
    assert box["width"] > box["height"]
    expect(cell(page, 1, 1)).to_have_value("0815")


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_enter_goes_on_to_the_next_page(page, kind):
    open_review(page, block([["1", "?"]]), block(MARKS, page=3), file=sheet_file(kind, pages=3))
    type_in(page, "2")
    expect(page.get_by_label("Page", exact=True)).to_have_value("3 of 3")
    expect(cell(page, 2, 1)).to_be_focused()
    assert page.locator("#enlarged canvas").evaluate(CORNER_COLOUR) == pytest.approx([255, 0, 0, 255], abs=20)
    page.get_by_role("button", name="Previous page").click()
    expect(page.locator("#nothing-read")).to_be_visible()
    page.get_by_role("button", name="Previous page").click()
    expect(cell(page, 1, 2)).to_have_value("2")


def test_a_phone_shows_the_crop_with_its_cell_and_next_keeps_the_keyboard(visit):
    page = visit(**PHONE)
    open_review(page)
    page.keyboard.type("71")
    page.get_by_role("button", name="Next ↵").tap()
    expect(cell(page, 3, 2)).to_be_focused()
    for part in (page.locator("#enlarged canvas"), cell(page, 3, 2)):
        expect(part).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="abc").tap()
    expect(cell(page, 3, 2)).to_have_attribute("inputmode", "text")


def test_on_a_phone_a_drag_scrolls_until_crop_is_pressed(visit):
    page = visit(**PHONE)
    open_review(page)
    diagonal = [(600 - 50 * step, 400 - 35 * step) for step in range(10)]
    page.locator("#view").scroll_into_view_if_needed()
    touch(page, diagonal, on="#view")
    expect(page.get_by_role("button", name="Whole page")).to_be_disabled()
    page.get_by_role("button", name="Crop", exact=True).tap()
    touch(page, diagonal, on="#view")
    expect(page.get_by_role("button", name="Whole page")).to_be_enabled()


def test_a_picture_of_one_number_can_be_cropped_or_turned_too(page):
    choose(page, picture(seven()))
    page.get_by_role("button", name="Crop or turn").click()
    expect(cell(page, 1, 1)).to_have_value("7")
