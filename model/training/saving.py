"""Where a trained model may be saved."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

from inkdigit.common.errors import require
from inkdigit.common.files import check_writable


def check_weights_out(out: Path, inputs: Iterable[Path]) -> None:
    """Weights replace only other weights, or an empty file such as mktemp makes."""
    require(out != Path("shipped"), "shipped is the name of the built-in model; try `out=mine.npz`.")
    check_writable(out, inputs)
    require(
        not out.exists() or not out.stat().st_size or is_weights_file(out),
        f"{out} is not a weights file, so it will not be replaced; name another file.",
    )


def is_weights_file(path: Path) -> bool:
    """Of any format, even one that this release cannot load."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {"format.npy", "header.npy", "weights.npy"} <= set(archive.namelist())
    except zipfile.BadZipFile:
        return False
