"""Printed characters, in the fonts that come with matplotlib and Pillow."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from inkdigit.common.arrays import Floats, Raster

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
SEVEN_SEGMENTS = "seven segments"
LIT_SEGMENTS = frozendict(
    zip(
        "0123456789",
        ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"],
        strict=True,
    )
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
    if not ((character.isascii() and character.isalnum()) or character in COMMON_SIGNS):
        font = font if font.startswith("DejaVu") else "STIXGeneral" if character in "×÷$£°½" else "DejaVuSans"
    left, _, right, _ = face(font).getbbox(character)
    image = Image.new("L", (int(right - left), RASTER_HEIGHT))
    ImageDraw.Draw(image).text((-left, BASELINE), character, 255, face(font), anchor="ls")
    return np.asarray(image)


@cache
def outlines_of(character: str, font: str) -> tuple[list[Floats], float]:
    """The polygons of a character, as complex numbers with digits from y = 0 to 1, and its width."""
    if font == SEVEN_SEGMENTS:
        return segments_of(character)
    raster = printed_glyph(character, font)
    contours = cv2.findContours((raster > 110).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_L1)[0]
    polygons = [
        (each[:, 0] @ [1, 1j] + (0.5 + 0.5j - 1j * BASELINE)) / DIGIT_HEIGHT + 1j for each in contours
    ]
    return polygons, raster.shape[1] / DIGIT_HEIGHT


def segments_of(character: str) -> tuple[list[Floats], float]:
    """As on a meter's display. The bars go clockwise from the top, and the last is the middle one."""
    if character not in LIT_SEGMENTS:
        return outlines_of(character, GROTESQUE)
    joints = np.array([0.05j, 0.5 + 0.05j, 0.5 + 0.5j, 0.5 + 0.95j, 0.95j, 0.5j]) + 0.12
    bar = np.array([0.06, 0.18 + 0.12j, 0.82 + 0.12j, 0.94, 0.82 - 0.12j, 0.18 - 0.12j])
    ends = [*zip(joints, np.roll(joints, -1), strict=True), (joints[5], joints[2])]
    lit = [ends["abcdefg".index(name)] for name in LIT_SEGMENTS[character]]
    return [start + (end - start) * bar for start, end in lit], 0.78


def printed(text: str, rng: Generator, fonts: Sequence[str] = FONTS) -> Raster:
    """The darkness of the text in a random font and width, cropped to its ink."""
    font = fonts[int(rng.integers(len(fonts)))]
    row = np.hstack([printed_glyph(character, font) for character in text])
    left, top, width, height = cv2.boundingRect(row)
    crop = row[top : top + height, left : left + width]
    return cv2.resize(crop, (max(1, round(width * rng.uniform(0.75, 1.1))), height))
