"""The HTTP API: thin calls of a `Recogniser`. Each handler's docstring appears in /docs."""

import asyncio

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from inkdigit import Answer, Reading, Recogniser
from inkdigit.app.api import metrics
from inkdigit.app.api.batching import Batcher
from inkdigit.app.api.bodies import read_body, read_input
from inkdigit.app.api.forms import edited_pile_reply, pile_reply
from inkdigit.app.api.messages import (
    PREVIEW_HEADERS,
    Batch,
    EditedPile,
    ExportOptions,
    File,
    Form,
    FormAndPages,
    Health,
    Input,
    ModelFacts,
    NoOptions,
    PileOptions,
    PredictOptions,
    PreviewOptions,
    ReadOptions,
    Records,
    Results,
    Sheet,
)
from inkdigit.app.api.operations import Operation
from inkdigit.app.api.queues import JobQueue
from inkdigit.app.api.refusals import as_json
from inkdigit.app.api.replies import batch_reply, export_reply, preview_reply, read_reply
from inkdigit.export.readings import FORMATS
from inkdigit.reading.weights import FORMAT

JSON = "application/json"
FILES = {"multipart/form-data": Form} | dict.fromkeys(
    ["application/octet-stream", "application/pdf", "image/*"], File
)
INPUT = frozendict({JSON: Input, **FILES})
PILE = {"multipart/form-data": FormAndPages}
SHEETS = frozendict(
    {FORMATS[name].media_type: kind for name, kind in [("text", str), ("csv", str), ("xlsx", File)]}
)
RECORDS = frozendict({JSON: Records, FORMATS["csv"].media_type: str, FORMATS["xlsx"].media_type: File})


class Api:
    def __init__(self, recogniser: Recogniser, min_confidence: float) -> None:
        self.recogniser, self.batcher = recogniser, Batcher(recogniser)
        # Drawings have a queue of their own, so that they never wait behind a photo.
        self.large_jobs, self.small_jobs = JobQueue(places=8), JobQueue(places=64)
        threshold, nothing = PredictOptions(min_confidence), NoOptions()
        self.operations = [
            Operation("POST /predict", self.predict, threshold, INPUT, {JSON: Answer}),
            Operation("POST /read", self.read, ReadOptions(min_confidence), INPUT, {JSON: Reading, **SHEETS}),
            Operation("POST /read/form", self.read_form, PileOptions(), PILE, RECORDS),
            Operation("POST /predict/batch", self.predict_batch, threshold, {JSON: Batch}, {JSON: Results}),
            Operation(
                "POST /preview", self.preview, PreviewOptions(), INPUT, {"image/jpeg": File}, PREVIEW_HEADERS
            ),
            Operation("POST /export", self.export, ExportOptions(), {JSON: Sheet}, SHEETS),
            Operation("POST /export/form", self.export_form, PileOptions("csv"), {JSON: EditedPile}, RECORDS),
            Operation("GET /model", self.describe_model, nothing, {}, {JSON: ModelFacts}),
            Operation("GET /healthz", self.check_health, nothing, {}, {JSON: Health}),
            Operation("GET /metrics", self.report_metrics, nothing, {}, {"text/plain": str}),
        ]

    async def predict(self, request: Request, options: PredictOptions) -> Response:
        """Classify one digit"""
        opened, is_small = await read_input(request)
        if is_small:  # which takes less time than its handover to a thread would
            answer = await self.batcher.predict(opened(), options.min_confidence)
        else:
            answer = await self.large_jobs.run(
                lambda: self.recogniser.predict(opened(), min_confidence=options.min_confidence), request
            )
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

    async def read_form(self, request: Request, options: PileOptions) -> Response:
        """Read copies of one form

        Each page gives a record, with a value for each of the form's fields and the checks that fail.
        A page of another form, a blank page or a damaged file gives a record that is not `matched`.
        """
        content_type, body = request.headers.get("content-type", ""), await read_body(request)
        job = pile_reply(self.recogniser, content_type, body, options)
        return await self.large_jobs.run_in_steps(job, request)

    async def preview(self, request: Request, options: PreviewOptions) -> Response:
        """Show one page as a JPEG

        The page is upright by its EXIF tag, and may be smaller than the original.
        """
        opened, _ = await read_input(request)
        return await self.large_jobs.run(lambda: preview_reply(opened(), options.page), request)

    async def export(self, request: Request, options: ExportOptions) -> Response:
        """Make a file of a reading that was edited"""
        body = await read_body(request)
        return await self.large_jobs.run(lambda: export_reply(body, options), request)

    async def export_form(self, request: Request, options: PileOptions) -> Response:
        """Make a file of records that were edited"""
        body = await read_body(request)
        return await self.large_jobs.run(lambda: edited_pile_reply(body, options), request)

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
