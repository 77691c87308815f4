import json
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.gestures import choose, corrections, downloaded, draw, picture, seven, zero
from tests.browser.replies import answer_with, block, reading

KEY = "inkdigit.corrections"
# As the first release stored it. Never change this: browsers hold such text.
FORMAT_1 = (
    '{"format":1,"samples":[{"label":7,"strokes":[[[0,0],[9,0],[4,20]]]},{"label":null,"strokes":[[[1,1]]]}]}'
)


def correct(page, read, label):
    expect(page.locator("#digits")).to_have_text(read)
    if isinstance(label, int):
        page.get_by_role("button", name=f"That was a {label}").click()
    else:
        page.get_by_label("The whole number").fill(label)
        page.keyboard.press("Enter")
    expect(page.locator("#kept")).to_contain_text(f"Kept as {label}")


def reopen(page, stored=None):
    if stored is not None:
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, stored])
    page.reload()
    page.locator("#collection summary").click()


def test_the_commands_read_the_download_as_digits_and_lines(page, cli, tmp_path):
    draw(page, zero())
    correct(page, "0", 5)
    correct(page, "0", 0)
    choose(page, picture(seven()))
    correct(page, "7", 7)
    choose(page, picture(seven(120), zero(260)))
    correct(page, "70", "70")
    page.get_by_role("button", name="Example: 2048").click()
    correct(page, "2048", "2043")
    reopen(page)
    data = tmp_path / "corrections.jsonl"
    data.write_text(downloaded(page).read_text())

    assert [json.loads(line)["label"] for line in data.read_text().splitlines()] == [0, 7, "70", "2043"]
    score = json.loads(cli("evaluate", "--data", data, "--json"))
    assert (score["count"], score["digits"]["count"], score["accuracy"]) == (4, 2, 3 / 4)


def test_a_digit_that_was_split_is_kept_whole(page):
    answer_with(page, reading(block([["11"]], "lines")))
    draw(page, [(120, 80), (90, 130), (200, 130)])
    draw(page, [(180, 80), (180, 165)])
    expect(page.get_by_role("button", name="That was a 4")).to_be_disabled()
    correct(page, "11", "4")
    [sample] = corrections(page)
    assert (sample["label"], len(sample["strokes"])) == ("4", 2)


def test_a_number_is_kept_with_its_own_strokes_and_a_label_that_can_be_read(page):
    answer_with(page, reading(block([["11", "111"]], "lines")))
    for x in (120, 180, 270, 320, 370):
        draw(page, [(x, 80), (x, 160)])
    page.get_by_label("The whole number").fill("one")
    page.get_by_role("button", name="Keep", exact=True).click()
    expect(page.locator("#kept")).to_contain_text("Not kept. Use digits")
    correct(page, "11 111", "1/1")
    [sample] = corrections(page)
    assert [stroke[0][0] for stroke in sample["strokes"]] == pytest.approx([270, 320, 370], abs=1)


def test_a_late_answer_does_not_wipe_what_is_being_typed(page):
    draw(page, seven(120))
    expect(page.locator("#digits")).to_have_text("7")
    held = []
    page.route("**/read*", lambda route: held.append(route))
    page.clock.install(time=0)
    page.clock.pause_at(60)  # or on a slow machine the page would stop waiting, and disable the field
    draw(page, zero(260))
    page.get_by_label("The whole number").fill("16")
    page.clock.resume()
    page.unroute("**/read*")
    for route in held:
        with suppress(Error):  # the page has already given this request up
            route.continue_()
    expect(page.locator("#digits")).to_have_text("70")
    expect(page.get_by_label("The whole number")).to_have_value("16")


def test_correcting_a_photo_needs_no_server(page):
    choose(page, picture(seven(120), zero(260)))
    expect(page.locator("#digits")).to_have_text("70")
    page.route("**/*", lambda route: route.abort())
    correct(page, "70", "10")
    assert corrections(page)[0]["image"].startswith("data:image/")


def test_format_1_opens_whole_and_can_be_reviewed(page):
    reopen(page, FORMAT_1)
    expect(page.locator("#samples li")).to_have_count(2)
    lines = downloaded(page).read_text().splitlines()
    assert list(map(json.loads, lines)) == [
        each | {"exact": True} for each in json.loads(FORMAT_1)["samples"]
    ]
    page.get_by_label("Label of correction 2").fill("3")
    page.get_by_role("button", name="Remove correction 1").click()
    assert json.loads(downloaded(page).read_text()) == {"label": 3, "strokes": [[[1, 1]]], "exact": True}
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove all").click()
    expect(page.locator("#samples li")).to_have_count(0)
    expect(page.locator("#collection summary")).to_be_focused()


def test_a_double_click_removes_one_correction_and_that_can_be_undone(page):
    reopen(page, FORMAT_1)
    page.get_by_role("button", name="Remove correction 1").dblclick()
    expect(page.locator("#count")).to_have_text("1")
    expect(page.get_by_role("button", name="Undo the removal of correction 1")).to_be_focused()
    page.keyboard.press("Enter")
    assert corrections(page) == json.loads(FORMAT_1)["samples"]


@pytest.mark.parametrize(("agrees", "words"), [("true", "has agreed"), ("false", "seven days")])
def test_keeping_asks_for_lasting_storage_and_tells_the_answer(page, agrees, words):
    page.add_init_script(f"""navigator.storage.persist = async () => window.asked = true;
        navigator.storage.persisted = async () => window.asked && {agrees};""")
    reopen(page)
    page.get_by_role("button", name="Example: a 7").click()
    correct(page, "7", 1)
    expect(page.locator("#collection").get_by_text(words)).to_be_visible()
    assert page.evaluate("asked")


@pytest.mark.parametrize(
    "stored", ['{"format":2,"samples":[]}', FORMAT_1[:50], '{"format":1,"samples":[{}]}']
)
def test_an_unreadable_store_is_left_alone_and_can_be_downloaded(page, stored):
    reopen(page, stored)
    expect(page.locator("#store-problem")).to_be_visible()
    page.get_by_role("button", name="Example: a 7").click()
    page.get_by_role("button", name="That was a 7").click()
    expect(page.locator("#kept")).to_contain_text("Not kept")
    assert downloaded(page).read_text() == stored


def test_two_tabs_add_to_one_collection(page):
    other = page.context.new_page()
    other.goto(page.url)
    for tab, digit in [(page, 3), (other, 7)]:
        tab.get_by_role("button", name=f"Example: a {digit}").click()
        correct(tab, str(digit), digit)
    expect(page.locator("#count")).to_have_text("2")


def test_with_storage_full_a_new_label_stays_and_can_be_downloaded(page):
    reopen(page, FORMAT_1)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.get_by_label("Label of correction 2").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#store-problem")).to_contain_text("download them")
    expect(page.get_by_label("Label of correction 2")).to_have_value("3")
    assert json.loads(downloaded(page).read_text().splitlines()[1])["label"] == 3
