"""The file that `read --out` names."""

import os
from collections.abc import Iterable
from pathlib import Path

from inkdigit.common.errors import require
from inkdigit.common.files import check_writable
from inkdigit.data.formats.folders import is_labels_name
from inkdigit.imaging.listing import is_picture_name


def check_out(out: Path, inputs: Iterable[Path]) -> None:
    """Neither what is read, nor a picture, nor the labels that someone typed, may be replaced."""
    check_writable(out, inputs)
    require(not is_picture_name(out.name), f"{out} is named like a picture, which --out never writes.")
    holds_labels = out.exists() and any(
        is_labels_name(each.name) for each in (out, Path(os.path.realpath(out)))
    )
    require(not holds_labels, f"Writing {out} would replace a data set's labels; name another file.")
