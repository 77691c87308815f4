"""A training run as a response: a child process that lives no longer than its visitor stays."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress

import msgspec
from fastapi import Response
from starlette.types import Receive, Scope, Send

from inkdigit.app.lab.worker import FINISHED, Job, work
from inkdigit.common.errors import InputError

MAX_SECONDS = 60.0
LOWEST_PRIORITY = 19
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


class Worker:
    """A run's process. A thread waits for it, since not every event loop on Windows can do that."""

    def __init__(self, job: Job) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=work, args=(far_end,), daemon=True)
        with far_end:
            self.process.start()
        if sys.platform != "win32" and self.process.pid:
            os.setpriority(os.PRIO_PROCESS, self.process.pid, LOWEST_PRIORITY)
        self.thread = ThreadPoolExecutor(1)
        self.thread.submit(self.pipe.send, job)  # a large one waits until the process has started

    async def lines(self) -> AsyncIterator[bytes]:
        with suppress(EOFError, OSError):  # the process has ended
            while True:
                yield await asyncio.wrap_future(self.thread.submit(self.pipe.recv_bytes))

    def close(self) -> None:
        self.process.kill()
        self.thread.submit(self.process.join)
        self.thread.submit(self.pipe.close)
        self.thread.shutdown(wait=False)


class RunResponse(Response):
    """Not a StreamingResponse, whose clean-up would wait on a visitor who has stopped reading."""

    def __init__(self, job: Job, seats: asyncio.Semaphore) -> None:
        super().__init__()
        self.job, self.seats = job, seats

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def relay(worker: Worker) -> str:
            async for line in worker.lines():
                if line == FINISHED:
                    return "Finished."
                await send({"type": "http.response.body", "body": line + b"\n", "more_body": True})
            return "The run broke off."

        outcome = f"Stopped at this server's limit of {MAX_SECONDS:g} seconds."
        async with taking_one_of(self.seats):
            with closing(Worker(self.job)) as worker:
                await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
                # The request has been read, so all that can still be received is the visitor's leaving.
                relaying, leaving = asyncio.ensure_future(relay(worker)), asyncio.ensure_future(receive())
                try:
                    await asyncio.wait(
                        [relaying, leaving], timeout=MAX_SECONDS, return_when="FIRST_COMPLETED"
                    )
                finally:
                    relaying.cancel()
                    leaving.cancel()
                    result, _ = await asyncio.gather(relaying, leaving, return_exceptions=True)

        end = [{"end": result if isinstance(result, str) else outcome}]
        with suppress(OSError):  # the visitor has left
            await send({"type": "http.response.body", "body": msgspec.json.encode(end) + b"\n"})
