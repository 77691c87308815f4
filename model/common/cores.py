"""Sharing the processor's cores."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

A = TypeVar("A")
B = TypeVar("B")
MAX_PROCESSES = 8
LARGE_ARRAY = 4_000_000  # bytes


def use_one_thread() -> None:
    """On matrices this small, BLAS threads only fight other processes for the cores."""
    threadpool_limits(1)
    cv2.setNumThreads(1)


def keep_freed_memory() -> None:
    """glibc takes fresh pages for every large array, until it has seen a larger one freed (mallopt(3))."""
    np.empty(LARGE_ARRAY, np.uint8)


def core_count() -> int:
    """The cores that this process may run on, which taskset or a container can make fewer than there are."""
    if hasattr(os, "sched_getaffinity"):  # not on macOS and Windows
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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


def in_parallel(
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
        running: deque[Future[B]] = deque()
        for job in itertools.chain(first, jobs):
            running.append(pool.submit(work, job))
            if len(running) > 2 * processes:  # jobs are drawn only as they are needed
                yield running.popleft().result()
        yield from (future.result() for future in running)


def chunks(items: Iterable[A], size: int) -> Iterator[list[A]]:
    items = iter(items)
    while chunk := list(itertools.islice(items, size)):
        yield chunk
