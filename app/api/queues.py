"""Slow work waits its turn in a thread, so that the event loop stays free for drawings."""

import asyncio
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import ClientDisconnect, Request

from inkdigit.common.errors import require

type Steps[T] = Generator[None, None, T]
"""A job that yields wherever other jobs may have a turn, and returns its result."""


class JobQueue:
    """One step at a time, which bounds memory, and few places, which bound the wait."""

    def __init__(self, places: int) -> None:
        self.free = places
        self.turn = asyncio.Lock()  # which is handed on in the order of asking
        self.thread = ThreadPoolExecutor(1)

    async def run[T](self, job: Callable[[], T], request: Request) -> T:
        def one_step() -> Steps[T]:
            yield from ()
            return job()

        return await self.run_in_steps(one_step(), request)

    async def run_in_steps[T](self, job: Steps[T], request: Request) -> T:
        """Once the request's client has left, no further step is run."""
        require(self.free, "The server is busy; try again in a moment.", "busy")
        self.free -= 1
        # The body has been read, so all that can still be received is the client's leaving.
        leaving = asyncio.ensure_future(request.receive())
        try:
            while True:
                async with self.turn:
                    if leaving.done():
                        raise ClientDisconnect
                    if results := await asyncio.wrap_future(self.thread.submit(advance, job)):
                        return results[0]
        finally:
            leaving.cancel()
            self.free += 1


def advance[T](job: Steps[T]) -> list[T]:
    """Runs one step. The list holds the result if that was the last, and is empty if not."""
    try:
        next(job)
    except StopIteration as end:
        return [end.value]
    return []
