import json
import shlex
import subprocess

import httpx2
import pytest
from playwright.sync_api import expect

from tests.browser.gestures import PHONE, choose, draw, ink_on_screen, on_screen, picture, seven, zero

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
    draw(page, zero(340))
    expect(page.locator("#announcement")).to_have_text("Read as 7 0.")
    expect(page.locator("#boxes div")).to_have_count(2)
    expect(page.locator("#bars .best b")).to_have_text("0")
    page.mouse.click(*on_screen(page, [(140, 200)])[0])
    expect(page.locator("#bars .best b")).to_have_text("7")
    assert not ink_on_screen(page, (140, 200))
    page.get_by_role("radio", name="7").press("ArrowRight")
    expect(page.locator("#verdict")).to_contain_text("Digit 2 of 2")
    expect(page.get_by_role("radio", name="0")).to_be_focused()


def test_undo_redo_and_clear(page):
    draw(page, seven(120))
    draw(page, zero(340))
    for key, text in [("Control+z", "7"), ("Control+Shift+Z", "70"), ("Delete", ""), ("Control+z", "70")]:
        page.keyboard.press(key)
        expect(page.locator("#digits")).to_have_text(text)


def test_the_examples_read_as_their_names_say(page):
    for name, text in [("a 3", "3"), ("a 7", "7"), ("2048", "2048"), ("a letter", "?")]:
        page.get_by_role("button", name=f"Example: {name}").press("Enter")
        expect(page.locator("#digits")).to_have_text(text)
    expect(page.locator("#verdict")).to_have_text("This does not look like a digit.")


def test_an_unsure_answer_names_its_best_guess(page):
    outputs = [0, 0, 0, 0, 0.45, 0, 0, 0, 0, 0.4]
    unsure = {
        "digit": None,
        "confidence": 0.45,
        "outputs": outputs,
        "reason": "uncertain",
        "box": [9, 9, 9, 9],
    }
    page.route("**/read", lambda route: route.fulfill(json={"text": "?", "digits": [unsure]}))
    draw(page, seven())
    expect(page.locator("#verdict")).to_have_text("Too unsure to say. The best guess is 4, at only 45%.")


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


def test_an_unreachable_server_loses_no_drawing(page):
    page.route("**/read", lambda route: route.abort())
    draw(page, seven())
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert ink_on_screen(page, seven()[1])
    page.unroute("**/read")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#digits")).to_have_text("7")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_turned_photo_is_shown_upright_with_its_boxes_on_the_ink(page):
    choose(page, picture(seven(120), zero(340), kind="JPEG", turned=True))
    expect(page.locator("#digits")).to_have_text("70")
    assert ink_on_screen(page, seven(120)[1])
    box = page.locator("#boxes .selected").bounding_box()
    centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert centre == pytest.approx(on_screen(page, [(400, 225)])[0], abs=6)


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


def test_a_picture_that_the_browser_cannot_show_is_still_read(page):
    choose(page, picture(seven(), kind="TIFF"), "<b>scan.tiff")
    expect(page.locator("#digits")).to_have_text("7")
    expect(page.locator("#hint")).to_have_text("This browser cannot show <b>scan.tiff.")


def test_a_refused_file_says_why_and_undo_brings_the_drawing_back(page, server):
    draw(page, seven())
    choose(page, b"not a picture")
    refusal = httpx2.post(f"{server}/read", content=b"not a picture", headers={"Content-Type": "image/png"})
    expect(page.get_by_role("alert")).to_have_text(refusal.json()["detail"])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#digits")).to_have_text("7")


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
    expect(page.locator("#stages h2:visible")).to_have_text(["Glyph", "Features", "Outputs"])


def test_copying_works_where_plain_http_hides_the_clipboard(page):
    page.context.grant_permissions(["clipboard-read"])
    page.evaluate("window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard")
    draw(page, seven())
    page.get_by_role("button", name="Copy as curl").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert page.evaluate("clipboard.readText()").startswith("curl ")


def copied_command(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy as curl").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    return page.evaluate("navigator.clipboard.readText()")


def test_the_curl_command_repeats_the_request(page):
    draw(page, seven())
    _, url, _, header, _, body = shlex.split(copied_command(page))
    assert httpx2.post(url, content=body, headers=[header.split(": ")]).json()["text"] == "7"
    assert len(json.loads(body)["strokes"]) == 1


def test_a_file_name_stays_text_in_the_curl_command(page):
    name = """it's $HOME `and` "more".png"""
    choose(page, picture(seven()), name)
    expect(page.locator("#digits")).to_have_text("7")
    arguments = copied_command(page).removeprefix("curl")
    words = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {arguments}"], text=True).splitlines()
    assert words[-1] == f"@./{name}"
