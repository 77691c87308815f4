"""Sharing the processor's cores."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

MAX_PROCESSES = 8
LARGE_ARRAY = 30_000_000  # bytes; glibc heeds none above 32 MiB


def use_one_thread() -> None:
    """On matrices this small, BLAS threads only fight other processes for the cores."""
    threadpool_limits(1)
    cv2.setNumThreads(1)


def keep_freed_memory() -> None:
    """glibc takes fresh pages for every large array, until it has seen a larger one freed (mallopt(3))."""
    np.empty(LARGE_ARRAY, np.uint8)


def core_count() -> int:
    """The cores that this process may run on, which taskset or a container can make fewer than there are."""
    return os.process_cpu_count() or 1


def exit_with_parent() -> None:
    """Ends a process that `multiprocessing` started as soon as its parent ends, even by being killed."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=watch, name="exit-with-parent", daemon=True).start()


def start_process() -> None:
    exit_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and the parent says so
    use_one_thread()
    keep_freed_memory()


def in_parallel[A, B](
    work: Callable[[A], B], jobs: Iterable[A], processes: int = 1, worth_it: int = 8
) -> Iterator[B]:
    """`map`, in order. Processes are slow to start, so fewer than `worth_it` jobs are done right here."""
    jobs = iter(jobs)
    first = list(itertools.islice(jobs, worth_it))
    processes = min(processes, MAX_PROCESSES)
    if len(first) < worth_it or processes == 1:
        yield from map(work, itertools.chain(first, jobs))
        return
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), start_process) as pool:
        # The buffer draws jobs only as they are needed.
        yield from pool.map(work, itertools.chain(first, jobs), buffersize=2 * processes)


def chunks[A](items: Iterable[A], size: int) -> Iterator[list[A]]:
    return map(list, itertools.batched(items, size, strict=False))
