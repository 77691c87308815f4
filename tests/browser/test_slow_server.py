"""The page when the server is slow, gone or unwilling."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import choose, draw, ink_on_screen, picture, seven, zero


def test_a_late_reply_does_not_overwrite_a_newer_one(page):
    held = []
    page.route("**/read", lambda route: route.continue_() if held else held.append(route))
    page.get_by_role("button", name="Example: a 3").click()
    page.get_by_role("button", name="Example: a 7").click()
    expect(page.locator("#digits")).to_have_text("7")
    with page.expect_event("requestfinished", lambda request: request == held[0].request):
        held[0].continue_()
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert held[0].request.response().json()["text"] == "3"
    assert page.locator("#digits").text_content() == "7"


def test_an_older_picture_does_not_overtake_a_newer_one(page):
    held = []
    page.route("**/preview*", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/preview*"):
        choose(page, picture(zero()))
    choose(page, picture(seven()))
    expect(page.locator("#digits")).to_have_text("7")
    with page.expect_event("requestfinished", lambda request: request == held[0].request):
        held[0].continue_()
    assert ink_on_screen(page, seven()[1])
    assert page.locator("#digits").text_content() == "7"


def test_an_old_answer_is_marked_while_the_server_stalls(page):
    draw(page, seven(120))
    expect(page.locator("#announcement")).to_contain_text("Read as 7")
    held = []
    page.route("**/read", lambda route: held.append(route))
    draw(page, zero(260))
    expect(page.locator("#verdict")).to_have_text("Waiting for the server…")
    expect(page.locator("#digits")).not_to_have_css("opacity", "1")
    expect(page.get_by_role("button", name="That was a 7")).to_be_disabled()
    held[-1].continue_()
    expect(page.locator("#digits")).to_have_text("70")
    expect(page.locator("#digits")).to_have_css("opacity", "1")


def test_the_page_asks_again_until_the_server_is_back(page):
    page.route("**/read", lambda route: route.abort())
    draw(page, seven())
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert ink_on_screen(page, seven()[1])
    page.unroute("**/read")
    expect(page.locator("#digits")).to_have_text("7")
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize(
    "refuse",
    [
        lambda route: route.abort("connectionreset"),
        lambda route: route.fulfill(status=413, body="<h1>413</h1>"),
    ],
    ids=["by hanging up", "by a proxy"],
)
def test_a_refused_upload_is_not_blamed_on_the_connection(page, refuse):
    page.route("**/read", refuse)
    choose(page, picture(seven()))
    expect(page.get_by_role("alert")).to_contain_text("too large")


def test_an_empty_file_is_refused_in_plain_words(page):
    choose(page, b"")
    expect(page.get_by_role("alert")).to_have_text("This file is empty.")


@pytest.mark.parametrize(("width", "height"), [(740, 360), (360, 640), (1100, 800)])
def test_a_failure_of_the_server_is_in_view_and_can_be_tried_again(visit, width, height):
    page = visit(viewport={"width": width, "height": height})
    page.route("**/read", lambda route: route.fulfill(status=500, body="Internal Server Error"))
    draw(page, seven())
    retry = page.get_by_role("button", name="Try again")
    expect(page.get_by_role("alert")).to_contain_text("status 500")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(retry).to_be_in_viewport(ratio=1)
    page.unroute("**/read")
    retry.click()
    expect(page.locator("#digits")).to_have_text("7")
    expect(retry).to_be_hidden()
