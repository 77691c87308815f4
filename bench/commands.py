"""The commands on many files."""

import itertools
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from bench import inputs
from bench.measuring import INKDIGIT, Row, cost_of, scaled
from tests.photos import coverage
from tests.serving import ROOT

TICKETS = ROOT / "examples/tickets"
CORES = sorted(os.sched_getaffinity(0))[:2]


@contextmanager
def folder_with(contents, count, suffix):
    """The contents repeat, since making them takes longer than reading them. No answer is cached."""
    with tempfile.TemporaryDirectory() as folder:
        for index, content in zip(range(count), itertools.cycle(contents)):
            Path(folder, f"{index}{suffix}").write_bytes(content)
        yield Path(folder)


def folder_of_pages(scale):
    count = scaled(1000, scale)
    scans = [file.read_bytes() for file in sorted(TICKETS.glob("scans/p*.jpg"))]
    jobs = [
        ("read", [inputs.page() for _ in range(scaled(50, scale))], []),
        ("read --form", scans, ["--form", TICKETS / "form.json"]),
    ]
    for job, pages, options in jobs:
        with folder_with(pages, count, ".jpg") as folder:
            two, one = (
                cost_of(
                    "taskset", "--cpu-list", ",".join(map(str, used)), *INKDIGIT, "read", folder, *options
                )
                for used in (CORES, CORES[:1])
            )
        yield Row(
            f"`inkdigit {job}`, {count:,} pages on {len(CORES)} cores",
            f"{two.seconds:.1f} s",
            f"ourselves on one: {one}",
            f"{one.seconds / two.seconds:.2f}×",
        )


def fine_tuning(scale):
    for count in (scaled(1000, scale), scaled(10_000, scale)):
        files, texts = zip(*(inputs.labelled_line() for _ in range(count)), strict=True)
        with folder_with(files, count, ".jpg") as folder, tempfile.TemporaryDirectory() as results:
            rows = [f'{index}.jpg,"{text}"\n' for index, text in enumerate(texts)]
            (folder / "labels.csv").write_text("file,label\n" + "".join(rows))
            cost = cost_of(
                *INKDIGIT, "train", "--from", "shipped", "--data", folder, "--out", f"{results}/mine.npz"
            )
        yield Row(f"`inkdigit train --from`, {count:,} labelled lines", str(cost))


def many_digits(scale):
    drawings = inputs.drawings(scaled(1000, scale))
    pictures = list(map(inputs.pillow_png, drawings))
    for count in (1, 10 * len(drawings), 100 * len(drawings)):
        with folder_with(pictures, count, ".png") as folder:
            yield Row(f"`inkdigit predict`, files: {count:,}", str(cost_of(*INKDIGIT, "predict", folder)))
    pixels = [(255 * coverage(each, (28, 28), 20, 2)).astype(int).ravel() for each in drawings]
    rows = "".join(",".join(map(str, [index % 10, *row])) + "\n" for index, row in enumerate(pixels))
    for copies in (60, 600):
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as table:
            table.writelines([rows] * copies)
            table.flush()
            cost = cost_of(*INKDIGIT, "evaluate", "--data", table.name)
        yield Row(f"`inkdigit evaluate`, {copies * len(drawings):,} rows of CSV", str(cost))
