"""The service as a process: limits, signals, workers and installation."""

import asyncio
import base64
import json
import os
import re
import resource
import signal
import socket
import struct
import subprocess
import sys
import sysconfig
import threading
import time
import zipfile
import zlib
from pathlib import Path

import httpx2
import numpy as np
import pytest
from PIL import PngImagePlugin

from inkdigit.app.api.queues import JobQueue
from inkdigit.app.api.settings import from_environment
from inkdigit.common.errors import InputError
from inkdigit.reading import weights
from tests.photos import coverage, encoded, neat, painted, strokes
from tests.serving import ROOT, serving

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


PAST_A_LIMIT = {
    "chunked body": ("/predict", PICTURE, lambda: (bytes(10**6) for _ in range(26)), "body_too_large"),
    "declared body": ("/predict", PICTURE, lambda: bytes(26 * 10**6), "body_too_large"),
    "65 megapixels": ("/predict", PICTURE, lambda: png_declaring(8100, 8100), "image_too_large"),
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
    "specks": ("/read", PICTURE, specks, "too_many_marks"),
    "strokes": (
        "/read",
        JSON,
        lambda: json.dumps({"strokes": [[[x, 0]] for x in range(9999)]}),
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


def test_a_full_lane_refuses_until_a_place_is_free():
    async def overload():
        lane, release = JobQueue(places=2), threading.Event()
        waiting = [asyncio.create_task(lane.run(release.wait)) for _ in range(2)]
        await asyncio.sleep(0)
        with pytest.raises(InputError, match="busy"):
            await lane.run(int)
        release.set()
        assert await asyncio.gather(*waiting, return_exceptions=True) == [True, True]
        assert await lane.run(int) == 0

    asyncio.run(overload())


def test_too_many_uploads_get_503_while_drawings_are_answered(client, monkeypatch):
    monkeypatch.setattr("inkdigit.app.api.bodies.arriving", 10**9)
    reply = client.post("/predict", content=bytes(10**5), headers={"Content-Type": PICTURE})
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
    assert client.post("/predict", json=SEVEN).json()["digit"] == 7


def test_sigterm_finishes_the_request_in_flight():
    body = json.dumps(SEVEN).encode()
    head = f"POST /predict HTTP/1.1\r\nHost: a\r\nContent-Type: {JSON}\r\nContent-Length: {len(body)}\r\n"
    with (
        serving(stderr=subprocess.PIPE) as server,
        socket.create_connection(("127.0.0.1", server.port)) as line,
    ):
        line.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in line.recv(100)
        server.process.terminate()
        assert any(b"Shutting down" in entry for entry in server.process.stderr)
        line.sendall(body)
        assert b'"digit":7' in b"".join(iter(lambda: line.recv(4096), b""))
        assert server.process.wait(30) == 0


def test_a_killed_worker_is_replaced_and_metrics_add_up_across_workers():
    with serving(variables={"INKDIGIT_WORKERS": "2"}, stderr=subprocess.PIPE) as server:
        log = (re.search(rb"Started server process \[(\d+)", entry) for entry in server.process.stderr)
        workers = (int(found[1]) for found in log if found)
        for victim in [next(workers), next(workers)]:
            for body in [SEVEN, {"strokes": []}] * 5:
                assert httpx2.post(server.url + "/predict", json=body, timeout=30).status_code == 200
            time.sleep(0.1)
            os.kill(victim, signal.SIGKILL)
            assert next(workers) != victim
        report = httpx2.get(server.url + "/metrics", timeout=30).text
    assert 'inkdigit_requests_total{route="/predict",status="200"} 20.0' in report
    assert 'inkdigit_answers_total{outcome="blank"} 10.0' in report


def test_bad_weights_stop_the_start_with_one_line(cli, tmp_path):
    (tmp_path / "cut.npz").write_bytes(weights.SHIPPED.read_bytes()[:100_000])
    np.savez(tmp_path / "new.npz", format=99)
    for name, cause in [
        ("none.npz", "no weights file"),
        ("cut.npz", "damaged"),
        ("new.npz", "newer inkdigit"),
    ]:
        (line,) = cli("serve", "--model", tmp_path / name, "--workers", 2, fails=True).splitlines()
        assert cause in line


def test_settings_come_from_the_environment():
    assert from_environment({"INKDIGIT_PORT": "81", "INKDIGIT_LAB": "False"}).port == 81
    assert from_environment({"INKDIGIT_PORT": "tcp://service:80"}).port == 8000
    with pytest.raises(InputError, match="INKDIGIT_WORKERS"):
        from_environment({"INKDIGIT_WORKERS": "many"})


def test_predicting_imports_no_scikit_learn():
    script = (
        "import sys; from fastapi.testclient import TestClient; from inkdigit.app.main import app;"
        f"assert TestClient(app).post('/predict', json={SEVEN}).json()['digit'] == 7;"
        "assert not {'sklearn', 'scipy', 'matplotlib'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_the_wheel_serves_from_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True, capture_output=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0] for name in archive.namelist() if "dist-info" not in name} == {
            "app",
            "model",
        }
    home = tmp_path / "environment"
    subprocess.run([sys.executable, "-m", "venv", home], check=True)
    subprocess.run([home / "bin/pip", "install", "--quiet", "--no-deps", wheel], check=True)
    # Borrow this environment's dependencies; its own .pth link to the checkout is not followed.
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    with (
        serving(command=[home / "bin/inkdigit", "serve"], cwd=tmp_path) as server,
        httpx2.Client(base_url=server.url) as client,
    ):
        script = re.search(r'src="([^"]+\.js)"', client.get("/").text)[1]
        assert client.get(script).status_code == client.get("/lab").status_code == 200
        assert client.post("/predict", json=SEVEN).json()["digit"] == 7


def test_a_batch_holds_one_open_picture_at_a_time(capped):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("note", "x" * 900_000, zip=True)  # small in the file, large once it is opened
    batch = batch_of(encoded(painted(coverage(neat("7"), (64, 64), 40, 4)), pnginfo=notes), 400)
    reply = httpx2.post(capped + "/predict/batch", content=batch, headers={"Content-Type": JSON}, timeout=60)
    assert [result.get("digit") for result in reply.json()["results"]] == [7] * 400
