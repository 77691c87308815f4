from playwright.sync_api import expect

import inkdigit
from tests.browser.gestures import PHONE

RUN = {"timeout": 60_000}  # a run has the lowest priority on a machine that may be busy
LONG = "/lab?task=encoder&methods=backprop&epochs=5000&hidden=128,128,128&batch=1&rate=0.0001"


def test_settings_live_in_the_address_and_training_draws_a_curve_for_each_method(visit):
    page = visit("/lab?task=xor&methods=backprop&epochs=20", reduced_motion="reduce")
    page.get_by_role("checkbox", name="rprop").check()
    page.get_by_label("Hidden neurons").fill("3")
    page.get_by_label("Rate η").fill("0.001")
    assert page.evaluate("location.href").endswith(
        "/lab?task=xor&methods=backprop,rprop&hidden=3&rate=0.001&epochs=20"
    )
    page.reload()
    expect(page.locator("#runs h2")).to_have_text(["backprop 2-3-1, η = 0.001", "rprop 2-3-1, η = 0.001"])
    expect(page.locator(".formula").first).to_have_text("Δw = −η·g")
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("status")).to_contain_text("Finished. backprop: Not solved in 20 epochs", **RUN)
    assert page.locator("#chart polyline").evaluate_all("all => all.map(l => l.points.length)") == [20, 20]


def test_a_preset_trains_in_one_click_takes_more_methods_and_says_when_it_ends(visit):
    page = visit("/lab", reduced_motion="reduce", viewport={"width": 1280, "height": 640})
    page.get_by_role("button", name="Flat spot").click()
    expect(page.locator(".result").last).to_contain_text("Solved", **RUN)
    expect(page.locator(".result").last).to_be_in_viewport(ratio=1)
    assert page.evaluate("location.href").endswith("?preset=flat-spot")
    page.get_by_role("checkbox", name="adam").check()
    assert page.evaluate("location.href").endswith("?preset=flat-spot&methods=backprop,flat-spot,adam")
    expect(page.locator("#story")).to_contain_text("You added adam, which has the same net")
    page.get_by_label("Task").select_option("xor")
    expect(page.locator("#notice")).to_contain_text("left the preset “Flat spot”")
    expect(page.locator("#story")).to_be_empty()


def test_a_decimal_comma_is_read_and_back_and_forward_restore_the_settings(visit):
    page = visit("/lab?task=xor&methods=backprop")
    heading = page.locator("#runs h2")
    page.get_by_label("Rate η").press_sequentially("0,5")
    expect(heading).to_have_text("backprop 2-4-1, η = 0.5")
    page.get_by_label("Hidden neurons").fill("3")
    expect(heading).to_have_text("backprop 2-3-1, η = 0.5")
    page.go_back()
    page.go_back()
    expect(heading).to_have_text("backprop 2-4-1, η = 40")
    page.go_forward()
    expect(page.get_by_label("Rate η")).to_have_value("0,5")
    expect(heading).to_have_text("backprop 2-4-1, η = 0.5")


def test_the_settings_on_offer_follow_the_methods_and_a_bad_one_in_a_link_is_named(visit):
    page = visit("/lab?methods=backprop&momentum=much")
    expect(page.get_by_role("alert")).to_have_text("“Momentum α” must be a number, not much.")
    page.get_by_label("Momentum α").fill("0.5")
    expect(page.locator("#runs pre")).to_contain_text("--momentum 0.5")
    expect(page.get_by_label("Grow k⁺")).to_be_hidden()
    page.get_by_role("checkbox", name="rprop").check()
    expect(page.get_by_label("Grow k⁺")).to_have_attribute("placeholder", "1.2")


def test_a_finished_run_on_digits_can_be_tried_and_downloaded(visit, tmp_path):
    page = visit("/lab?methods=adam&epochs=10", reduced_motion="reduce")
    page.get_by_role("button", name="Train").click()
    expect(page.locator(".result")).to_contain_text("on drawings", **RUN)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download adam").click()
    download.value.save_as(tmp_path / "adam.npz")
    downloaded = inkdigit.load(tmp_path / "adam.npz")

    page.get_by_role("button", name="Try it").click()
    page.locator("#pad").hover(position={"x": 150, "y": 50})
    pad = page.locator("#pad").bounding_box()
    page.mouse.down()
    for x, y in [(270, 50), (200, 250)]:
        page.mouse.move(pad["x"] + x, pad["y"] + y, steps=5)
    with page.expect_request("**/lab/try") as asked:
        page.mouse.up()
    answer = downloaded.predict(strokes=asked.value.post_data_json["strokes"])
    best = answer.outputs.index(answer.confidence)
    expect(page.locator("#trial-answer")).to_contain_text(f"{best} (output {answer.confidence:.2f})")


def test_the_curve_grows_until_it_is_stopped(visit):
    page = visit(LONG)
    page.get_by_role("button", name="Train").click()
    expect(page.locator(".result")).to_contain_text("Epoch", **RUN)
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("status")).to_have_text("Stopped.")
    expect(page.locator("#chart polyline")).to_have_count(1)


def test_bad_settings_a_busy_server_and_an_absent_one_are_explained(visit):
    page = visit("/lab?task=<b>&methods=backprop,<i>&hidden=9999")
    expect(page.get_by_role("alert")).to_have_text("Set “Hidden neurons” from 1 to 128.")
    expect(page.locator("#notice")).to_contain_text("task=<b>, methods=<i>")
    page.get_by_label("Hidden neurons").fill("")
    page.route(
        "**/lab/run", lambda route: route.fulfill(status=503, json={"detail": "Busy.", "code": "busy"})
    )
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("alert")).to_contain_text("busy")
    page.context.set_offline(True)
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("alert")).to_have_text("The server cannot be reached.")


def test_a_problem_stands_beside_its_field_on_a_phone(visit):
    page = visit("/lab?methods=backprop", **PHONE)
    rate, alert = page.get_by_label("Rate η"), page.get_by_role("alert")
    rate.fill("abc")
    expect(rate).to_have_attribute("aria-invalid", "true")
    for act in (rate.focus, page.get_by_role("button", name="Train").click, page.reload):
        act()
        expect(alert).to_have_text("“Rate η” must be a number, not abc.")
        expect(alert).to_be_in_viewport(ratio=1)
        expect(rate).to_be_in_viewport(ratio=1)
    rate.fill("1")
    expect(alert).to_be_hidden()
    expect(rate).not_to_have_attribute("aria-invalid", "true")
    page.get_by_role("checkbox", name="backprop").uncheck()
    expect(page.locator(".methods + #problem")).to_contain_text("Choose from 1 to 6")


def test_a_method_that_cannot_run_leaves_the_others(visit):
    page = visit("/lab?methods=backprop,adam,levenberg-marquardt&hidden=40")
    expect(page.locator("#notice")).to_contain_text("levenberg-marquardt is left out")
    expect(page.locator("#results b")).to_have_text(["backprop", "adam"])
