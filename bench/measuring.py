"""Clocks, gauges, and how a figure is shown."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

INKDIGIT = (sys.executable, "-m", "inkdigit.app")


class Row(NamedTuple):
    job: str
    ours: str
    peer: str = ""
    lead: str = ""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def scaled(count, scale):
    return max(1, round(count * scale))


def with_range(values, unit, digits=1):
    """The median, and in brackets the least and the greatest."""
    median, least, greatest = (f"{value:,.{digits}f}" for value in np.percentile(values, [50, 0, 100]))
    return f"{median}{unit} ({least}–{greatest})"


def seconds_of(job, *arguments):
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start


def megabytes(process, peak=False):
    """Resident memory."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{'VmHWM' if peak else 'VmRSS'}:\s+(\d+)", status)[1]) * 1024 / 1e6


def cost_of(*command):
    """Its time from start to end, and the peak memory of its main process."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=log)
        while process.poll() is None:  # getrusage would count our own memory, which the child starts with
            time.sleep(0.005)
            with suppress(TypeError):  # it has just ended
                peak = megabytes(process, peak=True)
        log.seek(0)
        assert process.returncode == 0, log.read().decode()
    return Cost(time.perf_counter() - start, peak)
