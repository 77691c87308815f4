"""Our service and its peer, and ways of calling them."""

import http.client
import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.serving import CHROMIUM, serving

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
JSON, FILE = "application/json", "application/octet-stream"


def our_service():
    return serving(stderr=subprocess.DEVNULL)


def peer_service():
    return serving(command=PEER, stderr=subprocess.DEVNULL, variables={"OPENBLAS_NUM_THREADS": "1"})


@contextmanager
def browser_page(**options):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM).new_page(**options)


def connect(server):
    return http.client.HTTPConnection("127.0.0.1", server.port, timeout=600)


def post(connection, route, body, kind=JSON):
    """The seconds until the whole reply has come."""
    start = time.perf_counter()
    connection.request("POST", route, body, {"Content-Type": kind})
    reply = connection.getresponse()
    content = reply.read()
    assert reply.status == 200, content
    return time.perf_counter() - start


def rate(url, bodies, connections=8, seconds=1):
    """Requests a second under wrk."""
    with tempfile.NamedTemporaryFile("w") as file:
        print(*map(json.dumps, bodies), sep="\n", file=file, flush=True)
        script = Path(__file__).with_name("bodies.lua")
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", script, url, "--", file.name]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1])
