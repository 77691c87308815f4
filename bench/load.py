"""The service under wrk, beside the usual stack, and beside large photos."""

import http.client
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from bench import inputs
from tests.photos import strokes
from tests.serving import serving

PEER = (
    sys.executable,
    "-m",
    "uvicorn",
    "bench.peer:app",
    "--no-access-log",
    "--loop",
    "uvloop",
    "--http",
    "httptools",
)
QUIET = {"stderr": subprocess.DEVNULL, "variables": {"OPENBLAS_NUM_THREADS": "1"}}
SECONDS, ROUNDS = 1, 11  # short turns, so that both sides meet the same moods of the machine


def rate(url, bodies, connections=8, seconds=SECONDS):
    with tempfile.NamedTemporaryFile("w") as file:
        print(*map(json.dumps, bodies), sep="\n", file=file, flush=True)
        script = Path(__file__).with_name("bodies.lua")
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", script, url, "--", file.name]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1])


def megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) * 1024 / 1e6


def post(connection, route, body, kind="application/json"):
    start = time.perf_counter()
    connection.request("POST", route, body, {"Content-Type": kind})
    reply = connection.getresponse()
    reply.read()
    assert reply.status == 200
    return time.perf_counter() - start


def connect(server):
    return http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)


def throughput():
    drawings = inputs.drawings(512)
    as_strokes = [{"strokes": strokes(each)} for each in drawings]
    exports = [{"image": url} for url in inputs.canvas_exports(drawings)]
    saved = [{"image": inputs.data_url(inputs.pillow_png(each))} for each in drawings]
    jobs = [
        ("/predict, strokes", "/predict", as_strokes, 1, exports),
        ("/predict, PNG from Chromium's canvas", "/predict", exports, 1, exports),
        ("/predict, PNG saved by Pillow", "/predict", saved, 1, saved),
        (
            "/predict/batch, 256 drawings",
            "/predict/batch",
            [{"items": as_strokes[:256]}, {"items": as_strokes[256:]}],
            256,
            exports,
        ),
    ]
    with serving(stderr=subprocess.DEVNULL) as ours, serving(command=PEER, **QUIET) as peer:
        for name, route, bodies, digits, peer_bodies in jobs:
            rounds = [
                (
                    digits * rate(ours.url + route, bodies, 8 if digits == 1 else 2),
                    rate(peer.url + "/predict", peer_bodies),
                )
                for _ in range(ROUNDS)
            ]
            our_rate, peer_rate = np.median(rounds, axis=0)
            lead = statistics.median(one / other for one, other in rounds)
            yield (
                name,
                f"{our_rate:,.0f} digits/s",
                f"{peer_rate:,.0f} digits/s",
                f"{lead:.1f}×",
            )


def start_and_memory():
    drawings = [{"strokes": strokes(each)} for each in inputs.drawings(512)]

    def first_answer(body, **how):
        start = time.perf_counter()
        with serving(**how) as server:
            post(connect(server), "/predict", json.dumps(body))
            return time.perf_counter() - start, megabytes(server)

    seconds, memory = np.median(
        [first_answer(drawings[0], stderr=subprocess.DEVNULL) for _ in range(5)], axis=0
    )
    _, peer_memory = first_answer(
        {"image": inputs.data_url(inputs.pillow_png(inputs.drawings(1)[0]))}, command=PEER, **QUIET
    )
    yield "start to first answer", f"{seconds:.2f} s", "", ""
    yield "resident memory", f"{memory:.0f} MB", f"{peer_memory:.0f} MB", f"{peer_memory / memory:.1f}×"
    with serving(stderr=subprocess.DEVNULL) as server:
        seconds = int(200_000 / rate(server.url + "/predict", drawings, seconds=3) * 1.3) + 2
        before = megabytes(server)
        count = rate(server.url + "/predict", drawings, seconds=seconds) * seconds
        yield f"memory over {count:,.0f} requests", f"{before:.1f} → {megabytes(server):.1f} MB", "", ""


def beside_photos():
    photos, drawings = (
        list(inputs.large_photos().values()),
        [json.dumps({"strokes": strokes(each)}) for each in inputs.drawings(200)],
    )
    with serving(stderr=subprocess.DEVNULL) as server, ThreadPoolExecutor(4) as clients:
        end = time.monotonic() + 10

        def keep_sending(route, bodies, kind):
            connection, times = connect(server), []
            while time.monotonic() < end:
                times.append(
                    post(connection, route[len(times) % len(route)], bodies[len(times) % len(bodies)], kind)
                )
            return times

        uploads = [clients.submit(keep_sending, ["/predict"], photos, "image/jpeg") for _ in range(4)]
        times = keep_sending(["/predict", "/read"], drawings, "application/json")
        sent = sum(len(upload.result()) for upload in uploads)
        for route, own in [("/predict", times[::2]), ("/read", times[1::2])]:
            yield (
                f"{route} beside 4 clients with 12 MP photos, 99th percentile",
                f"{1000 * np.percentile(own, 99):.0f} ms",
                "",
                "",
            )
        yield f"resident memory after those {sent} photos", f"{megabytes(server):.0f} MB", "", ""


def numbers():
    with serving(stderr=subprocess.DEVNULL) as server:
        connection = connect(server)
        for digits in (5, 50):
            bodies = [json.dumps({"strokes": strokes(each)}) for each in inputs.numbers(30, digits)]
            seconds = statistics.mean(post(connection, "/read", body) for body in bodies)
            yield f"/read, {digits} digits as strokes", f"{1000 * seconds:.1f} ms", "", ""
