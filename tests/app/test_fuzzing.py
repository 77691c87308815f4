"""Seeded property tests: whatever arrives is answered or refused, and nothing else happens."""

import contextlib
import gzip
import json
import struct
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from inkdigit.common.errors import InputError
from inkdigit.data.formats.sources import file_samples
from inkdigit.network.architecture import Architecture
from inkdigit.network.recurrent import build
from inkdigit.reading import weights
from tests.photos import coverage, encoded, neat, painted, strokes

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


@st.composite
def damaged(draw, content):
    result = bytearray(content)
    anywhere = st.integers(0, len(content) - 1)
    for place in draw(st.lists(anywhere | st.integers(0, min(60, len(content) - 1)), max_size=4)):
        result[place] = draw(st.integers(0, 255))
    return bytes(result[: draw(st.none() | anywhere)])


def assert_answered_or_refused(client, **body):
    for route in ("/predict", "/read?inside=true"):
        reply = client.post(route, **body)
        assert reply.status_code in (200, 400, 413, 415, 422)
        for answer in [] if reply.is_error else reply.json().get("digits", [reply.json()]):
            assert all(0 <= output <= 1 for output in answer["outputs"])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF"])
def test_damaged_pictures(client, kind):
    @seeded
    @given(damaged(encoded(PICTURE, kind, "RGBA" if kind == "PNG" else "RGB")))
    def check(content):
        assert_answered_or_refused(client, content=content, headers={"Content-Type": "image/png"})

    check()


@settings(seeded, max_examples=200)
@given(
    st.lists(st.lists(st.tuples(*[st.floats(-1e15, 1e15) | st.integers(0, 9)] * 2), max_size=6), max_size=6)
)
def test_any_strokes(client, drawing):
    assert_answered_or_refused(client, json={"strokes": drawing})


@settings(seeded, max_examples=200)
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
        [sys.executable, *command, "--max-examples", "40"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0 and "passed" in done.stdout, done.stdout
