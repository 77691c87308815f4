"""`inkdigit serve`."""

import argparse
import gc
import importlib
import os
import signal
import sys
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory

import uvicorn

from inkdigit import load
from inkdigit.app.api.connections import Connection
from inkdigit.app.api.settings import PREFIX, Settings, from_environment
from inkdigit.common.errors import InputError

APP = "inkdigit.app.main"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Each option can also come from a variable, such as {PREFIX}PORT."
    parser.add_argument("--host", help="address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", help="default: 8000")
    parser.add_argument("--workers", help="processes; one for each core is the most that pays (default: 1)")
    parser.add_argument("--model", metavar="FILE", help="default: the shipped weights")
    parser.add_argument(
        "--lab",
        action=argparse.BooleanOptionalAction,
        help="the teaching pages, for all or for none (default: for a browser on this machine)",
    )
    parser.add_argument("--min-confidence", help="answers below this are uncertain")
    parser.add_argument("--cors-origins", help="origins whose pages may call the API, separated by commas")
    parser.add_argument("--root-path", help="the sub-path that a reverse proxy strips, such as /digits")


def run(arguments: argparse.Namespace) -> None:
    for name in Settings.__struct_fields__:
        if (value := getattr(arguments, name)) is not None:
            os.environ[PREFIX + name.upper()] = str(value)
    settings = from_environment()
    if settings.workers > 1:
        load(settings.model)  # a bad file stops us here, and not each worker as it restarts
    else:
        gc.disable()  # imports make many objects and little garbage
        importlib.import_module(APP)
        gc.enable()
    # uvicorn raises SIGTERM again once it has finished its requests; exiting by exception cleans up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as cleanup:
        if settings.workers > 1:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = cleanup.enter_context(folder_for_metrics())
        uvicorn.run(
            f"{APP}:app",
            host=settings.host,
            port=settings.port,
            workers=settings.workers,
            root_path=settings.root_path.rstrip("/"),
            http=Connection,
            access_log=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=25,
        )


def folder_for_metrics() -> TemporaryDirectory[str]:
    """Workers add up their metrics through files. Under a read-only root, shared memory is still writable."""
    for parent in (None, "/dev/shm"):
        with suppress(OSError):
            return TemporaryDirectory(prefix="inkdigit-", dir=parent)
    raise InputError("Several workers need a writable folder for their metrics: name one in TMPDIR.")
