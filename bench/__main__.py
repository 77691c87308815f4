"""`python -m bench [PART ...]` prints a Markdown table. It needs Linux, wrk and an otherwise idle machine."""

import shutil
import subprocess
import sys

from bench import commands, load, page, photos, training
from tests.serving import serving


def pen_to_bars():
    with serving(stderr=subprocess.DEVNULL) as server:
        return page.measure(server.url)


PARTS = {
    "throughput": load.throughput,
    "training": training.measure,
    "photos": photos.measure,
    "memory": load.start_and_memory,
    "page": pen_to_bars,
    "mixed": load.beside_photos,
    "numbers": load.numbers,
    "commands": commands.commands,
}

if set(sys.argv[1:]) - set(PARTS) or not shutil.which("wrk"):
    sys.exit(f"{__doc__}\nThe parts are: {', '.join(PARTS)}.")
print("| job | inkdigit | peer | lead |\n| --- | --- | --- | --- |")
for name in sys.argv[1:] or PARTS:
    for row in PARTS[name]():
        print("|", " | ".join(row), "|", flush=True)
