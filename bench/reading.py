"""From a file's bytes to its text, beside PP-OCR, which the `bench` extra installs."""

import importlib.util
from functools import partial

import numpy as np

import inkdigit
from bench import inputs
from bench.measuring import Row, scaled, seconds_of, with_range
from inkdigit.common.cores import core_count, use_one_thread

TURNS = 5
JOBS = [  # what is read, its maker, how many a turn, and whether PP-OCR must find the lines
    (f"a photographed page of {inputs.PAGE_ROWS} lines", inputs.page, 3, True),
    ("one cropped line", inputs.line, 40, False),
    ("a table of 200 cells", partial(inputs.table, 200), 1, True),
]


def pp_ocr(threads, detect):
    """Without its search for lines that are upside down, which would slow it."""
    from rapidocr import RapidOCR

    options = {"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": threads}
    engine = RapidOCR(params=options | {"Global.use_det": detect, "Global.use_cls": False})
    return lambda file: " ".join(engine(file).txts or [])


def beside_pp_ocr(scale):
    """We read a page with one thread. PP-OCR is timed with one, and with one for each core."""
    use_one_thread()
    thread_counts = sorted({1, core_count()}) if importlib.util.find_spec("rapidocr") else []
    for job, make, count, detect in JOBS:
        sides = [
            lambda file: inkdigit.read(file).text,
            *(pp_ocr(threads, detect) for threads in thread_counts),
        ]
        first = make()
        for side in sides:  # which also warms it up
            assert side(first).strip(), f"Nothing was read of {job}."
        turns = [
            milliseconds(sides, [make() for _ in range(scaled(count, scale))])
            for _ in range(scaled(TURNS, scale))
        ]
        ours, *peers = np.transpose(turns)
        if not peers:
            yield Row(job, with_range(ours, " ms"), "rapidocr is not installed")
        for threads, peer in zip(thread_counts, peers, strict=True):
            name = f"{job}; PP-OCR on {threads} {'core' if threads == 1 else 'cores'}"
            yield Row(name, with_range(ours, " ms"), with_range(peer, " ms"), with_range(peer / ours, "×"))


def milliseconds(sides, files):
    """For each side, the mean time of a file."""
    return [1000 * np.mean([seconds_of(side, file) for file in files]) for side in sides]
