"""The faults that canvas pages are known for."""

from playwright.sync_api import expect

from tests.browser.gestures import PHONE, draw, ink_on_screen, on_screen, seven, touch


def test_a_vertical_touch_stroke_draws_and_does_not_scroll(visit):
    page = visit(**PHONE)
    assert page.evaluate("document.documentElement.scrollHeight > innerHeight")
    touch(page, [(320, y) for y in range(400, 39, -40)])
    expect(page.locator("#digits")).to_have_text("1")
    assert page.evaluate("scrollY") == 0
    assert ink_on_screen(page, (320, 60))


def test_ink_lands_under_the_pointer_at_a_pixel_ratio_of_one_and_a_half(visit):
    page = visit(device_scale_factor=1.5, viewport={"width": 900, "height": 700})
    draw(page, [(600, 300), (600, 400)])
    assert [ink_on_screen(page, (x, 390)) for x in (590, 600, 610)] == [False, True, False]
    assert page.locator("#pad").evaluate("pad => Math.abs(pad.width - 1.5 * pad.clientWidth) <= 1")


def test_resizing_and_rotating_keep_the_drawing(page):
    draw(page, seven())
    for width, height in [(360, 640), (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        assert ink_on_screen(page, seven()[1])
    expect(page.locator("#digits")).to_have_text("7")


def test_release_outside_the_canvas_lifts_the_pen(page):
    draw(page, [(500, 100), (700, 100)])
    for point in on_screen(page, [(500, 300), (300, 300)]):
        page.mouse.move(*point)
    assert ink_on_screen(page, (560, 100))
    assert not ink_on_screen(page, (400, 300))


def test_a_second_finger_draws_nothing(visit):
    page = visit(**PHONE)
    heights = range(100, 341, 60)
    touch(page, [(150, y) for y in heights], [(490, y) for y in heights])
    assert [ink_on_screen(page, (x, 220)) for x in (150, 320, 490)] == [True, False, False]


def test_a_tap_leaves_a_dot(visit):
    page = visit(**PHONE)
    page.touchscreen.tap(*on_screen(page, [(200, 100)])[0])
    assert ink_on_screen(page, (200, 100))


def test_a_pen_draws(page):
    session = page.context.new_cdp_session(page)
    kinds = ["mousePressed", "mouseMoved", "mouseMoved", "mouseMoved", "mouseMoved", "mouseReleased"]
    for kind, (x, y) in zip(kinds, on_screen(page, [*seven(), seven()[-1]]), strict=True):
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": "pen"}
        session.send("Input.dispatchMouseEvent", event)
    expect(page.locator("#digits")).to_have_text("7")


def test_the_brush_follows_its_keys(page):
    draw(page, [(300, 100), (300, 300)])
    assert not ink_on_screen(page, (310, 200))
    page.keyboard.type("]" * 8)
    assert ink_on_screen(page, (310, 200))
