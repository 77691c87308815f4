"""MNIST's IDX files: one of pictures, and beside it one of labels."""

import itertools
import re
import struct
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from inkdigit.common.errors import require
from inkdigit.data.formats.text import opened
from inkdigit.data.samples import Record
from inkdigit.imaging.inputs import MAX_PIXELS_SIDE, pixels_ink

IMAGES, LABELS = b"\0\0\x08\x03", b"\0\0\x08\x01"


def idx_records(path: Path) -> Iterator[Record]:
    with opened(path) as file:
        header = file.read(16)
        require(
            len(header) == 16 and header[:4] == IMAGES,
            f"{path} is not an IDX file of images; name that one, and keep the labels beside it.",
        )
        count, height, width = struct.unpack(">3I", header[4:])
        require(
            0 < height <= MAX_PIXELS_SIDE and 0 < width <= MAX_PIXELS_SIDE,
            f"{path} declares pictures of {width}×{height}.",
        )
        for number, label in zip(range(1, count + 1), labels_beside(path, count), strict=False):
            pixels = file.read(height * width)
            require(len(pixels) == height * width, f"{path} ends in picture {number} of {count}.")
            yield Record(
                f"{path}, picture {number}",
                label,
                partial(pixels_ink, np.frombuffer(pixels, np.uint8).reshape(height, width)),
            )


def labels_beside(images: Path, count: int) -> Iterator[str | None]:
    """train-images-idx3-ubyte has its labels in train-labels-idx1-ubyte."""
    name = re.sub(r"\.gz$", "", images.name.lower()).replace("images", "labels").replace("idx3", "idx1")
    found = [
        each
        for each in images.parent.iterdir()
        if each.name.lower() in (name, name + ".gz") and each != images
    ]
    if not found:
        return itertools.repeat(None)
    with opened(found[0]) as file:
        header, labels = file.read(8), file.read(min(count, 10**8) + 1)
    require(header[:4] == LABELS and len(labels) == count, f"{found[0]} does not hold {count} labels.")
    return map(str, labels)
