"""What all commands share: progress bars, and errors as one line."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from tqdm import tqdm

from model.errors import RefusalError

T = TypeVar("T")


def progress(items: Iterable[T], what: str, total: int | None = None) -> "tqdm[T]":
    """Shown only for work that takes a while, and in a log file only now and then."""
    return tqdm(items, what, total, unit="", delay=0.5, mininterval=0.1 if sys.stderr.isatty() else 10)


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except RefusalError as error:
        sys.exit(f"inkdigit: {error}")
    except BrokenPipeError:
        sys.exit(141)
    except OSError as error:
        sys.exit(f"inkdigit: {error.filename}: {error.strerror}." if error.filename else f"inkdigit: {error}")
    except KeyboardInterrupt:
        print("\ninkdigit: interrupted.", file=sys.stderr)
        sys.exit(130)
