import base64
import json

from playwright.sync_api import expect

from tests.browser.gestures import picture, seven, zero


def test_the_corrections_that_the_served_model_reads_otherwise_are_named(page):
    image = "data:image/png;base64," + base64.b64encode(picture(zero())).decode()
    samples = [{"label": label, "strokes": [seven(left)]} for label, left in [(7, 260), (1, 261)]]
    samples += [{"label": "0", "image": image}, {"label": None, "strokes": [zero()]}]
    stored = json.dumps({"format": 1, "samples": samples})
    page.evaluate("text => localStorage.setItem('inkdigit.corrections', text)", stored)
    page.get_by_text("Your corrections").click()
    page.get_by_role("button", name="Check the model").click()
    expect(page.locator("#rechecked li")).to_have_text(
        ["Number 2 is labelled 1, and read as 7.", "Number 4 is labelled none, and read as 0."]
    )
    page.get_by_role("button", name="Remove correction 2").click()
    expect(page.locator("#rechecked")).to_be_empty()
