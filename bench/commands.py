"""The commands at their usual size and ten times that."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import inputs
from tests.photos import coverage


def timed(name, *words):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "inkdigit.app", *words], capture_output=True, check=True)
    return name, f"{time.perf_counter() - start:.2f} s", "", ""


def commands():
    yield timed("--help", "--help")
    drawings = inputs.drawings(1000)
    with tempfile.TemporaryDirectory() as scratch:
        folder, table = Path(scratch, "pictures"), Path(scratch, "rows.csv")
        folder.mkdir()
        for index, drawing in enumerate(drawings):
            (folder / f"{index}.png").write_bytes(inputs.pillow_png(drawing))
        yield timed("predict, 1 file", "predict", folder / "0.png")
        for old, count in [(1000, 10_000), (10_000, 100_000)]:
            for index in range(old, count):
                os.link(folder / f"{index % 1000}.png", folder / f"{index}.png")
            yield timed(f"predict, {count:,} files", "predict", folder)
        pixels = [(255 * coverage(each, (28, 28), 20, 2)).astype(int).ravel() for each in drawings]
        rows = "".join(",".join(map(str, [index % 10, *row])) + "\n" for index, row in enumerate(pixels))
        for thousands in (60, 600):
            with table.open("w") as file:
                file.writelines([rows] * thousands)
            yield timed(f"evaluate, {thousands},000 rows of CSV", "evaluate", "--data", table)
