"""Slow work waits its turn in a thread, so that the event loop stays free for drawings."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from inkdigit.common.errors import require

T = TypeVar("T")


class JobQueue:
    """One job at a time, which bounds memory, and a short queue, which bounds the wait."""

    def __init__(self, places: int) -> None:
        self.free = places
        self.thread = ThreadPoolExecutor(1)

    async def run(self, job: Callable[[], T]) -> T:
        require(self.free, "The server is busy; try again in a moment.", "busy")
        self.free -= 1
        try:
            return await asyncio.wrap_future(self.thread.submit(job))
        finally:
            self.free += 1
