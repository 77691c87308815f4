"""Checking a sheet: its keys, its picture, and what is remembered."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.gestures import PHONE, choose, draw, on_screen, picture, seven, touch
from tests.browser.replies import (
    MARKS,
    READ,
    SIZE,
    answer_with,
    block,
    cell,
    open_review,
    reading,
    sheet_file,
    wait_until_saved,
)

CORNER_COLOUR = "c => [...c.getContext('2d').getImageData(c.width * 0.2, c.height * 0.2, 1, 1).data]"


def type_in(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def on_view(page, *point):
    return on_screen(page, [point], on="#view")[0]


def test_type_enter_next_leads_through_the_doubtful_cells_to_the_copy(page):
    open_review(page)
    expect(page.locator("#frames rect")).to_have_count(9)
    expect(page.locator("#progress")).to_have_text("2 doubts to check")
    expect(cell(page, 2, 1)).to_be_focused()
    assert page.locator("#enlarged canvas").evaluate(CORNER_COLOUR) == pytest.approx([255, 0, 0, 255], abs=9)
    type_in(page, "71")
    expect(cell(page, 3, 2)).to_be_focused()
    expect(page.locator("#about-cell")).to_have_text("Row 3, column 2. Read as 19, 60% sure.")
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_have_text("No doubt is left")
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
    expect(page.locator("#progress")).to_contain_text("2 doubts")
    page.mouse.click(*on_view(page, 480, 120))
    expect(cell(page, 1, 3)).to_be_focused()


def test_back_returns_to_the_drawing(page):
    draw(page, seven())
    open_review(page)
    page.unroute(READ)
    page.go_back()
    page.reload()
    expect(page.locator("#digits")).to_have_text("7")
    page.go_forward()
    expect(cell(page, 1, 1)).to_have_value("0815")


def test_a_second_tab_takes_the_sheet_over_with_its_edits(page):
    open_review(page)
    type_in(page, "71")
    wait_until_saved(page)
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
    with page.expect_request(READ) as request:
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
    with page.expect_request(READ) as request:
        for key in ["ArrowRight"] * 5 + ["Shift+ArrowUp"] * 5 + ["Enter"]:
            page.keyboard.press(key)
    assert Image.open(io.BytesIO(request.value.post_data_buffer)).size == pytest.approx((576, 376), abs=1)


def test_turning_reads_the_turned_page_and_keeps_boxes_on_their_cells(page):
    open_review(page)
    type_in(page, "71")
    turned = block([["?"]])
    turned["rows"][0][0]["box"] = [170, 80, 100, 160]  # where a quarter turn takes the red cell
    answer_with(page, reading(turned))
    with page.expect_request(READ) as request:
        page.get_by_role("button", name="Turn").click()
    sent = Image.open(io.BytesIO(request.value.post_data_buffer))
    assert (sent.size, sent.getpixel((260, 90))) == (SIZE[::-1], pytest.approx((255, 0, 0), abs=20))
    expect(cell(page, 1, 1)).to_have_value("71")
    view, frame = page.locator("#view").bounding_box(), page.locator("#frames rect").bounding_box()
    assert (frame["x"] - view["x"]) / view["width"] == pytest.approx(170 / 440, abs=0.02)


def test_a_failed_turn_changes_nothing(page):
    open_review(page)
    page.route(READ, lambda route: route.fulfill(status=503, json={"code": "busy"}))
    page.get_by_role("button", name="Turn").click()
    expect(page.locator("#review-problem")).to_have_text("The server is busy.")
    box = page.locator("#view").bounding_box()
    assert box["width"] > box["height"]
    expect(cell(page, 1, 1)).to_have_value("0815")


def test_enter_goes_on_to_the_next_page(page):
    open_review(page, block([["1", "?"]]), block(MARKS, page=3), file=sheet_file("TIFF", pages=3))
    type_in(page, "2")
    expect(page.locator("#page-number :checked")).to_have_text("marks.png, page 3")
    expect(cell(page, 2, 1)).to_be_focused()
    assert page.locator("#enlarged canvas").evaluate(CORNER_COLOUR) == pytest.approx([255, 0, 0, 255], abs=20)
    page.get_by_role("button", name="Previous page").click()
    expect(page.locator("#page-state")).to_contain_text("No writing")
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


def test_a_turn_of_one_number_holds_on_the_pad_too(page):
    choose(page, picture(seven()))
    page.get_by_role("button", name="Crop or turn").click()
    expect(cell(page, 1, 1)).to_have_value("7")
    answer_with(page, reading(block([["4"]])))
    page.get_by_role("button", name="Turn").click()
    expect(cell(page, 1, 1)).to_have_value("4")
    for come_back in (page.go_back, page.reload):
        with page.expect_request("**/read?turned=0") as request:
            come_back()
        assert Image.open(io.BytesIO(request.value.post_data_buffer)).size == SIZE[::-1]
        expect(page.locator("#digits")).to_have_text("4")


def test_typing_goes_on_through_a_new_reading_and_a_left_out_part_stays_out(page):
    title = block([["1", "2"]], "lines")
    table = block(MARKS)
    del table["rows"][0]
    open_review(page, title, table)
    page.get_by_role("button", name="Leave out: Lines").click()
    held = []
    page.route(READ, lambda route: held.append(route))
    with page.expect_request(READ):
        page.get_by_role("button", name="Crop", exact=True).press("Enter")
        page.keyboard.press("Shift+ArrowUp")
        page.keyboard.press("Enter")
    cell(page, 1, 1).click()
    page.keyboard.type("7")
    joined = block(MARKS)
    joined["rows"][2][0]["text"] = "41"
    held[0].fulfill(json=reading(joined))
    expect(cell(page, 2, 1)).to_have_value("41")
    page.keyboard.type("1")
    expect(cell(page, 1, 1)).to_have_value("71")
    expect(page.get_by_role("button", name="Put back")).to_be_visible()


def test_a_word_is_no_stop_and_shows_as_its_picture_until_it_is_typed_over(page):
    table = block([["?", "12"]])
    table["rows"][0][0]["doubtful"] = False
    open_review(page, table)
    expect(page.locator("#progress")).to_have_text("No doubt is left")
    expect(page.locator("#tables canvas")).to_have_count(1)
    cell(page, 1, 1).fill("Name")
    expect(page.locator("#tables canvas")).to_have_count(0)


def test_a_table_is_mended_pasted_into_and_read_into_and_all_is_undone(page):
    def texts():
        return page.locator("#tables tr").evaluate_all(
            "rows => rows.map(r => [...r.cells].map(c => c.lastChild.value))"
        )

    open_review(page, block([["1 2", "3"], ["4", "5"]]))
    page.get_by_role("button", name="Column", exact=True).click()
    page.get_by_role("button", name="Split the column").click()
    assert texts() == [["1", "2", "3"], ["4", "", "5"]]
    cell(page, 2, 2).focus()
    cell(page, 2, 2).evaluate("""field => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "6\\t7\\r\\n8\\t9\\r\\n");
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    cell(page, 3, 1).focus()
    answer_with(page, reading(block([["40"]])))
    page.get_by_role("button", name="Read a box").click()
    page.mouse.move(*on_view(page, 80, 270))
    page.mouse.down()
    page.mouse.move(*on_view(page, 240, 370))
    page.mouse.up()
    expect(cell(page, 3, 1)).to_have_value("40")
    assert texts() == [["1", "2", "3"], ["4", "6", "7"], ["40", "8", "9"]]
    page.get_by_role("button", name="Turn").click()  # which asks first, and is refused
    for _ in range(3):
        page.keyboard.press("Control+z")
    assert texts() == [["1 2", "3"], ["4", "5"]]
