import json

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import choose, draw, picture, seven, zero

KEY = "inkdigit.corrections"
# As the first release stored it. Never change this: browsers hold such text.
FORMAT_1 = (
    '{"format":1,"samples":[{"label":7,"strokes":[[[0,0],[9,0],[4,20]]]},{"label":null,"strokes":[[[1,1]]]}]}'
)


def correct(page, reading, label):
    expect(page.locator("#digits")).to_have_text(reading)
    page.get_by_role("button", name=f"That was a {label}").click()
    expect(page.locator("#kept")).to_contain_text(f"Kept as {label}")


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return download.value.path().read_text()


def reopen(page, stored=None):
    if stored is not None:
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, stored])
    page.reload()
    page.locator("#collection summary").click()


def test_corrections_go_from_the_page_into_a_model(page, cli, tmp_path):
    # Wrong labels, which only training on this file can teach.
    draw(page, seven(120))
    draw(page, zero(340))
    correct(page, "70", 5)
    correct(page, "70", 6)
    choose(page, picture(seven()))
    correct(page, "7", 1)
    reopen(page)
    data, model = tmp_path / "corrections.jsonl", tmp_path / "mine.npz"
    data.write_text(downloaded(page))

    drawn, pictured = map(json.loads, data.read_text().splitlines())
    assert (drawn["label"], len(drawn["strokes"]), pictured["label"]) == (6, 1, 1)
    assert min(x for x, _ in drawn["strokes"][0]) > 330
    assert json.loads(cli("evaluate", "--data", data, "--json"))["accuracy"] == 0
    cli("train", "--from", "shipped", "--data", data, "--out", model)
    score = json.loads(cli("evaluate", "--model", model, "--data", data, "--json"))
    assert (score["count"], score["accuracy"]) == (2, 1)


def test_format_1_opens_and_can_be_reviewed(page):
    reopen(page, FORMAT_1)
    expect(page.locator("#samples li")).to_have_count(2)
    page.get_by_label("Label of correction 2").select_option("3")
    page.get_by_role("button", name="Remove correction 1").click()
    assert json.loads(downloaded(page)) == {"label": 3, "strokes": [[[1, 1]]]}
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove all").click()
    expect(page.locator("#samples li")).to_have_count(0)


@pytest.mark.parametrize(
    "stored", ['{"format":2,"samples":[]}', FORMAT_1[:50], '{"format":1,"samples":[{}]}']
)
def test_an_unreadable_store_is_left_alone_and_can_be_downloaded(page, stored):
    reopen(page, stored)
    expect(page.locator("#store-problem")).to_be_visible()
    page.get_by_role("button", name="Example: a 7").click()
    page.get_by_role("button", name="That was a 7").click()
    expect(page.locator("#kept")).to_contain_text("Not kept")
    assert downloaded(page) == stored


def test_two_tabs_add_to_one_collection(page):
    other = page.context.new_page()
    other.goto(page.url)
    for tab, digit in [(page, 3), (other, 7)]:
        tab.get_by_role("button", name=f"Example: a {digit}").click()
        correct(tab, str(digit), digit)
    expect(page.locator("#count")).to_have_text("2")
