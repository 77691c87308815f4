import json
import random
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import (
    PHONE,
    PHONE_ON_ITS_SIDE,
    choose,
    clipboard,
    draw,
    ink_on_screen,
    on_screen,
    picture,
    seven,
    zero,
)
from tests.browser.replies import answer_with, block, reading

OUTPUTS = "bars => bars.map(bar => Number(bar.style.getPropertyValue('--output')))"


def test_it_answers_during_the_stroke_and_announces_after_it(page):
    draw(page, seven(), lift=False)
    expect(page.locator("#digits")).to_have_text("7")
    expect(page.locator("#announcement")).not_to_contain_text("7")
    with page.expect_response("**/read") as reply:
        page.mouse.up()
    expect(page.locator("#announcement")).to_contain_text("Read as 7")
    assert page.locator("#bars li").evaluate_all(OUTPUTS) == reply.value.json()["digits"][0]["outputs"]


def test_each_digit_of_a_number_is_boxed_and_selectable(page):
    draw(page, seven(120))
    draw(page, zero(260))
    expect(page.locator("#announcement")).to_have_text("Read as 7 0.")
    expect(page.locator("#boxes rect")).to_have_count(2)
    expect(page.locator("#bars .best b")).to_have_text("0")
    page.mouse.click(*on_screen(page, [(140, 200)])[0])
    expect(page.locator("#bars .best b")).to_have_text("7")
    assert not ink_on_screen(page, (140, 200))
    page.get_by_role("radio", name="7").press("ArrowRight")
    expect(page.locator("#verdict")).to_contain_text("Character 2 of 2")
    expect(page.get_by_role("radio", name="0")).to_be_focused()


def test_a_tap_on_a_lone_digit_adds_no_dot_but_one_at_its_foot_does(page):
    draw(page, seven())
    expect(page.locator("#boxes rect")).to_have_count(1)
    for point, is_dot in [((290, 200), False), ((372, 335), True)]:
        page.mouse.click(*on_screen(page, [point])[0])
        assert ink_on_screen(page, point) == is_dot


def test_signs_spaces_and_lines_are_shown_as_written(page):
    reply = reading(block([["-3.5", "12"], ["7"]], "lines"))
    answer_with(page, reply)
    draw(page, seven())
    expect(page.locator("#announcement")).to_have_text("Read as a minus 3 a point 5; 1 2; 7.")
    assert page.locator("#digits").text_content() == reply["text"]
    tops = [page.get_by_role("radio", name=name).bounding_box()["y"] for name in "317"]
    assert tops[0] == tops[1] < tops[2]
    page.get_by_role("radio", name="a point").click()
    expect(page.locator("#verdict")).to_have_text("Character 3 of 7. Read as a point, 99% sure.")
    expect(page.get_by_label("The whole number")).to_have_value("-3.5")


@pytest.mark.parametrize("screen", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_phone_shows_the_answer_with_the_ink(visit, screen):
    page = visit(**screen)
    for give in (lambda: draw(page, seven()), lambda: choose(page, picture(seven()))):
        give()
        expect(page.locator("#digits")).to_have_text("7")
        for part in ("#pad", "#digits", "#verdict"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_drawing_survives_a_reload_and_back(page, server):
    draw(page, seven())
    page.reload()
    expect(page.locator("#digits")).to_have_text("7")
    page.goto(f"{server}/healthz")
    page.go_back()
    expect(page.locator("#digits")).to_have_text("7")
    assert ink_on_screen(page, seven()[1])


def test_undo_works_on_a_cyrillic_keyboard(page):
    draw(page, seven())
    page.dispatch_event("body", "keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    assert not ink_on_screen(page, seven()[1])


def test_undo_redo_and_clear(page):
    draw(page, seven(120))
    draw(page, zero(260))
    for key, text in [("Control+z", "7"), ("Control+Shift+Z", "70"), ("Delete", ""), ("Control+z", "70")]:
        page.keyboard.press(key)
        expect(page.locator("#digits")).to_have_text(text)


def test_the_examples_read_as_their_names_say(page):
    for name, text in [("a 3", "3"), ("a 7", "7"), ("2048", "2048"), ("a sum", "3.5+12"), ("a letter", "?")]:
        page.get_by_role("button", name=f"Example: {name}").press("Enter")
        expect(page.locator("#digits")).to_have_text(text)
    expect(page.locator("#verdict")).to_have_text("This does not look like a digit or a sign.")


def test_an_unsure_answer_names_its_best_guess(page):
    outputs = [0, 0, 0, 0, 0.45, 0, 0, 0, 0, 0.4]
    reply = reading(block([["?"]], "lines"))
    reply["digits"][0].update(confidence=0.45, outputs=outputs, reason="uncertain")
    answer_with(page, reply)
    draw(page, seven())
    expect(page.locator("#verdict")).to_have_text("Too unsure to say. The best guess is 4, at only 45%.")


def test_copying_works_where_plain_http_hides_the_clipboard(page):
    page.context.grant_permissions(["clipboard-read"])
    page.evaluate("window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard")
    draw(page, seven())
    page.get_by_role("button", name="Copy as curl").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert page.evaluate("clipboard.readText()").startswith("curl ")


def copied_command(page):
    page.get_by_role("button", name="Copy as curl").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    return clipboard(page)


@pytest.mark.parametrize("points", [40, 8000], ids=["short", "too long for an argument"])
def test_the_curl_command_gets_the_pages_very_answer(page, points):
    rng = random.Random(0)
    stroke = [[round(300 + rng.random() * 9, 1), round(100 + 200 * at / points, 1)] for at in range(points)]
    page.evaluate("strokes => sessionStorage.setItem('inkdigit.input', JSON.stringify({strokes}))", [stroke])
    with page.expect_response("**/read") as reply:
        page.reload()
    printed = subprocess.run(["sh"], input=copied_command(page), capture_output=True, text=True, check=True)
    assert json.loads(printed.stdout) == reply.value.json()


def test_one_stroke_is_never_two_characters_until_the_pen_lifts(page):
    def answer(route):
        text = {2: "-", 3: "-7", 4: "7", 5: "72"}[len(route.request.post_data_json["strokes"][-1])]
        reply = reading(block([[text]], "line"))
        for character, left in zip(reply["digits"], (100, 250), strict=False):
            character["box"] = [left, 100, 100, 20]
        route.fulfill(json=reply)

    def shown_at(point):
        with page.expect_event("requestfinished"):
            page.mouse.move(*on_screen(page, [point])[0])
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return page.locator("#digits").text_content()

    page.route("**/read", answer)
    draw(page, [(100, 100)], lift=False)
    assert [shown_at(point) for point in [(400, 100), (350, 200), (300, 300), (400, 300)]] == list("--77")
    page.mouse.up()
    expect(page.locator("#digits")).to_have_text("72")


def test_a_file_name_stays_text_in_the_curl_command(page):
    name = """it's $HOME `and` "more".png"""
    choose(page, picture(seven()), name)
    expect(page.locator("#digits")).to_have_text("7")
    arguments = copied_command(page).removeprefix("curl")
    words = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {arguments}"], text=True).splitlines()
    assert words[-1] == f"@./{name}"
