"""What leaves the review: the clipboard, downloads and corrections."""

import base64
import io
import re
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from inkdigit.export.numerals import decimal_mark, number_in
from tests.browser.gestures import clipboard, corrections, downloaded
from tests.browser.replies import MARKS, answer_with, block, cell, open_review, reading, screen


def copied_cells(page, button="Copy for a spreadsheet"):
    """Each cell's text and attributes, in the HTML that spreadsheets paste."""
    page.get_by_role("button", name=button).click()
    expect(page.locator("#notice")).to_contain_text("Copied")
    cells = re.findall("<td(.*?)>(.*?)</td>", clipboard(page, "text/html"))
    return {text: attributes for attributes, text in cells}


def test_the_copy_has_the_edits_and_tells_numbers_from_text(page):
    open_review(page)
    page.keyboard.type("7,25")
    cells = copied_cells(page)
    assert clipboard(page) == "0815\t12\t3.5\n7,25\t\t-6\n40\t19\t3/4"
    assert [text for text in cells if "mso-number-format" in cells[text]] == ["0815", "3/4"]
    assert 'sdval="7.25"' in cells["7,25"]
    expect(page.locator("#notice")).to_contain_text("You have not checked 1 doubt.")


@pytest.mark.parametrize("other", ["2.5", "2,5"])
def test_the_copy_has_the_same_numbers_as_the_xlsx(page, other):
    texts = [other, "1,234", "1.234", "-0", "007", "1.2.3", "12:30", "1" * 15, "1" * 16, "-"]
    texts += ["1,234.50", ".5"] if "." in other else ["-1.234.567,8"]
    open_review(page, block([texts]))
    values = [re.search('sdval="(.*?)"', attributes) for attributes in copied_cells(page).values()]
    numbers = [number_in(text, decimal_mark(texts)) for text in texts]
    assert [value and float(value[1]) for value in values] == [number and number.value for number in numbers]


def test_nothing_that_is_copied_runs_as_a_formula_or_markup(page):
    open_review(page, block([["=1+1", "+3", "-3+4"], ["1", "2", "3"]]))
    for column, text in enumerate([" @SUM(A1)", '"=1+1"', "<b>x"], 1):
        cell(page, 2, column).fill(text)
    cells = copied_cells(page)
    assert clipboard(page) == "'=1+1\t'+3\t'-3+4\n'@SUM(A1)\t" + '"""=1+1"""\t<b>x'
    assert all("mso-number-format" in attributes for attributes in cells.values())
    assert not any(text[0] in "=+-@<" for text in cells)


def test_one_table_of_several_blocks_can_be_copied_alone(page):
    open_review(page, block([["?"]], "lines"), block([["1", "2"]]))
    copied_cells(page)
    assert clipboard(page) == "?\n\n1\t2"
    copied_cells(page, "Copy alone: Table")
    assert clipboard(page) == "1\t2"


def test_a_part_that_is_left_out_is_neither_checked_nor_handed_over(page):
    open_review(page, block([["?"]], "lines"), block([["1", "2"]]))
    page.get_by_role("button", name="Leave out: Lines").click()
    expect(page.locator("#progress")).to_have_text("No doubt is left")
    expect(page.get_by_role("button", name="Put back")).to_be_focused()
    assert downloaded(page, "Download CSV").read_text() == "1,2\n"
    page.get_by_role("button", name="Put back").click()
    expect(page.locator("#progress")).to_have_text("1 doubt to check")


def test_downloads_have_the_edits(page):
    open_review(page)
    page.keyboard.type("71 ")
    assert downloaded(page, "Download CSV").read_text() == "0815,12,3.5\n71,,-6\n40,19,3/4\n"
    assert downloaded(page, "Download Text").read_text().splitlines()[1] == "71\t\t-6"
    with zipfile.ZipFile(downloaded(page, "Download XLSX")) as book:
        assert b"<v>71</v>" in book.read("xl/worksheets/sheet1.xml")
    expect(page.locator("#notice")).to_contain_text("Downloaded marks.xlsx.")


def test_checked_numbers_are_kept_with_their_own_pictures(page):
    open_review(page, block(MARKS))
    page.keyboard.type("71")
    cell(page, 1, 1).fill("Name")
    cell(page, 1, 2).fill("-----")
    page.route("**/*", lambda route: route.abort())
    screen(page, "Improve")
    page.get_by_role("button", name="Keep as corrections").click()
    expect(page.locator("#notice")).to_contain_text("Kept 1 checked number")
    [sample] = corrections(page)
    image = Image.open(io.BytesIO(base64.b64decode(sample["image"].partition(",")[2])))
    assert (sample["label"], image.getpixel((10, 10))) == ("71", pytest.approx((255, 0, 0), abs=20))


def test_a_cell_has_one_correction_after_a_crop_too(page):
    open_review(page)
    page.keyboard.type("71")
    answer_with(page, reading(block([["7"], ["7"]])))
    for crop in (True, False):
        screen(page, "Improve")
        page.get_by_role("button", name="Keep as corrections").click()
        expect(page.locator("#notice")).to_contain_text("Kept 1")
        if crop:
            [first] = corrections(page)
            screen(page, "Table")
            page.get_by_role("button", name="Crop", exact=True).press("Enter")
            page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")
            expect(page.locator("#tables input")).to_have_count(2)
    [second] = corrections(page)
    assert second["image"] != first["image"]


def test_downloads_have_one_decimal_mark(page):
    open_review(page, block([["1,5", "2,5", "3.5"]]))
    assert downloaded(page, "Download Text").read_text() == "1,5\t2,5\t3,5\n"
    page.get_by_label("Decimal mark").select_option("point")
    assert downloaded(page, "Download Text").read_text() == "1.5\t2.5\t3.5\n"


def test_a_download_from_a_server_that_hangs_shows_progress_and_then_a_message(page):
    open_review(page)
    page.evaluate("() => { const after = AbortSignal.timeout; AbortSignal.timeout = () => after(700) }")
    page.route("**/export*", lambda route: None)
    page.get_by_role("button", name="Download CSV").click()
    expect(page.locator("#handing-over")).to_have_text("Making marks.csv…")
    expect(page.locator("#notice")).to_contain_text("Not downloaded. The server does not answer.")
