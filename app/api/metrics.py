"""Prometheus metrics. With PROMETHEUS_MULTIPROC_DIR set, they are summed over the workers."""

import collections
import os
import time
from collections.abc import Iterable
from functools import cache

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
# Looking a label up costs more than counting, hence the caches.
requests = cache(Counter("inkdigit_requests", "Requests answered", ["route", "status"]).labels)
latency = cache(Histogram("inkdigit_request_seconds", "Time to answer", ["route"], buckets=BUCKETS).labels)
outcomes = cache(Counter("inkdigit_answers", "Digits answered, and declines by reason", ["outcome"]).labels)


def count(reasons: Iterable[str | None]) -> None:
    """The reason of each answer, which is None for a digit."""
    for reason, times in collections.Counter(reasons).items():
        outcomes(reason or "digit").inc(times)


def report() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def route_of(scope: Scope) -> str:
    """The route's own path: visitors' paths never become labels."""
    if "route" in scope:
        return str(scope["route"].path)
    # FastAPI does not name plain routes in the scope, but their paths are fixed.
    return str(scope["path"].removeprefix(scope["root_path"])) if "endpoint" in scope else "other"


class Measured:
    """Counts and times requests by route."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = time.perf_counter()

        async def measured_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = route_of(scope)
                requests(route, message["status"]).inc()
                latency(route).observe(time.perf_counter() - start)
            await send(message)

        await self.app(scope, receive, measured_send)
