"""Starts a real server on a free loopback port."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
SERVE = (sys.executable, "-m", "inkdigit.app", "serve")
# The shell opens a page in half the time. With neither, Playwright takes its own.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")


class Server(NamedTuple):
    url: str
    port: int
    process: subprocess.Popen


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until_healthy(port, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        try:
            with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
                connection.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
                if connection.recv(1):
                    return
        except ConnectionError:
            time.sleep(0.005)
    raise RuntimeError("The server did not start.")


@contextmanager
def serving(*options, command=SERVE, cwd=ROOT, variables=None, **popen):
    port = free_port()
    words = [*map(str, command), "--port", str(port), *map(str, options)]
    with subprocess.Popen(words, cwd=cwd, env=os.environ | (variables or {}), **popen) as process:
        try:
            wait_until_healthy(port, process)
            yield Server(f"http://127.0.0.1:{port}", port, process)
        finally:
            process.terminate()
