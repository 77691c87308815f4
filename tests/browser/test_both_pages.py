import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.gestures import PHONE, draw, seven

PREFIX = "/tools/digits"
LOOKS = [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}]


def assert_accessible_and_fits(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("look", LOOKS, ids=["light desktop", "dark phone"])
def test_the_drawing_page_is_accessible(visit, look):
    page = visit(**look)
    page.get_by_role("button", name="Example: 2048").click()
    page.get_by_role("button", name="Keep", exact=True).click()
    for summary in page.locator("summary").all():
        summary.press("Enter")
    expect(page.locator("#samples li")).to_have_count(1)
    expect(page.locator("#stages")).to_be_visible()
    assert_accessible_and_fits(page)


@pytest.mark.parametrize("look", LOOKS, ids=["light desktop", "dark phone"])
def test_the_training_page_is_accessible(visit, look):
    page = visit("/lab", reduced_motion="reduce", **look)
    page.get_by_role("button", name="Local minimum").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Finished", timeout=60_000)
    assert_accessible_and_fits(page)


def test_tab_reaches_every_control(page):
    page.get_by_role("button", name="Example: a 7").click()
    expect(page.locator("#digits")).to_have_text("7")
    page.locator("header a").first.focus()
    for control in page.locator(":is(a, button, input, summary):visible").all():
        expect(control).to_be_focused()
        page.keyboard.press("Tab")


@pytest.fixture
def proxy(server):
    """Serves the service under PREFIX, and nothing outside it."""

    class Stripping(BaseHTTPRequestHandler):
        def forward(self):
            if not self.path.startswith(PREFIX + "/"):
                return self.send_error(404)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            url = server + self.path.removeprefix(PREFIX)
            reply = upstream.request(self.command, url, content=body, headers=dict(self.headers))
            self.send_response(reply.status_code)
            self.send_header("Content-Type", reply.headers["Content-Type"])
            self.end_headers()
            return self.wfile.write(reply.content)

        do_GET = do_POST = forward  # noqa: N815 (http.server's names)

    with httpx2.Client(timeout=60) as upstream, ThreadingHTTPServer(("127.0.0.1", 0), Stripping) as listener:
        threading.Thread(target=listener.serve_forever).start()
        yield f"http://127.0.0.1:{listener.server_port}{PREFIX}"
        listener.shutdown()


def test_both_pages_work_under_a_sub_path(proxy, visit):
    page = visit(base=proxy)
    draw(page, seven())
    expect(page.locator("#digits")).to_have_text("7")
    page.get_by_role("link", name="Train").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Flat spot").click()
    expect(page.locator(".result").last).to_contain_text("Solved", timeout=60_000)
    assert page.evaluate("location.href") == f"{proxy}/lab?preset=flat-spot"
    page.get_by_role("link", name="Draw").click()
    expect(page).to_have_url(f"{proxy}/")
