"""Pen movement to updated bars, in Chromium."""

import math
import shutil
import statistics
import time

from playwright.sync_api import Page, sync_playwright

JOB = "pen movement to updated bars, 95th percentile"

# A movement's clock starts when the browser receives it. It stops once the frame is rendered
# that shows the first answer to include that movement.
STOPWATCH = """() => {
  const latencies = (window.latencies = []), send = window.fetch;
  let points = [], answered = 0, shown = 0; // each point's time, or null where a stroke starts
  addEventListener("keydown", () => ([points, answered, shown] = [[], 0, 0]), true);
  addEventListener("pointerdown", () => points.push(null), true);
  addEventListener("pointerrawupdate", (event) => {
    if (event.buttons && event.button < 0) points.push(...event.getCoalescedEvents().map((e) => e.timeStamp));
  }, true);
  window.fetch = async (url, request) => {
    const response = await send(url, request);
    answered = Math.max(answered, JSON.parse(request.body).strokes.flat().length);
    return response;
  };
  new MutationObserver(() => {
    const starts = points.slice(shown, answered).filter(Boolean), afterFrame = new MessageChannel();
    shown = answered;
    afterFrame.port1.onmessage = () => latencies.push(...starts.map((start) => performance.now() - start));
    requestAnimationFrame(() => afterFrame.port2.postMessage(0));
  }).observe(document.querySelector("#verdict"), { childList: true });
  window.unmatched = () => points.length - answered;
}"""


def write_loops(page: Page, count: int) -> None:
    """A row of ovals, at 50 movements a second, so that they meet the frames in every phase."""
    for index in range(count):
        for step in range(41):
            turn = step * math.tau / 40
            page.mouse.move(160 + 150 * index - 50 * math.sin(turn), 300 - 100 * math.cos(turn))
            if step == 0:
                page.mouse.down()
            time.sleep(1 / 50 - time.monotonic() % (1 / 50))
        page.mouse.up()


def measure(url: str) -> list[tuple[str, str, str, str]]:
    rows = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for digits, rounds, what in [(1, 12, "one digit"), (4, 3, "up to four digits")]:
            page = browser.new_page(viewport={"width": 1100, "height": 800})
            page.goto(url)
            page.evaluate(STOPWATCH)
            for _ in range(rounds):
                write_loops(page, digits)
                page.wait_for_timeout(500)  # for the last answer, which clearing would drop
                if page.evaluate("unmatched()"):
                    raise RuntimeError("The movements and the points that were answered do not pair up.")
                page.keyboard.press("Delete")
            slow = statistics.quantiles(page.evaluate("latencies"), n=20)[-1]
            rows.append((f"{JOB}, {what}", f"{slow:.1f} ms", "", ""))
            page.close()
    return rows
