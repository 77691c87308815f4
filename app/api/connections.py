"""Closes connections that get nowhere. uvicorn itself would wait for a request's headers for ever."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

PATIENCE_SECONDS = 10.0


class Connection(HttpToolsProtocol):
    """Is looked at now and then, which costs a busy connection less than a timer for each request would."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.look_later()

    def connection_lost(self, exc: Exception | None) -> None:
        self.next_look.cancel()
        super().connection_lost(exc)

    def progress(self) -> tuple[object, bool, int]:
        """The latest request, whether we still work on it, and how many bytes the client has yet to take."""
        working = self.cycle is not None and not self.cycle.response_complete and not self.flow.write_paused
        return self.cycle, working, self.transport.get_write_buffer_size()

    def look_later(self) -> None:
        self.next_look: asyncio.TimerHandle = self.loop.call_later(
            PATIENCE_SECONDS, self.look, self.progress()
        )

    def look(self, before: tuple[object, bool, int]) -> None:
        _, working, _ = now = self.progress()
        if now == before and not working:
            self.transport.abort()
        else:
            self.look_later()
