"""TIFF documents. Beside its pages, a file may hold thumbnails and masks."""

import io
import math
from collections.abc import Iterator
from functools import partial

from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import ImageFileDirectory_v2 as Directory

from inkdigit.common.errors import InputError
from inkdigit.imaging.decoding.frame import Document, Frame
from inkdigit.imaging.decoding.limits import MAX_PAGES, check_page_count, check_size
from inkdigit.imaging.decoding.pillow import decoding, frame_of, opened

THUMBNAIL_OR_MASK = 0b101  # bits of NewSubfileType
OLD_THUMBNAIL = 2  # a value of SubfileType, which came before it
MASK = 4  # a value of PhotometricInterpretation
BIG_TIFF = 43

type Sizes = dict[int, tuple[int, int]]
"""Each page's size, by its position in the file."""


def tiff_document(data: bytes) -> Document:
    sizes: Sizes = {}
    for position, tags in enumerate(directories(data)):
        if is_page(tags):
            sizes[position] = size_in(tags)
            check_page_count(len(sizes))
    sizes = sizes or {0: size_in(next(directories(data)))}
    check_size(*min(sizes.values(), key=math.prod))  # no page fits
    return Document([math.prod(size) for size in sizes.values()], partial(tiff_frames, data, sizes))


def directories(data: bytes) -> Iterator[Directory]:
    """Each image's tags. Pillow's own `seek` gives up at an image that it cannot decode, such as a mask."""
    file, header = io.BytesIO(data), data[: 16 if BIG_TIFF in data[2:4] else 8]
    seen: set[int] = set()
    offset = Directory(header).next
    while offset and offset not in seen:
        if len(seen) == 4 * MAX_PAGES:
            raise InputError("The TIFF holds too many thumbnails or masks.", "too_many_pages")
        seen.add(offset)
        tags = Directory(header)
        file.seek(offset)
        tags.load(file)  # if the file is cut short here, this stays a page, which then fails to decode
        yield tags
        offset = tags.next


def is_page(tags: Directory) -> bool:
    return not (
        tags.get(Tag.NewSubfileType, 0) & THUMBNAIL_OR_MASK
        or tags.get(Tag.SubfileType) == OLD_THUMBNAIL
        or tags.get(Tag.PhotometricInterpretation) == MASK
    )


def size_in(tags: Directory) -> tuple[int, int]:
    return int(tags.get(Tag.ImageWidth, 0)), int(tags.get(Tag.ImageLength, 0))


def tiff_frames(data: bytes, sizes: Sizes, start: int) -> Iterator[Frame]:
    """The file stays open from page to page, because each page is found from the one before."""
    with decoding():
        image = opened(data)
    for position in list(sizes)[start:]:
        check_size(*sizes[position])
        with decoding():
            image.seek(position)
        yield frame_of(image)
