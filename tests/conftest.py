import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from inkdigit.app.api.service import create_app
from inkdigit.app.api.settings import Settings
from inkdigit.common.cores import use_one_thread
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import load
from tests.serving import ROOT, serving

use_one_thread()  # the tests run side by side


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running.url


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app(Settings())) as client:
        yield client


@pytest.fixture(scope="session")
def recogniser():
    return DigitReader(load())


@pytest.fixture(scope="session")
def cli():
    """Runs a command. Returns its output, or its messages where it is expected to fail."""

    def run(*words, fails=False):
        command = [sys.executable, "-m", "inkdigit.app", *map(str, words)]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
        assert "Traceback" not in done.stderr, done.stderr
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr if fails else done.stdout

    return run
