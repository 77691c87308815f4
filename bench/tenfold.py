"""Documents, tables and forms at their usual size and at ten times it, with their peak memory."""

import json
import sys
import tempfile
import time
from pathlib import Path

from bench import inputs
from bench.clients import FILE, browser_page, connect, our_service, post
from bench.measuring import INKDIGIT, Cost, Row, cost_of, megabytes, scaled
from tests.form_piles import PaperForm
from tests.photos import encoded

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
        page.locator("#review").wait_for()
        page.locator("#reading").wait_for(state="hidden")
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
        usual, large = (pile_with(Path(folder), rows) for rows in (2, 20))
        yield Row(
            "10 pages of a form with 20 → 200 fields to XLSX, through the command", f"{usual} → {large}"
        )


def pile_with(folder, rows):
    """Each row has ten fields, and a check that their sum holds."""
    places = [(row, column) for row in range(rows) for column in range(10)]
    boxes = {f"r{row}c{column}": (30 + 66 * column, 110 + 38 * row, 66, 38) for row, column in places}
    labels = [
        ("Points of each round, and their sum", (30, 20), 36),
        ("Write one digit in each box.", (30, 70), 24),
    ]
    checks = [" + ".join(f"r{row}c{column}" for column in range(9)) + f" = r{row}c9" for row in range(rows)]
    form, points = PaperForm(boxes, labels, {}, checks), inputs.rng.integers(10, size=(10, rows, 10))
    points[..., 9] = points[..., :9].sum(axis=2)
    (folder / "form.json").write_text(json.dumps(form.inline()))
    for number, page in enumerate(points):
        texts = dict(zip(boxes, map(str, page.ravel()), strict=True))
        (folder / f"{number}.png").write_bytes(encoded(form.filled(texts, inputs.rng)))
    pages, out = sorted(folder.glob("*.png")), folder / "pile.xlsx"
    return cost_of(*INKDIGIT, "read", *pages, "--form", folder / "form.json", "--out", out)
