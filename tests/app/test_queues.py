"""Whose turn it is."""

import asyncio
import json
import threading
from types import SimpleNamespace

import httpx2
import pytest
from starlette.requests import ClientDisconnect

from inkdigit.app.api.pdf_pictures import PROCESS
from inkdigit.app.api.queues import JobQueue
from inkdigit.app.api.service import create_app
from inkdigit.app.api.settings import Settings
from inkdigit.common.errors import InputError
from inkdigit.reading import recogniser
from inkdigit.reading.pages import PageReader
from tests.app.documents import document, page_with, raw
from tests.photos import encoded, neat, strokes

SEVEN = {"strokes": strokes(neat("7"))}


def visitor():
    """Stands in for a request whose body has been read."""
    left = asyncio.Event()
    return SimpleNamespace(receive=left.wait, leave=left.set)


def in_process():
    return httpx2.AsyncClient(transport=httpx2.ASGITransport(create_app(Settings())), base_url="http://test")


def test_a_full_queue_refuses_until_a_place_is_free():
    async def overload():
        queue, release = JobQueue(places=2), threading.Event()
        waiting = [asyncio.create_task(queue.run(release.wait, visitor())) for _ in range(2)]
        await asyncio.sleep(0)
        with pytest.raises(InputError, match="busy"):
            await queue.run(int, visitor())
        release.set()
        assert await asyncio.gather(*waiting) == [True, True]
        assert await queue.run(int, visitor()) == 0

    asyncio.run(overload())


def test_nothing_more_is_done_for_a_client_that_has_left():
    done, release = [], threading.Event()

    def pages(name):
        for page in (1, 2):
            release.wait()
            done.append((name, page))
            yield

    async def leave_early():
        queue, visitors = JobQueue(places=3), {name: visitor() for name in ("running", "queued", "patient")}
        jobs = [asyncio.create_task(queue.run_in_steps(pages(name), each)) for name, each in visitors.items()]
        await asyncio.sleep(0)
        visitors["running"].leave()
        visitors["queued"].leave()
        await asyncio.sleep(0)
        release.set()
        outcomes = await asyncio.gather(*jobs, return_exceptions=True)
        assert list(map(type, outcomes)) == [ClientDisconnect, ClientDisconnect, type(None)]
        assert queue.free == 3

    asyncio.run(leave_early())
    assert done == [("running", 1), ("patient", 1), ("patient", 2)]


def test_a_photo_is_read_between_the_pages_of_a_document(monkeypatch):
    numbers, started, release = [], threading.Event(), threading.Event()
    read_page = PageReader.read

    def held(reader, page, options):
        numbers.append(page.number)
        started.set()
        release.wait(30)
        return read_page(reader, page, options)

    async def visit():
        async with in_process() as client:
            long = asyncio.create_task(client.post("/read?format=text", **raw(document(["42"] * 3))))
            await asyncio.to_thread(started.wait)
            picture = encoded(page_with("365").resize((1200, 400)))
            photo = asyncio.create_task(client.post("/read?format=text", **raw(picture)))
            for _ in range(100):  # until it has its place in the queue
                await asyncio.sleep(0)
            release.set()
            assert [(await each).text.split() for each in (long, photo)] == [["42"] * 3, ["365"]]

    monkeypatch.setattr(PageReader, "read", held)
    asyncio.run(visit())
    assert numbers == [1, 1, 2, 3]


def test_drawings_are_answered_while_a_pdf_is_being_drawn():
    async def visit():
        async with in_process() as client:
            with PROCESS.lock:
                waiting = asyncio.create_task(client.post("/read", **raw(document(["42"]))))
                await asyncio.sleep(0)
                long_drawing = raw(json.dumps(SEVEN) + " " * 200_000, "application/json")
                assert (await client.post("/read", **long_drawing)).json()["text"] == "7"
                assert (await client.post("/predict", json=SEVEN)).json()["digit"] == 7
            assert (await waiting).json()["text"] == "42"

    asyncio.run(visit())


def test_requests_that_arrive_together_share_a_pass_and_get_their_own_answers(monkeypatch):
    sizes, predict_many = [], recogniser.Recogniser.predict_many

    def counted(self, sources, **options):
        sizes.append(len(sources))
        return predict_many(self, sources, **options)

    async def visit():
        async with in_process() as client:
            return await asyncio.gather(
                client.post("/predict", json={"strokes": strokes(neat("4"))}),
                client.post("/predict", **raw(encoded(page_with("7"))[:300])),
                client.post("/predict?min_confidence=1", json=SEVEN),
                client.post("/predict", json=SEVEN),
            )

    monkeypatch.setattr(recogniser.Recogniser, "predict_many", counted)
    replies = [reply.json() for reply in asyncio.run(visit())]
    seen = [reply.get("code") or reply["reason"] or reply["digit"] for reply in replies]
    assert (seen, sizes) == ([4, "damaged_picture", "uncertain", 7], [3, 1])
