"""Input past a limit is refused quickly, by a server that has little memory to spare."""

import base64
import json
import resource
import struct
import sys
import zlib
from pathlib import Path

import httpx2
import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from inkdigit.imaging.decoding.limits import MAX_PAGES
from tests.app.documents import document, empty_pdf, sheet
from tests.photos import coverage, encoded, neat, painted, strokes
from tests.serving import serving
from tests.written_pages import written

SEVEN = {"strokes": strokes(neat("7"))}
JSON, PICTURE = "application/json", "image/png"


def png_declaring(width, height):
    png = encoded(np.zeros((1, 1), np.uint8))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def specks():
    paper = np.full((1000, 1000), 255, np.uint8)
    paper[20:-20:3, 20:-20:3] = 0
    return encoded(paper)


def batch_of(picture, count):
    return json.dumps({"items": [{"image": base64.b64encode(picture).decode()}] * count})


def tiff_of(pages):
    dot = Image.new("1", (1, 1))
    return encoded(dot, "TIFF", save_all=True, append_images=[dot] * (pages - 1))


def pdf_declaring(width, height):
    """A small file whose picture claims this size."""
    return (
        document(["7"])
        .replace(b"/Width 600", b"/Width %d" % width)
        .replace(b"/Height 200", b"/Height %d" % height)
    )


PAST_A_LIMIT = {
    "PDF pages": ("/read", "application/pdf", lambda: empty_pdf(MAX_PAGES + 1), "too_many_pages"),
    "TIFF pages": ("/read", PICTURE, lambda: tiff_of(MAX_PAGES + 1), "too_many_pages"),
    "picture in a PDF": (
        "/read",
        "application/pdf",
        lambda: pdf_declaring(60_000, 60_000),
        "image_too_large",
    ),
    "preview": ("/preview", PICTURE, lambda: png_declaring(10**5, 10**5), "image_too_large"),
    "cells": ("/export", JSON, lambda: json.dumps(sheet([["1"] * 1000] * 101)), "too_many_cells"),
    "rows": (
        "/export",
        JSON,
        lambda: '{"blocks":[{"rows":[' + "[]," * 8 * 10**6 + "[]]}]}",
        "too_many_cells",
    ),
    "chunked body": ("/predict", PICTURE, lambda: (bytes(10**6) for _ in range(26)), "body_too_large"),
    "declared body": ("/predict", PICTURE, lambda: bytes(26 * 10**6), "body_too_large"),
    "66 megapixels": ("/predict", PICTURE, lambda: png_declaring(8100, 8100), "image_too_large"),
    "10 gigapixels": ("/predict", PICTURE, lambda: png_declaring(10**5, 10**5), "image_too_large"),
    "deep JSON": ("/predict", JSON, lambda: '{"strokes":' + "[" * 10**6, "invalid_json"),
    "points": (
        "/predict",
        JSON,
        lambda: '{"strokes":[[' + "[1,1]," * 4 * 10**6 + "[1,1]]]}",
        "too_many_points",
    ),
    "pixels": ("/predict", JSON, lambda: '{"pixels":[' + "1," * 12 * 10**6 + "1]}", "image_too_large"),
    "items": ("/predict/batch", JSON, lambda: '{"items":[' + "1," * 12 * 10**6 + "1]}", "too_many_items"),
    "large items": (
        "/predict/batch",
        JSON,
        lambda: batch_of(png_declaring(7000, 7000), 900),
        "image_too_large",
    ),
    "specks": ("/predict", PICTURE, specks, "too_many_marks"),
    "strokes": (
        "/read",
        JSON,
        lambda: json.dumps({"strokes": [[[x, 0], [x, 2]] for x in range(30_000)]}),
        "too_many_marks",
    ),
    "inside": (
        "/read?inside=true",
        JSON,
        lambda: json.dumps({"strokes": strokes(written(["2027" * 5] * 16).drawing())}),
        "too_many_digits",
    ),
}


@pytest.fixture(scope="module")
def capped():
    """A server that can take only 200 MB more than it needs at rest."""
    with serving() as server:
        if sys.platform == "linux":
            pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[0])
            cap = pages * resource.getpagesize() + 200 * 10**6
            resource.prlimit(server.process.pid, resource.RLIMIT_AS, (cap, cap))
        yield server.url


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_limits_are_refused_before_the_memory_is_spent(capped, case):
    route, kind, body, code = PAST_A_LIMIT[case]
    reply = httpx2.post(capped + route, content=body(), headers={"Content-Type": kind}, timeout=60)
    assert reply.json()["code"] == code and 400 <= reply.status_code < 500
    assert httpx2.post(capped + "/predict", json=SEVEN).json()["digit"] == 7


def test_input_right_at_a_limit_is_answered(client):
    line = [[0, y] for y in range(100_000)]
    assert client.post("/predict", json={"strokes": [line]}).json()["digit"] == 1
    assert client.post("/predict", json={"strokes": [[*line, [0, 0]]]}).status_code == 413
    assert len(client.post("/predict/batch", json={"items": [SEVEN] * 1000}).json()["results"]) == 1000
    assert client.post("/predict/batch", json={"items": [SEVEN] * 1001}).status_code == 413


def test_too_many_uploads_get_503_while_drawings_are_answered(client, monkeypatch):
    monkeypatch.setattr("inkdigit.app.api.bodies.arriving", 10**9)
    reply = client.post("/predict", content=bytes(10**6), headers={"Content-Type": PICTURE})
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
    assert client.post("/predict", json=SEVEN).json()["digit"] == 7


def test_a_batch_holds_one_open_picture_at_a_time(capped):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("note", "x" * 900_000, zip=True)  # small in the file, large once it is opened
    batch = batch_of(encoded(painted(coverage(neat("7"), (64, 64), 40, 4)), pnginfo=notes), 400)
    reply = httpx2.post(capped + "/predict/batch", content=batch, headers={"Content-Type": JSON}, timeout=60)
    assert [result.get("digit") for result in reply.json()["results"]] == [7] * 400
