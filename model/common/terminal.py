"""What all commands share: progress bars, and errors as one line."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from tqdm import tqdm

from inkdigit.common.errors import InputError

T = TypeVar("T")


def progress(items: Iterable[T], what: str, total: int | None = None) -> "tqdm[T]":
    """Shown only for work that takes a while, and in a log file only now and then."""
    return tqdm(items, what, total, unit="", delay=0.5, mininterval=redraw_seconds())


class Bars:
    """A `Progress` that draws a bar for each stage. Use it in a `with`, which ends the last bar."""

    def __init__(self) -> None:
        self.bar: tqdm[NoReturn] | None = None

    def __call__(self, stage: str, done: int, total: int | None, note: str = "", /) -> None:
        if self.bar is None or done == 0:
            self.close()
            self.bar = tqdm(desc=stage, total=total, unit="", delay=0.5, mininterval=redraw_seconds())
        self.bar.set_postfix_str(note, refresh=False)
        self.bar.update(done - self.bar.n)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()

    def __enter__(self) -> "Bars":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def redraw_seconds() -> float:
    return 0.1 if sys.stderr.isatty() else 10


def with_options(message: str) -> str:
    """The library's `zero_sum=0` as a terminal spells it: --zero-sum 0."""

    def option(found: re.Match[str]) -> str:
        return f"--{found[1].replace('_', '-')} {found[2] or ''}".rstrip()

    return re.sub(r"`([a-z][a-z0-9_]*)(?:=([^`]*))?`", option, message)


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        sys.exit(f"inkdigit: {with_options(str(error))}")
    except BrokenPipeError:
        sys.exit(141)
    except OSError as error:
        sys.exit(f"inkdigit: {error.filename}: {error.strerror}." if error.filename else f"inkdigit: {error}")
    except KeyboardInterrupt:
        print("\ninkdigit: interrupted.", file=sys.stderr)
        sys.exit(130)
