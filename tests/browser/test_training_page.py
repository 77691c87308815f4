from playwright.sync_api import expect

RUN = {"timeout": 60_000}  # a run has the lowest priority on a machine that may be busy
LONG = "/lab?task=digits&methods=textbook&epochs=5000"


def test_settings_live_in_the_address_and_training_draws_a_curve_for_each_method(visit):
    page = visit("/lab?task=xor&methods=backprop&epochs=20")
    page.get_by_label("rprop").check()
    page.get_by_label("Hidden neurons").fill("3")
    page.get_by_label("Rate η").fill("0.001")
    assert page.evaluate("location.href").endswith(
        "/lab?task=xor&methods=backprop,rprop&hidden=3&rate=0.001&epochs=20"
    )
    page.reload()
    expect(page.locator("#runs h2")).to_have_text(["backprop 2-3-1, η = 0.001", "rprop 2-3-1, η = 0.001"])
    expect(page.locator(".formula").first).to_have_text("Δw = η·S")
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("status")).to_contain_text("Finished. backprop: Epoch 20", **RUN)
    assert page.locator("#chart polyline").evaluate_all("all => all.map(l => l.points.length)") == [20, 20]


def test_a_preset_trains_in_one_click_and_ends_with_a_change_of_methods(visit):
    page = visit("/lab", reduced_motion="reduce")
    page.get_by_role("button", name="Flat spot").click()
    expect(page.locator(".result").last).to_contain_text("Solved", **RUN)
    assert page.evaluate("location.href").endswith("?preset=flat-spot")
    page.get_by_label("adam").check()
    assert page.evaluate("location.href").endswith("?task=encoder&methods=backprop,flat-spot,adam")
    expect(page.locator("#story")).to_be_empty()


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
    expect(page.get_by_role("alert")).to_have_text("Set hidden from 1 to 128.")
    page.get_by_label("Hidden neurons").fill("")
    page.route(
        "**/lab/run", lambda route: route.fulfill(status=503, json={"detail": "Busy.", "code": "busy"})
    )
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("alert")).to_have_text("Busy.")
    page.context.set_offline(True)
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("alert")).to_have_text("The server cannot be reached.")
