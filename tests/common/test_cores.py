import os
import subprocess
import sys

import pytest

from inkdigit.common.cores import core_count, in_parallel
from tests.serving import ROOT

BUSY_PARENT = """
import time
from inkdigit.common.cores import in_parallel
for _ in in_parallel(time.sleep, [0, 100, 100], processes=2, worth_it=1):
    print("working", flush=True)
"""


def process_id(_):
    return os.getpid()


def test_no_process_starts_unasked():
    assert set(in_parallel(process_id, range(50))) == {os.getpid()}


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux has an affinity")
def test_the_core_count_follows_the_affinity():
    allowed = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, {min(allowed)})
        assert core_count() == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_workers_end_with_a_killed_parent():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", BUSY_PARENT], cwd=ROOT, **pipes) as parent:
        assert parent.stdout.readline().strip() == b"working"
        parent.kill()
        # The workers share the pipe, so it ends only when the last of them has.
        assert parent.communicate(timeout=60)[0] == b""
