"""Printed characters, in the fonts that come with matplotlib and Pillow."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from inkdigit.common.arrays import Raster

DIGIT_HEIGHT = 48  # pixels
BASELINE = 72  # pixels from the top of a glyph's raster
RASTER_HEIGHT = 96
GROTESQUE = "Aileron"  # Pillow's own font, the only one here that is cut like Helvetica
# Upright faces stand twice, since forms and tables mostly use those.
FONTS = (
    *6 * (GROTESQUE,),
    *2 * ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSerif", "STIXGeneral", "cmss10"),
    *("DejaVuSansMono-Bold", "DejaVuSerif-Bold", "STIXGeneralBol", "cmb10", "cmr10", "cmss10", "cmtt10"),
    *("DejaVuSans-Oblique", "DejaVuSerif-Italic", "STIXGeneralItalic", "cmti10"),
)
COMMON_SIGNS = ".,-+/:=()%#@&?!"  # beside letters and digits, what every one of these fonts has


def dots_zero(font: str) -> bool:
    return "Mono" in font


@cache
def face(font: str) -> ImageFont.FreeTypeFont:
    matplotlib = find_spec("matplotlib")  # found but not imported, which would take a second
    assert matplotlib and matplotlib.origin
    path = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{font}.ttf"
    large = ImageFont.load_default(100) if font == GROTESQUE else ImageFont.truetype(path, 100)
    assert isinstance(large, ImageFont.FreeTypeFont)
    _, top, _, bottom = large.getbbox("8")
    return large.font_variant(size=round(100 * DIGIT_HEIGHT / (bottom - top)))


@cache
def printed_glyph(character: str, font: str) -> Raster:
    """One character, as wide as it advances the line, with digits DIGIT_HEIGHT high on BASELINE."""
    if not (character.isalnum() or character in COMMON_SIGNS):
        font = "STIXGeneral" if font.startswith("cm") else "DejaVuSans" if font == GROTESQUE else font
    left, _, right, _ = face(font).getbbox(character)
    image = Image.new("L", (int(right - left), RASTER_HEIGHT))
    ImageDraw.Draw(image).text((-left, BASELINE), character, 255, face(font), anchor="ls")
    return np.asarray(image)


def printed(text: str, rng: Generator, fonts: Sequence[str] = FONTS) -> Raster:
    """The darkness of the text in a random font and width, cropped to its ink."""
    font = fonts[int(rng.integers(len(fonts)))]
    row = np.hstack([printed_glyph(character, font) for character in text])
    left, top, width, height = cv2.boundingRect(row)
    crop = row[top : top + height, left : left + width]
    return cv2.resize(crop, (max(1, round(width * rng.uniform(0.75, 1.1))), height))
