"""Documents and tables at their usual size and at ten times it, with the peak memory of the main process."""

import sys
import tempfile
import time
from pathlib import Path

from bench import inputs
from bench.clients import FILE, browser_page, connect, our_service, post
from bench.measuring import INKDIGIT, Cost, Row, cost_of, megabytes, scaled

SCRIPT = "import sys, inkdigit; inkdigit.read(sys.argv[1]).save(sys.argv[2])"


def through_http(file):
    with our_service() as server:
        seconds = post(connect(server), "/read?format=xlsx", file.read_bytes(), FILE)
        return Cost(seconds, megabytes(server.process, peak=True))


def through_the_page(file):
    """From choosing the file to the review, and on to the downloaded spreadsheet."""
    with our_service() as server, browser_page() as page:
        page.set_default_timeout(300_000)
        page.goto(server.url)
        start = time.perf_counter()
        page.set_input_files(
            "#picture", {"name": "sheet", "mimeType": "image/jpeg", "buffer": file.read_bytes()}
        )
        with page.expect_download():
            page.get_by_label("Download XLSX").click()
        return Cost(time.perf_counter() - start, megabytes(server.process, peak=True))


WAYS = frozendict(
    {
        "HTTP": through_http,
        "the page": through_the_page,
        "the command, with its start": lambda file: cost_of(*INKDIGIT, "read", file, "--out", f"{file}.xlsx"),
        "Python, with its start": lambda file: cost_of(sys.executable, "-c", SCRIPT, file, f"{file}.xlsx"),
    }
)


def measure(scale):
    jobs = [
        ("a PDF of {} pages", inputs.pdf, scaled(10, scale)),
        ("a table of {} cells", inputs.table, max(8, scaled(200, scale))),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for job, make, size in jobs:
            usual, large = Path(folder, "usual"), Path(folder, "large")
            usual.write_bytes(make(size))
            large.write_bytes(make(10 * size))
            for way, cost in WAYS.items():
                yield Row(
                    f"{job.format(f'{size:,} → {10 * size:,}')} to XLSX, through {way}",
                    f"{cost(usual)} → {cost(large)}",
                )
