"""PDFium runs in a child process with a limit on memory and time.

A PDF is a program of sorts: one of a kilobyte can ask for gigabytes, or for hours, and no header says so.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any
lazy import resource  # which Windows lacks

from inkdigit.common.cores import start_process
from inkdigit.common.errors import InputError
from inkdigit.imaging.decoding.frame import Document
from inkdigit.imaging.picture import Picture

MAX_SECONDS = 20.0  # for one question
MAX_MEMORY = 900_000_000  # bytes; a scan at the limit of pixels fits
TOO_COMPLEX = "A page of this PDF takes too much time or memory to draw; send a picture of it."


class PdfProcess:
    """Started for the first PDF, and again after one has ended it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.child: subprocess.Popen[bytes] | None = None
        self.sent: bytes | None = None  # the child keeps the latest PDF, which so travels only once
        atexit.register(self.stop)

    def ask(self, data: bytes, question: Callable[..., Any], *arguments: Any) -> Any:
        """`question(document, *arguments)`, as the child answers it."""
        with self.lock:
            child = self.running_child()
            assert child.stdin and child.stdout
            try:
                pickle.dump((None if data is self.sent else data, question, arguments), child.stdin)
                child.stdin.flush()
                self.sent, answer = data, pickle.load(child.stdout)
            except BaseException as error:
                self.stop()
                if isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                    raise InputError(TOO_COMPLEX, "too_complex") from None
                raise
        if isinstance(answer, InputError):
            raise answer
        return answer

    def running_child(self) -> subprocess.Popen[bytes]:
        if self.child is None or self.child.poll() is not None:
            self.stop()
            # -P and PYTHONPATH: the child imports what the server did, whatever the working directory holds.
            self.child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(MAX_SECONDS), str(MAX_MEMORY)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(sys.path)},
            )
        return self.child

    def stop(self) -> None:
        if self.child:
            with suppress(OSError), self.child:  # which closes the pipes, and waits
                self.child.kill()
        self.child = self.sent = None


def answer_questions(seconds: float, memory: int) -> None:
    """The child's side. It ends with its parent, whose pipe then closes."""
    start_process()
    data = b""
    document: Document | None = None
    while True:
        limit_memory(None)
        new, question, arguments = pickle.load(sys.stdin.buffer)
        if new:
            data, document = new, None
        limit_memory(memory + 2 * len(data))  # a command's file may be far larger than a request's
        watchdog = threading.Timer(seconds, os._exit, [1])
        watchdog.start()
        try:
            document = document or Picture(data).document
            answer = question(document, *arguments)
        except InputError as error:
            answer = error
        finally:
            watchdog.cancel()
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def limit_memory(size: int | None) -> None:
    if sys.platform == "linux":
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (size or most, most))


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, MemoryError):
        answer_questions(float(sys.argv[1]), int(sys.argv[2]))
