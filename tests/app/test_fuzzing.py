"""Seeded property tests: whatever arrives is answered or refused, and nothing else happens."""

import contextlib
import csv
import gzip
import io
import json
import struct
import subprocess
import sys
import time

import numpy as np
import openpyxl
import pillow_heif
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from inkdigit.common.errors import InputError
from inkdigit.data.formats.sources import file_samples
from inkdigit.export.readings import FORMATS
from inkdigit.ink.symbols import SYMBOLS
from inkdigit.network.architecture import Architecture
from inkdigit.network.recurrent import build
from inkdigit.reading import weights
from tests.app.documents import document, empty_pdf, raw, sheet
from tests.photos import coverage, encoded, neat, number, painted, strokes

seeded = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
PICTURE = painted(coverage(neat("5"), (64, 64), 40, 4))
ROW = ",".join(map(str, [5, *PICTURE[::8, ::8, 0].ravel()])) + "\n"
FILES = {
    "a.csv": (ROW * 3).encode(),
    "a.csv.gz": gzip.compress((ROW * 3).encode(), mtime=0),
    "a.jsonl": json.dumps({"label": 5, "strokes": strokes(neat("1"))}).encode(),
    "a-images-idx3-ubyte": struct.pack(">4I", 0x803, 2, 8, 8) + bytes(range(128)),
    "labels.csv": b"file,label\nfive.png,5\n",
}
COORDINATES = st.floats(-1e15, 1e15) | st.integers(0, 9)
POINTS = st.lists(COORDINATES, min_size=2, max_size=3) | st.fixed_dictionaries(
    {"x": COORDINATES, "y": COORDINATES}
)
OPTIONS = {
    "symbols": st.text(SYMBOLS, max_size=12),
    "min_confidence": st.floats(0, 1),
    "inside": st.booleans(),
    "format": st.sampled_from(list(FORMATS)),
    "page": st.integers(1, 2),
}
CELL_TEXTS = (
    st.text(max_size=6)
    | st.text(SYMBOLS + '@"\r\n<r>', max_size=6)
    | st.text("09.", min_size=300, max_size=400)
)


@st.composite
def damaged(draw, content):
    result = bytearray(content)
    anywhere = st.integers(0, len(content) - 1)
    for place in draw(st.lists(anywhere | st.integers(0, min(60, len(content) - 1)), max_size=4)):
        result[place] = draw(st.integers(0, 255))
    return bytes(result[: draw(st.none() | anywhere)])


def answered_or_refused(reply):
    """Whether it was answered."""
    assert reply.status_code in (200, 400, 413, 415, 422)
    assert reply.is_success or set(reply.json()) == {"detail", "code"}
    return reply.is_success


def assert_answered_or_refused(client, **body):
    for route in ("/predict", "/read?inside=true"):
        if answered_or_refused(reply := client.post(route, **body)):
            for answer in reply.json().get("digits", [reply.json()]):
                assert all(0 <= output <= 1 for output in answer["outputs"])
    if answered_or_refused(reply := client.post("/preview", **body)):
        assert Image.open(io.BytesIO(reply.content)).format == "JPEG"


def picture_file(kind):
    if kind == "HEIF":
        pillow_heif.from_pillow(Image.fromarray(PICTURE[..., :3])).save(file := io.BytesIO())
        return file.getvalue()
    return encoded(PICTURE, kind, "RGBA" if kind == "PNG" else "RGB")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF"])
def test_damaged_pictures(client, kind):
    @seeded
    @given(damaged(picture_file(kind)))
    def check(content):
        assert_answered_or_refused(client, **raw(content))

    check()


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_damaged_documents(client, kind):
    # A fixed date, so that the PDF's bytes are the same in every run.
    options = {"creationDate": time.gmtime(0), "modDate": time.gmtime(0), "compression": "tiff_lzw"}

    @settings(seeded, max_examples=30)
    @given(damaged(document(["4", "27"], kind, **options)), st.integers(1, 3))
    def check(content, page):
        for route in ("/predict", "/read?format=xlsx", f"/preview?page={page}"):
            answered_or_refused(client.post(route, **raw(content)))

    check()


