"""PP-OCR as a process. It runs on Python 3.14, because ONNX Runtime has no wheel for 3.15.

    python bench/pp_ocr.py CORES detect|recognise

It takes pickled files on its input, and answers each with the pickled text and the seconds that it took.
"""

import os
import pickle
import sys
import time
from contextlib import suppress

cores, detect = int(sys.argv[1]), sys.argv[2] == "detect"
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])  # before any library starts its threads

from rapidocr import RapidOCR  # noqa: E402

engine = RapidOCR(
    params={
        "Global.log_level": "error",
        "Global.use_det": detect,
        "Global.use_cls": False,  # its search for lines that are upside down would slow it
        "EngineConfig.onnxruntime.intra_op_num_threads": cores,
    }
)
with suppress(EOFError):
    while True:
        file = pickle.load(sys.stdin.buffer)
        start = time.perf_counter()
        text = " ".join(engine(file).txts or [])
        pickle.dump((text, time.perf_counter() - start), sys.stdout.buffer)
        sys.stdout.buffer.flush()
