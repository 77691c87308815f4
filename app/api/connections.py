"""Two things that uvicorn's connection leaves undone.

It would wait for a request's headers for ever, and it drops the body of a request that offers to upgrade to
HTTP/2, as those of Java's client and of `curl --http2` do.
"""

import asyncio
import sys

import httptools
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

    def data_received(self, data: bytes | memoryview) -> None:
        while data:
            self.received, self.to_parse_again = data, b""
            super().data_received(data)
            data, self.received = self.to_parse_again, b""

    def _should_upgrade(self) -> bool:
        """Holds back every request that offers an upgrade, for `handle_websocket_upgrade`."""
        return self.scope["method"] != "CONNECT"

    def handle_websocket_upgrade(self) -> None:
        """Declines the offer, as RFC 9110 allows: the request is parsed again without it."""
        offer = sys.exception()
        assert isinstance(offer, httptools.HttpParserUpgrade)  # which says where the headers end
        version = self.scope["http_version"].encode()
        lines = [b"%s %s HTTP/%s" % (self.scope["method"].encode(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.to_parse_again = b"\r\n".join([*lines, b"", bytes(self.received[offer.args[0] :])])
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn sets its own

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
