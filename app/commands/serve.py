"""`inkdigit serve`."""

import argparse
import os
import signal
import sys
import tempfile

import uvicorn

from inkdigit.app.api.settings import PREFIX, Settings, from_environment
from inkdigit.reading.weights import load

LOOPBACK = ("127.", "localhost", "::1")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Each option can also come from a variable, such as {PREFIX}PORT."
    parser.add_argument("--host", help="address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", help="default: 8000")
    parser.add_argument("--workers", help="processes; one for each core is the most that pays (default: 1)")
    parser.add_argument("--model", metavar="FILE", help="default: the shipped weights")
    parser.add_argument(
        "--lab", action=argparse.BooleanOptionalAction, help="the training page (default: on loopback only)"
    )
    parser.add_argument("--min-confidence", help="answers below this are uncertain")
    parser.add_argument("--cors-origins", help="origins whose pages may call the API, separated by commas")
    parser.add_argument("--root-path", help="the sub-path that a reverse proxy strips, such as /digits")


def run(arguments: argparse.Namespace) -> None:
    for name in Settings.__struct_fields__:
        if (value := getattr(arguments, name)) is not None:
            os.environ[PREFIX + name.upper()] = str(value)
    settings = from_environment()
    load(settings.model_path)  # a bad file stops us here, and not each worker as it restarts
    if settings.lab is None:  # a root path means a proxy, and so visitors from anywhere
        os.environ[PREFIX + "LAB"] = str(settings.host.startswith(LOOPBACK) and not settings.root_path)
    # uvicorn raises SIGTERM again once it has finished its requests; exiting by exception cleans up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="inkdigit-") as shared_metrics:
        if settings.workers > 1:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared_metrics
        uvicorn.run(
            "inkdigit.app.main:app",
            host=settings.host,
            port=settings.port,
            workers=settings.workers,
            root_path=settings.root_path.rstrip("/"),
            access_log=False,
            ws="none",
            timeout_graceful_shutdown=25,
        )
