"""Writing files so that nothing is lost: not an input by a slip, nor the old file by a crash or Ctrl-C."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from inkdigit.common.errors import require

MAX_LINKS = 40

drafts: set[Path] = set()  # those being written, for whoever has to end the program in a hurry


def descriptor_named(path: Path) -> int | None:
    """The open stream that a name such as /dev/stdout leads to."""
    for _ in range(MAX_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def behind_links(path: Path) -> Path:
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Call before long work, whose result would otherwise be lost. `inputs` are the files that it reads."""
    if descriptor_named(path) is not None:
        return
    folder = behind_links(path).parent
    require(not path.is_dir(), f"{path} is a folder; name a file.")
    require(folder.is_dir(), f"The folder {folder} does not exist.")
    if path.exists():
        require(path.is_file(), f"{path} is not an ordinary file; name one.")
        for each in inputs:
            same = each.exists() and each.samefile(path)  # by any name: a link, or another case
            require(not same, f"Writing {path} would replace the input {each}; name another file.")
        require(os.access(path, os.W_OK), f"{path} is write-protected.")
    require(os.access(folder, os.W_OK), f"The folder {folder} cannot be written to.")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A draft that takes the file's place once it is whole: behind any link, and with the old permissions."""
    if (descriptor := descriptor_named(path)) is not None:
        # Whoever opened the stream chose whether to append, and may go on writing to it.
        with os.fdopen(descriptor, "wb", closefd=False) as stream:
            yield stream
        return
    path = behind_links(path)
    draft = path.with_name(f".inkdigit-{os.urandom(6).hex()}.tmp")
    drafts.add(draft)
    try:
        with draft.open("xb") as file:
            if path.exists():
                copy_permissions(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
        drafts.discard(draft)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def copy_permissions(old: Path, new: Path) -> None:
    status = old.stat()
    if hasattr(os, "chown"):  # not on Windows
        with suppress(PermissionError):  # only root may give a file away
            os.chown(new, status.st_uid, status.st_gid)
    new.chmod(stat.S_IMODE(status.st_mode))
