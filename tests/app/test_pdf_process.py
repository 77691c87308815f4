"""A PDF that asks too much ends only the process that draws it."""

import base64
import sys

import pytest

from inkdigit.app.api import pdf_process
from inkdigit.app.api.pdf_pictures import PROCESS
from tests.app.documents import document, raw
from tests.commands import command

PDF = document(["42", "365"])


def nested_forms(depth):
    """About a kilobyte, in which each form draws the next ten times."""

    def form(number, content):
        entries = f"/Subtype/Form/BBox[0 0 99 99]/Resources<</XObject<</X {number + 1} 0 R>>>>"
        return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"

    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<</XObject<</X 5 0 R>>>>>>",
        *(form(4 + level, "/X Do " * 10) for level in range(depth)),
        form(4 + depth, "10 10 m 50 50 l S"),
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


@pytest.fixture
def limit(monkeypatch):
    PROCESS.stop()
    yield lambda name, value: monkeypatch.setattr(pdf_process, name, value)
    PROCESS.stop()


@pytest.mark.skipif(sys.platform != "linux", reason="the memory is limited on Linux")
def test_a_page_that_takes_too_much_memory_is_refused(client, limit):
    limit("MAX_MEMORY", 300_000_000)
    limit("MAX_SECONDS", 3600)
    reply = client.post("/read", **raw(nested_forms(7)))
    assert (reply.status_code, reply.json()["code"]) == (413, "too_complex")
    assert client.post("/read", **raw(PDF)).json()["text"] == "42\n365"


def test_a_page_that_takes_too_long_is_refused_in_base64_too(client, limit):
    limit("MAX_SECONDS", 0.02)
    item = {"image": base64.b64encode(b"\n" + nested_forms(5)).decode()}
    assert client.post("/preview", json=item).json()["code"] == "too_complex"
    assert client.post("/predict/batch", json={"items": [item]}).json()["results"][0]["code"] == "too_complex"


def test_a_process_that_died_between_requests_is_replaced(client):
    assert client.post("/preview", **raw(PDF)).is_success
    PROCESS.child.kill()
    PROCESS.child.wait()
    assert client.post("/preview", **raw(PDF)).is_success


@pytest.mark.parametrize("name", ["read", "predict"])
def test_the_commands_have_the_same_limits(name, limit, tmp_path):
    limit("MAX_SECONDS", 0.02)
    (tmp_path / "costly.pdf").write_bytes(nested_forms(5))
    assert "too much time or memory" in "".join(command(name, tmp_path / "costly.pdf", fails=True))
