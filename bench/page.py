"""From a movement of the pen to the answer on the page, in Chromium."""

import time

import numpy as np

from bench import inputs
from bench.clients import browser_page, our_service
from bench.measuring import Row, scaled
from tests.written_pages import written

MOVES_A_SECOND = 50  # so that they meet the frames in every phase
DIGIT_HEIGHT = 0.1  # of the canvas's height; five lines of ten digits fit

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


def write(page, drawing):
    canvas = page.locator("#pad").bounding_box()
    for stroke in drawing.strokes:
        points = np.add(stroke, (1, 1.8)) * DIGIT_HEIGHT * canvas["height"] + (canvas["x"], canvas["y"])
        for step, point in enumerate(points.tolist()):
            page.mouse.move(*point)
            if step == 0:
                page.mouse.down()
            time.sleep(1 / MOVES_A_SECOND - time.monotonic() % (1 / MOVES_A_SECOND))
        page.mouse.up()
    page.wait_for_timeout(500)  # for the last answer
    assert not page.evaluate("unmatched()"), "The movements and the answered points do not pair up."


def measure(scale):
    length = max(2, scaled(10, scale))
    lines = written(["".join(inputs.rng.choice(list("0123456789"), length)) for _ in range(5)]).rows
    with our_service() as server, browser_page(viewport={"width": 1100, "height": 800}) as page:
        page.goto(server.url)
        page.evaluate(STOPWATCH)
        for number, line in enumerate(lines, 1):
            write(page, line)
            median, slow = np.percentile(page.evaluate("latencies.splice(0)"), [50, 95])
            if number in (1, len(lines)):
                job = f"pen to answer while writing line {number}, of {length} digits each"
                yield Row(job, f"{median:.0f} ms, 95th percentile {slow:.0f} ms")