@settings(seeded, max_examples=25)
@given(st.tuples(*[st.sampled_from([0, 1e-3, 1, 595, 14_400, 1e9])] * 2), st.sampled_from([0, 90, 180, 270]))
def test_pdf_pages_of_any_size(client, size, rotation):
    assert_answered_or_refused(client, **raw(empty_pdf(1, size, rotation)))


@settings(seeded, max_examples=150)
@given(
    st.sampled_from(["/predict", "/read", "/preview"]),
    st.fixed_dictionaries({}, optional=OPTIONS),
    st.none() | st.tuples(st.sampled_from(list(OPTIONS)), st.text(max_size=4) | st.floats() | st.integers()),
    st.sampled_from(
        [{"json": {"strokes": strokes(number("1+2"))}}, raw(encoded(PICTURE)), {"json": {"strokes": []}}]
    ),
)
def test_any_options(client, route, options, odd, body):
    reply = client.post(route, params=options | dict([odd] if odd else []), **body)
    if answered_or_refused(reply) and route == "/read" and not odd and options.get("format") == "text":
        assert set(reply.text) <= {*options.get("symbols", SYMBOLS), *"?\t\n"}


@settings(seeded, max_examples=150)
@given(st.lists(st.lists(CELL_TEXTS, max_size=3), max_size=3), st.sampled_from(["lines", "table"]))
def test_any_edited_text_is_exported_and_is_no_formula(client, rows, kind):
    text, table, book = (
        client.post(f"/export?format={name}", json=sheet(rows, kind)) for name in ("text", "csv", "xlsx")
    )
    assert text.is_success and table.is_success and book.is_success
    cells = [
        cell for row in csv.reader(io.StringIO(table.content.decode("utf-8-sig"), newline="")) for cell in row
    ]
    assert not any(cell.startswith(("=", "@")) for cell in cells)
    worksheet = openpyxl.load_workbook(io.BytesIO(book.content)).active
    assert all(cell.data_type != "f" for row in worksheet for cell in row)


@seeded
@given(
    damaged(json.dumps(sheet([["1", "2.5"], ["-3", ""]])).encode()), st.sampled_from(["text", "csv", "xlsx"])
)
def test_damaged_sheets(client, content, format):
    answered_or_refused(client.post(f"/export?format={format}", **raw(content, "application/json")))


@settings(seeded, max_examples=100)
@given(st.lists(st.lists(POINTS, max_size=6), max_size=6))
def test_any_strokes(client, drawing):
    assert_answered_or_refused(client, json={"strokes": drawing})


@settings(seeded, max_examples=100)
@given(
    arrays(
        np.uint8,
        st.tuples(*[st.sampled_from([1, 2, 3, 8, 41, 90, 700])] * 2).filter(lambda shape: min(shape) < 700),
    )
)
def test_any_pixels(client, pixels):
    assert_answered_or_refused(client, json={"pixels": pixels.tolist()})


@pytest.mark.parametrize("name", FILES)
@seeded
@given(data=st.data())
def test_damaged_data_files(tmp_path, name, data):
    (tmp_path / "five.png").write_bytes(encoded(PICTURE))
    (tmp_path / name).write_bytes(data.draw(damaged(FILES[name])))
    source = tmp_path if name == "labels.csv" else tmp_path / name
    with contextlib.suppress(InputError):
        assert all(sample.ink.raster().any() for sample in file_samples(source, labelled="idx" not in name))


@seeded
@given(data=st.data())
def test_damaged_weights_are_refused_or_unharmed(tmp_path, data):
    model, path = weights.Model(build(Architecture(hidden=())), "pixels"), tmp_path / "model.npz"
    weights.save(model, path)
    path.write_bytes(data.draw(damaged(path.read_bytes())))
    with contextlib.suppress(InputError):
        assert weights.load(path).identity() == model.identity()


def test_schemathesis_finds_no_fault(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = ["-m", "schemathesis.cli", "run", f"{server}/openapi.json", "--checks", checks, "--seed", "1"]
    done = subprocess.run(
        [sys.executable, *command, "--max-examples", "20"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0 and "passed" in done.stdout, done.stdout
