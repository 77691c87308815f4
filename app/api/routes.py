"""The HTTP API: thin calls of a `Recogniser`. Each handler's docstring appears in /docs."""

import asyncio
from typing import Annotated

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from inkdigit import Answer, Reading, Recogniser
from inkdigit.app.api import metrics
from inkdigit.app.api.bodies import read_body, read_input
from inkdigit.app.api.messages import (
    Batch,
    File,
    Form,
    Health,
    Input,
    ModelFacts,
    NoOptions,
    PredictOptions,
    PreviewOptions,
    ReadOptions,
    Results,
    about,
)
from inkdigit.app.api.operations import Operation
from inkdigit.app.api.queues import JobQueue
from inkdigit.app.api.refusals import as_json
from inkdigit.app.api.replies import batch_reply, read_reply
from inkdigit.common.errors import InputError
from inkdigit.imaging.picture import Picture
from inkdigit.reading.weights import FORMAT

JSON = "application/json"
FILES = {"multipart/form-data": Form} | dict.fromkeys(
    ["application/octet-stream", "application/pdf", "image/*"], File
)
INPUT = {JSON: Input, **FILES}
PREVIEW_HEADERS = {
    "X-Pages": Annotated[int, about("How many pages the document has.")],
    "X-Width": Annotated[float, about("The page's width, in the coordinates of /read's boxes.")],
    "X-Height": Annotated[float, about("The page's height, in the coordinates of /read's boxes.")],
}


class Api:
    def __init__(self, recogniser: Recogniser, min_confidence: float) -> None:
        self.recogniser = recogniser
        # Drawings have a queue of their own, so that they never wait behind a photo.
        self.large_jobs, self.small_jobs = JobQueue(places=8), JobQueue(places=64)
        threshold, nothing = PredictOptions(min_confidence), NoOptions()
        self.operations = [
            Operation("POST /predict", self.predict, threshold, INPUT, {JSON: Answer}),
            Operation("POST /read", self.read, ReadOptions(min_confidence), INPUT, {JSON: Reading}),
            Operation("POST /predict/batch", self.predict_batch, threshold, {JSON: Batch}, {JSON: Results}),
            Operation(
                "POST /preview", self.preview, PreviewOptions(), INPUT, {"image/jpeg": File}, PREVIEW_HEADERS
            ),
            Operation("GET /model", self.describe_model, nothing, {}, {JSON: ModelFacts}),
            Operation("GET /healthz", self.check_health, nothing, {}, {JSON: Health}),
            Operation("GET /metrics", self.report_metrics, nothing, {}, {"text/plain": str}),
        ]

    async def predict(self, request: Request, options: PredictOptions) -> Response:
        """Classify one digit"""
        opened, is_small = await read_input(request)

        def predict() -> Answer:
            return self.recogniser.predict(opened(), min_confidence=options.min_confidence)

        # A drawing takes less time than its handover to a thread would.
        answer = predict() if is_small else await self.large_jobs.run(predict, request)
        metrics.count([answer.reason])
        return as_json(answer)

    async def predict_batch(self, request: Request, options: PredictOptions) -> Response:
        """Classify many digits"""
        body = await read_body(request)
        return await self.large_jobs.run(
            lambda: batch_reply(self.recogniser, body, options.min_confidence), request
        )

    async def read(self, request: Request, options: ReadOptions) -> Response:
        """Read numbers, lines and tables

        Every page of a PDF or a TIFF is read. Writing that is not read shows as `?`.
        """
        opened, is_small = await read_input(request)
        job = read_reply(self.recogniser, opened, options)
        return await (self.small_jobs if is_small else self.large_jobs).run_in_steps(job, request)

    async def preview(self, request: Request, options: PreviewOptions) -> Response:
        """Show one page as a JPEG

        The page is upright by its EXIF tag, and may be smaller than the original.
        """
        opened, _ = await read_input(request)

        def preview() -> Response:
            if not isinstance(picture := opened(), Picture):
                raise InputError("Strokes have no preview; send a picture or a PDF.", "needs_picture")
            jpeg, width, height = picture.preview(options.page)
            headers = dict(zip(PREVIEW_HEADERS, map(str, (picture.page_count, width, height)), strict=True))
            return Response(jpeg, 200, headers, "image/jpeg")

        return await self.large_jobs.run(preview, request)

    async def describe_model(self, request: Request, options: NoOptions) -> Response:
        """What is loaded, and how it was trained"""
        model, identity = self.recogniser.model, self.recogniser.identity
        shape = model.network.architecture
        sizes = list(shape.sizes)
        return as_json(
            ModelFacts(identity, FORMAT, model.features, sizes, shape.weight_count, shape, model.training)
        )

    async def check_health(self, request: Request, options: NoOptions) -> Response:
        """Answers once the weights are loaded"""
        return as_json(Health("ok", self.recogniser.identity))

    async def report_metrics(self, request: Request, options: NoOptions) -> Response:
        """Counts, latency and declines for Prometheus, summed over the workers"""
        return Response(await asyncio.to_thread(metrics.report), media_type=CONTENT_TYPE_LATEST)
