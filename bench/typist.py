"""A person who knows every value, at the workspace's queue of doubts in Chromium."""

from playwright.sync_api import expect

# From Enter or a guess's key to the frame that shows the next stop with its crop.
STOPWATCH = """() => {
  window.latencies = [];
  addEventListener("keydown", ({ key, timeStamp }) => {
    if (!["Enter", "a", "b", "c"].includes(key)) return;
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = () => latencies.push(performance.now() - timeStamp);
    const look = () => {
      if (document.querySelector("#stop").hidden) return;
      if (document.querySelector("#stop canvas")) afterFrame.port2.postMessage(0);
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  }, true);
}"""
STOP = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  return !document.querySelector("#stop").hidden && {
    file: document.querySelector("#stop-page").textContent,
    isCheck: all("#stop.of-check").length > 0,
    fails: all("#stop .fails").length > 0,
    fields: all("#stop input").map((field) => [field.ariaLabel, field.value]),
    guesses: all("#stop-guesses button").map((button) => button.lastChild.data.replace("empty", "")),
  };
}"""
LOOK = 150  # milliseconds at each stop, which is less than anyone needs


class Typist:
    """Opens the files, and counts its `keys` and `stops`."""

    def __init__(self, page, url, files):
        self.page, self.keys, self.stops = page, 0, 0
        page.goto(url)
        page.evaluate(STOPWATCH)
        page.locator("#picture").set_input_files(files)
        expect(page.locator("#review")).to_be_visible(timeout=600_000)

    def wait_for_reading(self):
        expect(self.page.locator("#reading")).to_be_hidden(timeout=3_600_000)
        self.page.locator("#screens [value=check]").click()

    def press(self, key):
        self.keys += len(key.split("+"))
        self.page.keyboard.press(key)

    def write(self, text):
        if not text:
            return self.press("Delete")
        self.keys += len(text)
        return self.page.keyboard.type(text)

    def stop(self):
        return self.page.evaluate(STOP)

    def each_stop(self):
        while stop := self.stop():
            self.stops += 1
            self.page.wait_for_timeout(LOOK)
            yield stop

    def answer(self, stop, wanted, same):
        """`wanted` is None where the labels do not say. `same` compares two texts by their values."""
        [(_, shown)] = stop["fields"]
        if wanted is not None and not same(shown, wanted):
            for key, guess in zip("abc", stop["guesses"], strict=False):
                if same(guess, wanted):
                    return self.press(key)
            self.write(wanted)
        return self.press("Enter")

    def download(self, format):
        with self.page.expect_download() as download:
            self.page.locator(f"#formats [value={format}]").click()
        return download.value.path().read_text("utf-8-sig")
