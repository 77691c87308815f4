"""Copies of one form: the editor, failed checks, unmatched pages and learning."""

import itertools
import json

import pytest
from playwright.sync_api import expect

from inkdigit.forms.form import form_from
from inkdigit.imaging.picture import Picture
from tests.browser.gestures import downloaded, on_screen
from tests.browser.replies import MARKS, add_files, answer_with, block, cell_box, reading, screen, sheet_file
from tests.browser.test_both_pages import LOOKS, assert_accessible_and_fits

JPEG = sheet_file("JPEG")
NAMES = ["total", "first part", "rest"]
STRANGER = {"file": "", "page": 1, "matched": False, "reason": "other_form", "fields": {}, "turned": 0}


def form_file(**changes):
    boxes = [cell_box(row, 0) for row in range(3)]
    corners = [[[x, y], [x + w, y], [x + w, y + h], [x, y + h]] for x, y, w, h in boxes]
    fields = [
        {"name": name, "corners": each, "kind": "integer"} for name, each in zip(NAMES, corners, strict=True)
    ]
    form = {"picture": "pages/a.jpg", "fields": fields, "checks": ['total = "first part" + rest']}
    return json.dumps(form | changes).encode()


def record(*texts):
    fields = {
        name: {
            "text": text.lstrip("~"),
            "confidence": 0.9,
            "doubtful": "~" in text,
            "guesses": [],
            "box": cell_box(row, 0),
        }
        for row, (name, text) in enumerate(zip(NAMES, texts, strict=True))
    }
    return STRANGER | {"matched": True, "reason": None, "fields": fields}


def answer_in_turn(page, url, *records):
    turns = itertools.cycle(records)
    page.route(url, lambda route: route.fulfill(json={"records": [next(turns)]}))


def open_pile(page, *records):
    answer_with(page, reading(block(MARKS)))
    answer_in_turn(page, "**/read/form", *records)
    add_files(page, form_json=form_file(), **{f"{name}_jpg": JPEG for name in "abc"[: len(records)]})
    expect(page.locator("#sheet-name")).to_contain_text("a.jpg")
    expect(page.get_by_role("button", name="Download Text")).to_be_hidden()
    expect(page.locator("#reading")).to_be_hidden()


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def test_a_form_is_marked_by_keyboard_and_pointer_and_the_command_takes_its_file(page):
    answer_with(page, reading(block(MARKS)))
    add_files(page, a_jpg=JPEG, b_jpg=JPEG)
    page.get_by_role("button", name="Mark the fields").click()
    page.get_by_role("button", name="Proposed field 1").press("Enter")
    page.get_by_role("button", name="Take its column").press("Enter")
    page.get_by_role("button", name="Field field1").press("Shift+ArrowRight")
    page.keyboard.press("Enter")
    for name in ["total", "first", "rest"]:
        page.keyboard.type(name + "\n")
    page.get_by_label("Greatest").fill("99")
    page.get_by_role("button", name="+ Check").click()
    for name in ["total", "first", "rest"]:
        page.get_by_role("button", name=f"Field {name}").press("Enter")
    page.get_by_role("button", name="Add the check").click()
    page.get_by_role("button", name="Field first").press("Enter")
    page.keyboard.type("first part")
    for drag in ([(20, 10), (120, 50)], [(50, 30), (60, 35)]):  # draws a field, and moves it
        start, end = on_screen(page, drag, "#form-paper")
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()

    content = downloaded(page, "↓ form.json").read_bytes()
    assert [each.name for each in form_from(content, None, Picture).fields] == [*NAMES, "field4"]
    form = json.loads(content)
    assert form["checks"] == ['total = "first part" + rest']
    assert (form["fields"][0]["corners"][2], form["fields"][2]["max"]) == ([241.6, 170], 99)
    assert form["fields"][3]["corners"][0] == pytest.approx([30, 15], abs=2)


def test_failed_checks_are_mended_or_accepted_and_a_stranger_is_typed_by_hand(page):
    open_pile(page, record("12", "5", "1"), record("9", "4", "4"), STRANGER)
    screen(page, "Check")
    expect(page.locator("#stop canvas")).to_have_count(3)
    expect(page.locator("#stop-about")).to_have_text("It fails: 12 on the left, 6 on the right.")
    page.keyboard.type("\n\n7")
    expect(page.locator("#stop-about")).to_have_text("✓ It holds.")
    page.keyboard.press("Enter")
    page.keyboard.press("Control+Enter")
    page.get_by_role("button", name="Type it by hand").click()
    page.keyboard.type("3\n1\n2 ")
    assert downloaded(page, "Download CSV").read_text("utf-8-sig").splitlines() == [
        "file,page,total,first part,rest,doubtful,failed_checks,reason",
        "a.jpg,1,12,5,7,,,",
        'b.jpg,1,9,4,4,,"total = ""first part"" + rest",',
        "c.jpg,1,3,1,2,,,",
    ]


def test_a_bad_form_file_says_why(page):
    answer_with(page, reading(block(MARKS)))
    add_files(page, a_jpg=JPEG, form_json=form_file(checks=["total = other"]))
    expect(page.locator("#notice")).to_contain_text("No field of numbers is called “other”.")


def test_learning_reads_the_unchecked_cells_again_and_says_what_changed(page):
    open_pile(page, record("~12", "~5", "7"))
    screen(page, "Check")
    page.keyboard.type("13\n")
    page.route("**/lab/pile/learn", lambda route: route.fulfill(body='[{"weights": "dHVuZWQ="}]\n'))
    answer_in_turn(page, "**/lab/pile/read", record("19", "6", "7"))
    screen(page, "Improve")
    with page.expect_request("**/lab/pile/learn") as request:
        page.get_by_role("button", name="Learn from this pile").click()
    assert [crop.get("label") for crop in request.value.post_data_json["crops"]] == ["13", None, None]
    expect(page.locator("#learned")).to_contain_text("1 unchecked cell changed")
    expect(page.locator("#changes")).to_contain_text("Was 5.")
    assert downloaded(page, "Download the weights").read_bytes() == b"tuned"
    assert "a.jpg,1,13,6,7,,," in downloaded(page, "Download CSV").read_text()


@pytest.mark.parametrize("look", LOOKS, ids=["light desktop", "dark phone"])
def test_every_screen_is_accessible(visit, look):
    page = visit(**look)
    open_pile(page, record("12", "5", "1"), record("9", "~4", "5"), STRANGER)
    for name in ["Pages", "Check", "Table", "Columns", "Improve", "Form"]:
        screen(page, name)
        if name == "Form":
            page.get_by_role("button", name="Field rest").click()
        assert_accessible_and_fits(page)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start again").click()
    screen(page, "Table")
    expect(field(page, "Row 1, column 1")).to_be_visible()
    assert_accessible_and_fits(page)
