"""The HTTP API. Routes read their own bodies, since one route takes five forms; openapi.py describes them."""

from collections.abc import Callable
from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from inkdigit.app.api import metrics, openapi
from inkdigit.app.api.bodies import SMALL_BODY, read_body, source_of
from inkdigit.app.api.queues import JobQueue
from inkdigit.app.api.refusals import as_json
from inkdigit.app.api.replies import batch_reply, number_reply, pixel_count
from inkdigit.common.errors import InputError
from inkdigit.imaging.inputs import ink_of
from inkdigit.ink.ink import Ink
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.results import Answer
from inkdigit.reading.weights import FORMAT

SMALL_PICTURE = 200_000  # pixels; a canvas is below this and a photo above


def option(request: Request, name: str, default: Any) -> Any:
    if not request.scope["query_string"] or name not in request.query_params:
        return default
    kind, allowed = openapi.OPTIONS[name]
    try:
        return msgspec.convert(request.query_params[name], kind, strict=False)
    except msgspec.ValidationError:
        raise InputError(f"{name} must be {allowed}.", "invalid_option") from None


def add_api(app: FastAPI, recogniser: DigitReader, default_confidence: float) -> None:
    # Numbers from the page have a lane of their own, so that they never wait behind a photo.
    large_jobs, small_jobs = JobQueue(places=8), JobQueue(places=64)

    async def reply_with(
        job: Callable[[Ink | None], Any], request: Request, lane: JobQueue | None
    ) -> Response:
        """Small inputs go to `lane`; without one they are done at once, which beats any handover."""
        content_type, body = request.headers.get("content-type", ""), await read_body(request)
        if len(body) > SMALL_BODY:
            return await large_jobs.run(lambda: as_json(job(ink_of(source_of(content_type, body)))))
        source = source_of(content_type, body)
        if pixel_count(source) > SMALL_PICTURE:
            lane = large_jobs
        return as_json(await lane.run(lambda: job(ink_of(source))) if lane else job(ink_of(source)))

    async def predict(request: Request) -> Response:
        min_confidence = option(request, "min_confidence", default_confidence)

        def answer(ink: Ink | None) -> Answer:
            answers = recogniser.answers([ink], min_confidence)
            metrics.count(answers)
            return answers[0]

        return await reply_with(answer, request, None)

    async def read(request: Request) -> Response:
        options = option(request, "min_confidence", default_confidence), option(request, "inside", False)
        return await reply_with(lambda ink: number_reply(recogniser, ink, *options), request, small_jobs)

    async def predict_batch(request: Request) -> Response:
        min_confidence, body = option(request, "min_confidence", default_confidence), await read_body(request)
        return await large_jobs.run(lambda: as_json(batch_reply(recogniser, body, min_confidence)))

    # Plain routes, which skip FastAPI's search for parameters and dependencies on each request.
    for path, route in [("/predict", predict), ("/predict/batch", predict_batch), ("/read", read)]:
        app.add_route(path, route, ["POST"])

    @app.get("/model")
    async def model() -> Response:
        """What is loaded, and how it was trained."""
        loaded = recogniser.model
        shape = loaded.network.architecture
        return as_json(
            {
                "model": recogniser.identity,
                "format": FORMAT,
                "features": loaded.features,
                "layers": shape.sizes,
                "weights": shape.weight_count,
                "architecture": shape,
                "training": loaded.training,
            }
        )

    @app.get("/healthz")
    async def health() -> Response:
        """Answers once the weights are loaded."""
        return as_json({"status": "ok", "model": recogniser.identity})

    @app.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    def prometheus_metrics() -> Response:
        """Counts, latency and declines, summed over the workers."""
        return Response(metrics.report(), media_type=CONTENT_TYPE_LATEST)
