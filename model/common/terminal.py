"""What all commands share: progress bars, output that stays text, and errors as one line."""

import io
import re
import signal
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from inkdigit.common.errors import InputError
from inkdigit.common.files import drafts


class Bars:
    """A `Progress` that draws a bar for each stage that takes a while. A `with` ends the last bar."""

    def __init__(self) -> None:
        self.bar: tqdm[NoReturn] | None = None

    def __call__(self, stage: str, done: int, total: int | None, note: str = "", /) -> None:
        if self.bar is None or done == 0:
            self.close()
            self.bar = tqdm(
                desc=printable(stage), total=total, unit="", delay=0.5, mininterval=redraw_seconds()
            )
        self.bar.set_postfix_str(note, refresh=False)
        self.bar.update(done - self.bar.n)

    def make_room(self) -> None:
        """Rubs the bar out, so that a line can be printed. The next step draws it again."""
        if self.bar is not None and self.bar.last_print_n and sys.stderr.isatty():
            self.bar.clear()

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()

    def __enter__(self) -> Bars:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def redraw_seconds() -> float:
    """Seldom in a log file, which keeps every drawing of the bar."""
    return 0.1 if sys.stderr.isatty() else 10


def printable(text: str) -> str:
    """With its control characters spelled out, so that a file's name cannot steer the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def tell(message: str) -> None:
    """A line for the user, kept apart from the command's results."""
    print(printable(message), file=sys.stderr)


def tell_passed_over(reasons: Mapping[Path, str]) -> None:
    for path, reason in reasons.items():
        tell(f"Passed over {path}: {reason}.")


def with_options(message: str) -> str:
    """The library's `zero_sum=0` as a terminal spells it: --zero-sum 0."""

    def option(found: re.Match[str]) -> str:
        return f"--{found[1].replace('_', '-')} {found[2] or ''}".rstrip()

    return re.sub(r"`([a-z][a-z0-9_]*)(?:=([^`]*))?`", option, message)


def fail(*lines: str) -> NoReturn:
    sys.exit("inkdigit: " + "\n".join(map(printable, lines)))


def end_without_drafts(number: int, _: object) -> None:
    """An exception would remove them too, but only after waiting for the workers' jobs."""
    for draft in list(drafts):
        with suppress(OSError):
            draft.unlink()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Around a whole command, its parsing included: any console can print it, and no error is a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Windows' cp1252 has no η
    for number in signal.Signals:
        # Under nohup, SIGHUP is ignored, and stays so.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, end_without_drafts)
    try:
        yield
        sys.stdout.flush()  # a closed pipe or a full disk shows here, and not while Python exits
    except InputError as error:
        fail(*map(with_options, [str(error), *getattr(error, "__notes__", [])]))
    except BrokenPipeError:
        sys.exit(141)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        fail("There is not enough memory for this.")
    except BrokenExecutor:
        fail("A worker process was killed, perhaps because memory ran out.")
    except KeyboardInterrupt as interruption:
        print("\ninkdigit: interrupted.", *getattr(interruption, "__notes__", []), file=sys.stderr)
        sys.exit(130)
