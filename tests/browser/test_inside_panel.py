import pytest
from playwright.sync_api import expect

from tests.browser.gestures import draw, seven


def test_the_inside_is_asked_for_only_while_open_and_shows_the_real_values(page):
    with page.expect_request("**/read"):
        page.get_by_role("button", name="Example: a 3").click()
    with page.expect_response("**/read?inside=true") as reply:
        page.get_by_text("Inside the network").click()
    inside = reply.value.json()["digits"][0]["inside"]
    expect(page.locator("#outputs dd")).to_have_text([f"{output:.3f}" for output in inside["layers"][-1]])
    expect(page.locator("#features canvas")).to_have_count(8)
    expect(page.locator("#layers canvas")).to_have_count(len(inside["layers"]) - 1)
    expect(page.locator("#best-guess")).to_have_text("3")
    colours = page.locator("#glyph canvas").evaluate(
        "c => [...c.getContext('2d').getImageData(0, 0, 32, 32).data]"
    )
    assert colours[3::4] == pytest.approx([255 * value for row in inside["glyph"] for value in row], abs=1)


@pytest.mark.parametrize(
    ("kind", "values", "about"),
    [
        ("pixels", [[0.5] * 8] * 8, "8×8"),
        ("trajectory", [[0, step / 8, 0, 1, 0, 0] for step in range(16)], "path"),
    ],
)
def test_the_inside_of_other_models_leaves_out_what_they_lack(page, kind, values, about):
    def as_another_model(route):
        reading = route.fetch().json()
        inside = reading["digits"][0]["inside"]
        inside.update(features={"kind": kind, "values": values}, layers=inside["layers"][-1:], evidence=None)
        route.fulfill(json=reading)

    page.get_by_role("button", name="Example: a 3").click()
    page.route("**/read?inside=true", as_another_model)
    page.get_by_text("Inside the network").click()
    expect(page.locator("#about-features")).to_contain_text(about)
    expect(page.locator("#stages h3:visible")).to_have_text(["Glyph", "Features", "Outputs"])


def test_the_panel_does_not_contradict_an_answer_that_the_line_decided(page):
    def outvoted(route):
        reading = route.fetch().json()
        reading["digits"][0].update(digit=8, symbol="8")
        route.fulfill(json=reading)

    page.route("**/read?inside=true", outvoted)
    page.get_by_text("Inside the network").click()
    page.get_by_role("button", name="Example: a 3").click()
    expect(page.locator("#about-outputs")).to_contain_text("votes for 3, but the answer also weighs")
    expect(page.locator("#evidence-stage")).to_be_hidden()


def test_the_inside_of_a_long_number_waits_for_the_pen_to_lift(page):
    page.get_by_text("Inside the network").click()
    for left in range(20, 460, 90):
        draw(page, [(left + (x - 260) / 2, 100 + y / 2) for x, y in seven()])
    expect(page.locator("#announcement")).to_have_text("Read as 7 7 7 7 7.")
    with page.expect_response("**/read"):
        draw(page, [(520, 155), (510, 270)], lift=False)
    with page.expect_response("**/read?inside=true"):
        page.mouse.up()
    expect(page.locator("#digit-network")).to_have_css("opacity", "1")


def test_the_line_network_shows_its_strip_over_each_symbols_chances(page):
    page.get_by_role("button", name="Example: 2048").click()
    with page.expect_response("**/read?inside=true") as reply:
        page.get_by_text("Inside the network").click()
    [line] = reply.value.json()["lines"]
    expect(page.locator("#symbols li")).to_have_count(len(line["symbols"]))
    page.wait_for_function("() => document.querySelector('#strip').naturalWidth")
    strip, chances = (page.locator(part).bounding_box() for part in ("#strip", "#chances"))
    assert (strip["x"], strip["width"]) == (chances["x"], chances["width"])
    colours = page.locator("#chances canvas").evaluate(
        "c => [...c.getContext('2d').getImageData(0, 0, c.width, c.height).data]"
    )
    by_symbol = zip(*line["outputs"], strict=True)
    assert colours[3::4] == pytest.approx([255 * chance for row in by_symbol for chance in row], abs=1)


def test_the_page_network_shows_its_maps_over_the_page(page):
    page.get_by_role("button", name="Example: 2048").click()
    with page.expect_response("**/read?inside=true") as reply:
        page.get_by_text("Inside the network").click()
    [view] = reply.value.json()["maps"]
    expect(page.locator("#maps figcaption")).to_have_text(["Numbers", "Words", "Rules"])
    expect(page.locator("#maps .map").first).to_have_attribute("src", view["numbers"])
    page.wait_for_function("() => document.querySelector('#maps .seen').naturalWidth")
    assert page.locator("#maps .map").first.bounding_box() == page.locator("#maps .seen").first.bounding_box()
