"""MNIST's IDX files: one of pictures, and beside it one of labels."""

import itertools
import struct
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import require
from inkdigit.data.formats.records import DataSet, Record
from inkdigit.data.formats.text import opened
from inkdigit.imaging.inputs import MAX_PIXELS_SIDE
from inkdigit.imaging.picture import Picture

IMAGES, LABELS = b"\0\0\x08\x03", b"\0\0\x08\x01"
MAX_LABELS = 100_000_000
JUDGED_PICTURES = 200
SIDEWAYS_SHARE = 0.65  # of digits that are wider than tall


def idx_data(path: Path, labelled: bool) -> DataSet:
    label_files = label_files_beside(path)
    require(
        not lie_sideways(pictures_of(path)),
        f"The digits of {path} lie on their side. If they are EMNIST's, put emnist in both files' names.",
    )

    def records() -> Iterator[Record]:
        labels = labels_of(label_files[0], header_of(path)[0]) if labelled and label_files else None
        for index, pixels in enumerate(pictures_of(path)):
            label = str(labels[index]) if labels else None
            yield Record(f"{path}, picture {index + 1}", label, partial(Picture, pixels))

    return DataSet(path, records, [path, *label_files])


def is_emnist(path: Path) -> bool:
    """EMNIST stores a picture column by column, and only its files' names say so."""
    return "emnist" in path.name.lower()


def header_of(path: Path) -> tuple[int, int, int]:
    """The count, height and width of the pictures."""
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
    return count, height, width


def pictures_of(path: Path) -> Iterator[Raster]:
    count, height, width = header_of(path)
    with opened(path) as file:
        file.read(16)
        for number in range(1, count + 1):
            content = file.read(height * width)
            require(len(content) == height * width, f"{path} ends in picture {number} of {count}.")
            pixels = np.frombuffer(content, np.uint8).reshape(height, width)
            yield pixels.T.copy() if is_emnist(path) else pixels


def lie_sideways(pictures: Iterator[Raster]) -> bool:
    inks = (pixels != pixels[0, 0] for pixels in itertools.islice(pictures, JUDGED_PICTURES))
    wide = sum(ink.any(axis=0).mean() > ink.any(axis=1).mean() for ink in inks)
    return bool(wide > SIDEWAYS_SHARE * JUDGED_PICTURES)


def label_files_beside(images: Path) -> list[Path]:
    """train-images-idx3-ubyte has its labels in train-labels-idx1-ubyte."""
    name = images.name.lower().removesuffix(".gz").replace("images", "labels").replace("idx3", "idx1")
    others = (each for each in images.parent.iterdir() if each.name != images.name)
    return sorted(each for each in others if each.name.lower() in (name, name + ".gz"))


def labels_of(path: Path, count: int) -> bytes:
    with opened(path) as file:
        header, labels = file.read(8), file.read(min(count, MAX_LABELS) + 1)
    require(header[:4] == LABELS and len(labels) == count, f"{path} does not hold {count} labels.")
    return labels
