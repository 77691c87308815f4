"""Writing files so that a crash or Ctrl-C leaves the old one whole."""

import os
from pathlib import Path

from inkdigit.common.errors import require


def check_writable(path: Path) -> None:
    """Call before long work, whose result would otherwise be lost."""
    require(not path.is_dir(), f"{path} is a folder; name a file.")
    require(path.parent.is_dir(), f"The folder {path.parent} does not exist.")
    require(os.access(path.parent, os.W_OK), f"The folder {path.parent} cannot be written to.")


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
