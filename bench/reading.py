"""From a file's bytes to its text, beside PP-OCR, which `make bench` installs."""

import pickle
import subprocess
import time
from contextlib import ExitStack, contextmanager
from functools import partial

import numpy as np

import inkdigit
from bench import inputs
from bench.measuring import Row, scaled, seconds_of, with_range
from inkdigit.common.cores import core_count, use_one_thread
from tests.serving import ROOT

PEER_PYTHON = ROOT / ".venv/pp-ocr/bin/python"
TURNS, PAGES_OF_A_PILE = 5, 5
JOBS = [  # what is read, its maker, how many a turn, and whether PP-OCR must find the lines
    (f"a photographed page of {inputs.PAGE_ROWS} lines", inputs.page, 3, True),
    ("one cropped line", inputs.line, 40, False),
    ("a table of 200 cells", partial(inputs.table, 200), 1, True),
]


def inkdigit_reads(file):
    start = time.perf_counter()
    return inkdigit.read(file).text, time.perf_counter() - start


@contextmanager
def pp_ocr(cores, detect):
    """Like `inkdigit_reads`. It times itself, so the pipe costs it nothing."""
    command = [PEER_PYTHON, ROOT / "bench/pp_ocr.py", str(cores), "detect" if detect else "recognise"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as peer:

        def reads(file):
            pickle.dump(file, peer.stdin)
            peer.stdin.flush()
            return pickle.load(peer.stdout)

        yield reads


def beside_pp_ocr(scale):
    """We read a page with one thread. PP-OCR is timed on one core, and on two."""
    use_one_thread()
    core_counts = sorted({1, min(2, core_count())}) if PEER_PYTHON.exists() else []
    for job, make, count, detect in JOBS:
        with ExitStack() as running:
            sides = [inkdigit_reads, *(running.enter_context(pp_ocr(cores, detect)) for cores in core_counts)]
            first = make()
            for side in sides:  # which also warms it up
                assert side(first)[0].strip(), f"Nothing was read of {job}."
            turns = [
                milliseconds(sides, [make() for _ in range(scaled(count, scale))])
                for _ in range(scaled(TURNS, scale))
            ]
        yield from rows_of(job, turns, core_counts)


def real_pages(data, scale):
    """`data` has the folders sheets and piles, with pages that people wrote."""
    use_one_thread()
    core_counts = sorted({1, min(2, core_count())})
    with ExitStack() as running:
        peers = [running.enter_context(pp_ocr(cores, True)) for cores in core_counts]
        sheets = [file.read_bytes() for file in sorted((data / "sheets").glob("*.jpg"))]
        milliseconds([inkdigit_reads, *peers], sheets[:1])
        turns = [
            milliseconds([inkdigit_reads, *peers], [sheet]) for sheet in sheets[: scaled(len(sheets), scale)]
        ]
        yield from rows_of("a real sheet", turns, core_counts)
        turns = []
        for form in sorted(data.glob("piles/*/form.json")):
            pages = sorted(form.parent.glob("pages/*"))[: scaled(PAGES_OF_A_PILE, scale)]
            ours = 1000 * seconds_of(inkdigit.read_forms, pages, form) / len(pages)
            turns.append([ours, *milliseconds(peers[:1], [page.read_bytes() for page in pages])])
        yield from rows_of("a page of a real pile", turns, core_counts[:1])


def rows_of(job, turns, core_counts):
    ours, *peers = np.transpose(turns)
    if not peers:
        yield Row(job, with_range(ours, " ms"), "PP-OCR is not installed")
    for cores, peer in zip(core_counts, peers, strict=True):
        name = f"{job}; PP-OCR on {cores} {'core' if cores == 1 else 'cores'}"
        yield Row(name, with_range(ours, " ms"), with_range(peer, " ms"), with_range(peer / ours, "×"))


def milliseconds(sides, files):
    """For each side, the mean time of a file."""
    return [1000 * np.mean([side(file)[1] for file in files]) for side in sides]
