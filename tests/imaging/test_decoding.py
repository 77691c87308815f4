import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, PngImagePlugin

import inkdigit
from inkdigit.imaging.decoding.images import webp_size
from inkdigit.imaging.picture import Picture
from tests.photos import coverage, encoded, neat, painted

UPRIGHT = Image.fromarray(painted(coverage(neat("4"), (240, 160), 100, 8, (0.3, 0.5))))
# How a camera stores the upright picture, for each EXIF orientation.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags.tobytes()


def xmp(orientation):
    return f'<x:xmpmeta><rdf:Description tiff:Orientation="{orientation}"/></x:xmpmeta>'


def png_with_xmp(image, orientation):
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", xmp(orientation))
    return encoded(image, pnginfo=notes)


def chunk(kind, content):
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def png_with_late_exif(image, orientation):
    png = encoded(image)
    return png[:-12] + chunk(b"eXIf", exif(orientation).removeprefix(b"Exif\0\0")) + png[-12:]


def heic(image, orientation):
    file = io.BytesIO()
    pillow_heif.from_pillow(image.convert("RGB")).save(file, exif=exif(orientation))
    return file.getvalue()


WRITERS = {
    **{
        kind: lambda image, turn, kind=kind: encoded(image, kind, "RGB", exif=exif(turn))
        for kind in ("PNG", "JPEG", "WEBP", "TIFF", "AVIF")
    },
    "HEIC": heic,
    "PNG with XMP": png_with_xmp,
    "PNG with EXIF after its pixels": png_with_late_exif,
    "JPEG with XMP": lambda image, turn: encoded(image, "JPEG", "RGB", xmp=xmp(turn).encode()),
    "Pillow image": lambda image, turn: Image.open(
        io.BytesIO(encoded(image, "JPEG", "RGB", exif=exif(turn)))
    ),
}


def is_upright(pixels):
    return np.abs(np.asarray(pixels, float) - np.asarray(UPRIGHT.convert("L"))).mean() < 3


@pytest.mark.parametrize("writer", WRITERS)
def test_every_orientation_is_undone_on_every_path(writer):
    for orientation, stored in STORED.items():
        picture = Picture(WRITERS[writer](UPRIGHT.transpose(stored), orientation))
        (page,) = picture.pages()
        jpeg, *extent = picture.preview()
        assert inkdigit.predict(picture).digit == 4
        assert is_upright(page.grey) and is_upright(Image.open(io.BytesIO(jpeg)).convert("L"))
        assert extent == [240, 160]


def directory(*entries):
    packed = b"".join(struct.pack("<HHII", *entry) for entry in entries)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(entries)) + packed + bytes(4)


@pytest.mark.parametrize(
    "odd",
    [
        (0x011A, 2, 4, 0x4142),  # a resolution that is text
        (0x011A, 7, 1, 6),  # a resolution that is one byte
        (0x010F, 3, 1, 5),  # a maker that is a number
        (0x8769, 4, 1, 10**6),  # further tags, beyond the end
        (0x8298, 2, 500, 10**6),  # text beyond the end
    ],
)
def test_odd_exif_neither_stops_a_jpeg_nor_hides_its_rotation(odd):
    tags = directory((0x0112, 3, 1, 6), (0x0128, 3, 1, 2), odd)
    assert inkdigit.predict(encoded(UPRIGHT.transpose(STORED[6]), "JPEG", "RGB", exif=tags)).digit == 4


@pytest.mark.parametrize("tags", [b"Exif\0\0nonsense", b"Exif\0\0II*\0\xff\xff\0\0", exif(0), exif(9)])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_exif_that_says_nothing_leaves_the_picture_as_it_is(kind, tags):
    assert inkdigit.predict(encoded(UPRIGHT, kind, "RGB", exif=tags)).digit == 4


def test_a_phones_largest_photo_is_read():
    photo = UPRIGHT.convert("L").resize((9248, 6944), Image.Resampling.NEAREST)
    assert inkdigit.predict(encoded(photo, "JPEG")).digit == 4


@pytest.mark.parametrize("options", [{}, {"lossless": True}, {"exif": exif(1)}])
def test_a_webps_size_is_known_from_its_first_bytes(options):
    assert webp_size(encoded(UPRIGHT, "WEBP", "RGB", **options)) == (240, 160)


SHORT_OF_MEMORY = """
import pathlib, resource, sys, inkdigit
recogniser = inkdigit.load()
used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 30_000_000,) * 2)
print(*(each.code for each in recogniser.predict_many(sys.argv[1:], return_errors=True)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")
def test_a_lack_of_memory_is_not_called_damage(tmp_path):
    large = Image.new("RGB", (5000, 4000), "white")
    large.save(tmp_path / "a.png", compress_level=1)
    large.save(tmp_path / "b.webp", method=0)
    large.save(tmp_path / "c.jpg", progressive=True)
    (tmp_path / "d.png").write_bytes(encoded(UPRIGHT)[:400])
    command = [sys.executable, "-c", SHORT_OF_MEMORY, *sorted(tmp_path.iterdir())]
    codes = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert codes == ["out_of_memory"] * 3 + ["damaged_picture"]
