import io

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from inkdigit.common.errors import InputError
from inkdigit.imaging.flat import is_cropped
from inkdigit.ink.rasters import quantile
from tests.photos import HARDSHIPS, coverage, encoded, neat, number, painted, photo, picture_ink

pillow_heif.register_heif_opener()  # to write the format
CLEAR = (0, 0, 0, 0)


def plain(drawing, **where):
    return painted(coverage(drawing, **where))[..., 0]


def sideways(drawing, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    pixels = np.rot90(painted(coverage(drawing)))
    return encoded(pixels, kind, "RGB" if kind == "JPEG" else "RGBA", exif=exif)


def tight(drawing, pen):
    image = Image.fromarray(plain(drawing, pen=pen))
    return encoded(image.crop(ImageOps.invert(image).getbbox()))


def shaded(pixels):
    return encoded((pixels * np.linspace(0.6, 0.8, pixels.shape[1])).astype(np.uint8), "JPEG")


def tilted(pixels):
    return np.asarray(Image.fromarray(pixels).rotate(8, Image.BILINEAR, fillcolor=int(pixels[0, 0])))


FORMS = {
    **{
        kind: lambda d, kind=kind: encoded(plain(d), kind)
        for kind in ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF"]
    },
    "inverted": lambda d: encoded(255 - plain(d)),
    "one bit": lambda d: encoded(plain(d) > 128),
    "16 bit": lambda d: encoded(plain(d).astype(np.uint16) * 200 + 5000),
    "float": lambda d: encoded(coverage(d), "TIFF"),
    "CMYK": lambda d: encoded(plain(d), "JPEG", "CMYK"),
    "black on transparent": lambda d: encoded(painted(coverage(d), paper=CLEAR)),
    "white on transparent": lambda d: encoded(painted(coverage(d), (255,) * 4, (255, 255, 255, 0))),
    "card on transparent": lambda d: encoded(np.pad(painted(coverage(d)), ((30, 30), (30, 30), (0, 0)))),
    "yellow on white": lambda d: encoded(painted(coverage(d), (255, 255, 0, 255))),
    "red on equally bright green": lambda d: encoded(painted(coverage(d), (255, 0, 0), (0, 130, 0))),
    "the same in a JPEG": lambda d: encoded(painted(coverage(d), (200, 70, 70), (47, 148, 70)), "JPEG"),
    "16-bit RGBA": lambda d: cv2.imencode(".png", painted(coverage(d)).astype(np.uint16) * 257)[1].tobytes(),
    "large RGBA": lambda d: encoded(painted(coverage(d, size=(1600, 1300), height=900, pen=40))),
    "RGBA without its end mark": lambda d: encoded(painted(coverage(d)))[:-12],
    "first frame of an animation": lambda d: encoded(
        painted(coverage(d)), save_all=True, append_images=[Image.new("RGBA", (280, 280))]
    ),
    "EXIF in JPEG": lambda d: sideways(d, "JPEG"),
    "EXIF in PNG": lambda d: sideways(d, "PNG"),
    "tight crop": lambda d: tight(d, 12),
    "tight crop of a hairline": lambda d: tight(d, 2),
    "off the edge": lambda d: encoded(plain(d, centre=(0.5, 0.32))),
    "scan with a black margin": lambda d: encoded(np.pad(plain(d), ((0, 0), (25, 0)))),
    "fat": lambda d: encoded(plain(d, pen=34)),
    "hairline": lambda d: encoded(plain(d, size=(2000, 2000), height=1500, pen=1)),
    "tiny in a corner": lambda d: encoded(plain(d, size=(2400, 1600), height=18, pen=2, centre=(0.95, 0.05))),
    "framed": lambda d: encoded(np.pad(plain(d), 3)),
    "canvas in a screenshot": lambda d: encoded(np.pad(plain(d), 120, constant_values=200)),
    "close-up of a marker": lambda d: shaded(plain(d, size=(480, 640), height=460, pen=54)),
    "close-up of a fat digit": lambda d: shaded(plain(d, size=(300, 360), height=250, pen=50)),
    "the same in chalk": lambda d: shaded(255 - plain(d, size=(300, 360), height=250, pen=50)),
    "small tight crop": lambda d: encoded(ImageOps.contain(Image.open(io.BytesIO(tight(d, 24))), (36, 36))),
    "small photo, off centre": lambda d: shaded(
        plain(d, size=(128, 96), height=30, pen=2, centre=(0.5, 0.17))
    ),
    "note on a dark desk": lambda d: shaded(np.pad(plain(d, height=110, pen=3), 200, constant_values=30)),
    "tilted note on a desk": lambda d: shaded(tilted(np.pad(plain(d, pen=4), 200, constant_values=30))),
    "box on a form": lambda d: encoded(np.pad(np.pad(plain(d), 2), 30, constant_values=255)),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_of_a_picture_does_not_change_the_answer(recogniser, form):
    inks = [picture_ink(FORMS[form](neat(str(digit)))) for digit in range(10)]
    assert [answer.digit for answer in recogniser.answers(inks)] == list(range(10))


@pytest.mark.parametrize("hardships", [*HARDSHIPS, "pencil lined", "pencil hand-shadow", "squared shadow"])
def test_photos(recogniser, hardships):
    rng = np.random.default_rng(0)
    one, several, bare = (
        picture_ink(photo(drawing, hardships.split(), rng, (640, 480)))
        for drawing in (neat("5"), number("3918"), None)
    )
    assert recogniser.answers([one])[0].digit == 5
    assert recogniser.answers([several])[0].reason == "not_a_digit"
    assert recogniser.answers([bare])[0].digit is None


@pytest.mark.parametrize("writing", ["marker", "small"])
def test_the_shadow_of_a_finger_is_not_taken_for_ink(recogniser, writing):
    rng = np.random.default_rng(0)
    inks = [picture_ink(photo(neat(str(digit)), [writing, "hand-shadow"], rng)) for digit in range(10)]
    assert [answer.digit for answer in recogniser.answers(inks)] == list(range(10))


def test_a_tight_crop_with_a_ragged_edge_is_not_taken_for_ruled_paper():
    pixels = np.full((160, 90), 255, np.uint8)
    pixels[:80, :10] = pixels[70:80] = pixels[40:, 50:60] = pixels[50:100, 80:] = 0
    pixels[::2, -1] = 255
    assert is_cropped(pixels, rim=np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]))


@pytest.mark.parametrize("kind", ["PPM", "PCX", "ICO", "EPS"])
def test_only_the_listed_formats_are_opened(kind):
    with pytest.raises(InputError, match="not a PNG"):
        picture_ink(encoded(plain(neat("1")), kind))


@pytest.mark.parametrize("share", [0.01, 0.16, 0.5, 0.999, 1])
def test_quantile_agrees_with_numpy(share):
    values = np.random.default_rng(0).integers(256, size=(37, 41), dtype=np.uint8)
    assert quantile(values, share) == np.quantile(values, share, method="inverted_cdf")
