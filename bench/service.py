"""The service under load: beside the usual stack, and while large jobs run."""

import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from bench import inputs
from bench.clients import FILE, connect, our_service, peer_service, post, rate
from bench.measuring import Row, megabytes, scaled, with_range

TURNS = 7  # of a second each, so that both sides meet the same moods of the machine
BATCH = 256


def throughput(scale):
    drawings = inputs.drawings(scaled(2 * BATCH, scale))
    strokes = inputs.as_strokes(drawings)
    exports = [{"image": url} for url in inputs.canvas_exports(drawings)]
    batches = [{"items": strokes[:BATCH]}, {"items": strokes[-BATCH:]}]
    jobs = [  # route, what is sent, bodies, digits in each, connections
        ("/predict", "strokes", strokes, 1, 8),
        ("/predict", "strokes, one client", strokes, 1, 1),
        ("/predict", "a canvas's PNG", exports, 1, 8),
        ("/predict/batch", f"{len(strokes[:BATCH])} drawings", batches, len(strokes[:BATCH]), 8),
    ]
    with our_service() as ours, peer_service() as peer:
        for route, what, bodies, digits, connections in jobs:
            turns = [
                (
                    digits * rate(ours.url + route, bodies, connections if digits == 1 else 2),
                    rate(peer.url + "/predict", exports, connections),
                )
                for _ in range(scaled(TURNS, scale))
            ]
            our_rates, peer_rates = np.transpose(turns)
            rates = (with_range(each, " digits/s", 0) for each in (our_rates, peer_rates))
            yield Row(f"{route}, {what}", *rates, with_range(our_rates / peer_rates, "×"))


def beside_large_jobs(scale):
    """Two clients send 12-megapixel photos, one a long PDF, and one draws."""
    photos, pages = list(inputs.large_photos(scale).values()), scaled(50, scale)
    drawings = list(map(json.dumps, inputs.as_strokes(inputs.drawings(200))))
    document = inputs.pdf(pages)
    with our_service() as server, ThreadPoolExecutor(3) as clients:
        end = time.monotonic() + scaled(10, scale)

        def keep_sending(routes, bodies, *kind):
            connection, requests = connect(server), zip(itertools.cycle(routes), itertools.cycle(bodies))
            in_time = itertools.takewhile(lambda _: time.monotonic() < end, requests)
            return [1000 * post(connection, route, body, *kind) for route, body in in_time]

        documents = clients.submit(keep_sending, ["/read"], [document], FILE)
        uploads = [clients.submit(keep_sending, ["/predict"], photos, FILE) for _ in range(2)]
        drawn = keep_sending(["/predict", "/read"], drawings)
        waits = {
            "/predict of strokes": drawn[::2],
            "/read of strokes": drawn[1::2],
            "/predict of a 12 MP photo": [wait for upload in uploads for wait in upload.result()],
        }
        documents.result()
        for job, milliseconds in waits.items():
            yield Row(
                f"{job}, beside photos and a {pages}-page PDF, 99th percentile",
                f"{np.percentile(milliseconds, 99):.0f} ms",
            )
        yield Row("a worker's memory after those", f"{megabytes(server.process):.0f} MB")
