"""The routes behind "Learn from this pile"."""

import base64
import io
import json

import httpx2
import pytest
from PIL import Image

from inkdigit.app.lab import pile_tuning
from inkdigit.reading import weights
from inkdigit.training import line_tuning
from tests.browser.gestures import picture, seven, zero

SEVENTY = picture(seven(120), zero(260))


def read_with(server, content, **options):
    return httpx2.post(
        f"{server}/lab/pile/read", files={"file": SEVENTY, "weights": content}, timeout=60, **options
    )


def test_tuned_weights_read_a_page_for_their_visitor_alone(server, monkeypatch):
    monkeypatch.setattr(line_tuning, "LOT", 64)
    crops, lines = [pile_tuning.Crop(SEVENTY, "70"), pile_tuning.Crop(picture(seven()))], []
    pile_tuning.learn_from_pile(crops, weights.load(), lines.append)
    tuned = base64.b64decode(json.loads(lines[-1])[0]["weights"])
    reading = read_with(server, tuned).json()
    assert reading["text"] == "70"
    assert reading["digits"][0]["model"] != httpx2.get(f"{server}/healthz").json()["model"]


def test_a_run_with_nothing_to_learn_from_says_so(server):
    Image.new("L", (60, 30), 255).save(blank := io.BytesIO(), "PNG")
    crops = [{"image": base64.b64encode(blank.getvalue()).decode()}]
    reply = httpx2.post(f"{server}/lab/pile/learn", json={"crops": crops}, timeout=90)
    assert "Check a few cells" in reply.text


def test_damaged_weights_are_refused(server):
    assert "not tuned from this server's model" in read_with(server, b"no weights").json()["detail"]


@pytest.mark.parametrize("path", ["learn", "read"])
def test_other_visitors_get_the_corrections_and_the_command(server, path):
    stranger = {"X-Forwarded-For": "192.0.2.1"}
    assert httpx2.post(f"{server}/lab/pile/{path}", json={}, headers=stranger).status_code == 404
    page = httpx2.get(server, headers=stranger).text
    assert "Learn from this pile" not in page
    assert "Download the corrections" in page
