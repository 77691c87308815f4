"""Prints a Markdown table of measurements. It needs Linux, wrk, Chromium and an otherwise idle machine."""

import argparse
import sys
import time
import traceback
from functools import partial
from pathlib import Path

from bench import commands, estimator, footprint, page, photos, reading, service, tenfold

USUAL = frozendict(
    reading=reading.beside_pp_ocr,
    predict=service.throughput,
    footprint=footprint.measure,
    page=page.measure,
    tenfold=tenfold.measure,
    mixed=service.beside_large_jobs,
    estimator=estimator.measure,
    photos=photos.measure,
    folder=commands.folder_of_pages,
)
SLOW = frozendict(tuning=commands.fine_tuning, files=commands.many_digits)
PARTS = USUAL | SLOW

parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"default: {', '.join(USUAL)}; only by name: {', '.join(SLOW)}")
parser.add_argument("--scale", type=float, default=1, help="of the sizes and turns; 0.02 is a quick trial")
parser.add_argument("--data", type=Path, help="a folder of real sheets and piles, which adds the part real")
arguments = parser.parse_args()
if arguments.data:
    USUAL, PARTS = (
        {"real": partial(reading.real_pages, arguments.data), **parts} for parts in (USUAL, PARTS)
    )
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"there is no part called {', '.join(unknown)}")

failed = []
print("| job | inkdigit | peer | lead |\n| --- | --- | --- | --- |")
for name in arguments.parts or USUAL:
    start = time.monotonic()
    try:
        for row in PARTS[name](arguments.scale):
            print("|", " | ".join(row), "|", flush=True)
    except Exception:  # the other parts are still worth having
        traceback.print_exc()
        failed.append(name)
    print(f"({name} took {time.monotonic() - start:.0f} s)", file=sys.stderr)
sys.exit(f"These parts failed: {', '.join(failed)}." if failed else 0)
