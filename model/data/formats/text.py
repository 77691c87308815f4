"""Opens data files, gzipped or not."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from inkdigit.common.errors import InputError, require

MAX_LINE = 25_000_000


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield cast(IO[bytes], file)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path} is not a whole gzip file.") from None


def lines_of(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that is not empty, after the words that say where it is."""
    with opened(path) as file, io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), 1):
            where = f"{path}, line {number}"
            require("\0" not in line, f"{where}: This is not UTF-8 text; save the file as CSV UTF-8.")
            require(len(line) < MAX_LINE, f"{where}: A line may have at most {MAX_LINE:,} characters.")
            if line.strip(' \t\n,;|"\xa0'):
                yield where, line.rstrip("\n")
