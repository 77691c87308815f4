"""A training run as a response: a child process that lives no longer than its visitor stays."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import msgspec
from fastapi import Response
from starlette.types import Receive, Scope, Send

from inkdigit.app.lab.plan import Plan
from inkdigit.common.errors import InputError

MAX_SECONDS = 60.0
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# The second header asks nginx to pass each line on at once.
HEADERS = [(b"content-type", b"application/x-ndjson"), (b"x-accel-buffering", b"no")]


@asynccontextmanager
async def taking_one_of(seats: asyncio.Semaphore) -> AsyncIterator[None]:
    try:
        # A short wait, for the visitor who has just stopped one run to start the next.
        async with asyncio.timeout(0.5):
            await seats.acquire()
    except TimeoutError:
        raise InputError("The server is busy with other runs. Try again in a moment.", "busy") from None
    try:
        yield
    finally:
        seats.release()


@asynccontextmanager
async def worker_for(plan: Plan) -> AsyncIterator[asyncio.subprocess.Process]:
    # -P and PYTHONPATH: the child imports what the server did, whatever the working directory holds.
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "inkdigit.app.lab.worker", msgspec.json.encode(plan).decode()),
        env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdout=asyncio.subprocess.PIPE,
        limit=2**23,  # the longest line
    )
    try:
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, worker.pid, 19)
        yield worker
    finally:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.communicate()


class RunResponse(Response):
    """Not a StreamingResponse, whose clean-up would wait on a visitor who has stopped reading."""

    def __init__(self, plan: Plan, seats: asyncio.Semaphore) -> None:
        super().__init__()
        self.plan, self.seats = plan, seats

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def relay(worker: asyncio.subprocess.Process) -> None:
            while worker.stdout and (line := await worker.stdout.readline()):
                await send({"type": "http.response.body", "body": line, "more_body": True})
            await worker.wait()

        async with taking_one_of(self.seats), worker_for(self.plan) as worker:
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            # The request has been read, so all that can still be received is the visitor's leaving.
            endings = [asyncio.ensure_future(relay(worker)), asyncio.ensure_future(receive())]
            try:
                ended, _ = await asyncio.wait(endings, timeout=MAX_SECONDS, return_when="FIRST_COMPLETED")
            finally:
                for ending in endings:
                    ending.cancel()
                await asyncio.gather(*endings, return_exceptions=True)

        if not ended:
            outcome = f"Stopped at this server's limit of {MAX_SECONDS:g} seconds."
        else:
            outcome = "The run broke off." if worker.returncode else "Finished."
        with suppress(OSError):  # the visitor has left
            await send(
                {"type": "http.response.body", "body": json.dumps([{"end": outcome}]).encode() + b"\n"}
            )
