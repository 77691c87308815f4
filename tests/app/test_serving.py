"""The service as a process: signals, workers and settings."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time

import httpx2
import numpy as np
import pytest

from inkdigit.app.api.settings import from_environment
from inkdigit.common.errors import InputError
from inkdigit.reading import weights
from tests.photos import neat, strokes
from tests.serving import ROOT, serving

SEVEN = {"strokes": strokes(neat("7"))}
JSON = "application/json"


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


def test_workers_end_with_a_killed_parent():
    with serving("--workers", 2, stderr=subprocess.PIPE) as server:
        server.process.kill()
        server.process.communicate(timeout=60)  # the workers share its pipe, which so closes with the last
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", server.port))


@pytest.mark.skipif(sys.platform != "linux", reason="several workers fall back on /dev/shm")
@pytest.mark.parametrize("workers", [1, 2])
def test_no_temporary_folder_is_needed(workers):
    script = "import tempfile; tempfile.tempdir = '/proc'; from inkdigit.app.commands.cli import main; main()"
    with serving("--workers", workers, command=[sys.executable, "-c", script, "serve"]) as server:
        assert httpx2.post(server.url + "/read?format=xlsx", json=SEVEN, timeout=60).content[:2] == b"PK"
        assert 'route="/read",status="200"} 1.0' in httpx2.get(server.url + "/metrics", timeout=60).text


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
