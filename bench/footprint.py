"""The time to start, the memory at rest and the size of the wheel."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from bench import inputs
from bench.clients import connect, our_service, peer_service, post, rate
from bench.measuring import Row, cost_of, megabytes, scaled, with_range
from tests.serving import ROOT


def first_answer(service, route, body):
    start = time.perf_counter()
    with service() as server:
        post(connect(server), route, json.dumps(body))
        return time.perf_counter() - start, megabytes(server.process)


def measure(scale):
    drawings, turns = inputs.drawings(scaled(512, scale)), range(scaled(5, scale))
    strokes = inputs.as_strokes(drawings)
    seconds, memory = np.transpose([first_answer(our_service, "/read", strokes[0]) for _ in turns])
    yield Row("`inkdigit serve`, from start to first reading", with_range(seconds, " s", 2))
    script = f"import inkdigit; inkdigit.read(**{strokes[0]})"
    seconds = [cost_of(sys.executable, "-c", script).seconds for _ in turns]
    yield Row("Python, from start to first reading and exit", with_range(seconds, " s", 2))
    _, peer = first_answer(peer_service, "/predict", {"image": inputs.canvas_exports(drawings[:1])[0]})
    yield Row(
        "an idle worker's memory", f"{memory.max():.0f} MB", f"{peer:.0f} MB", f"{peer / memory.max():.1f}×"
    )
    yield memory_under_load(strokes, scaled(15, scale))
    yield wheel_size()


def memory_under_load(bodies, seconds):
    with our_service() as server:
        rate(server.url + "/predict", bodies)
        before = megabytes(server.process)
        count = seconds * rate(server.url + "/predict", bodies, seconds=seconds)
        return Row(f"memory over {count:,.0f} requests", f"{before:.1f} → {megabytes(server.process):.1f} MB")


def wheel_size():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True
        )
        (wheel,) = Path(folder).glob("*.whl")
        return Row("the wheel", f"{wheel.stat().st_size / 1e6:.1f} MB")
