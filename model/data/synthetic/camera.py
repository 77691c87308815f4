"""From a draft to a grey picture, as a canvas, a scanner, a fax or a phone would give it."""

import cmath
import math
import random
from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.data.synthetic import lens
from inkdigit.data.synthetic.draft import Draft
from inkdigit.data.synthetic.stationery import Swatches, window

INKED_AT = 44  # pixels of a digit's height, at least: lines are drawn this large, and then shrunk
SUBPIXEL = 4  # bits of OpenCV's coordinates


@dataclass(frozen=True)
class View:
    """Where a draft's points land in the picture: turned, in perspective, and on a page that curls."""

    middle: complex  # of the draft
    centre: complex  # of the picture
    scale: float  # pixels of a digit's height
    heading: complex
    tilt: complex = 0
    curl: float = 0

    def __call__(self, points: Floats) -> Floats:
        offsets = points - self.middle
        offsets = offsets + 1j * self.curl * np.sin(offsets.real / 6 + self.middle.imag)
        landed: Floats = self.centre + self.scale * self.heading * offsets / self.depth(points)
        return landed

    def depth(self, points: Floats) -> Floats:
        depth: Floats = np.maximum(1 + ((points - self.middle) * self.tilt).real, 0.5)
        return depth


def any_view(draft: Draft, shape: tuple[int, int], scale: float, turn: float, flat: bool) -> View:
    rng, reach = draft.rng, max(draft.width, draft.height)
    tilt = 0 if flat else cmath.rect(rng.uniform(0, 0.22) / reach, rng.uniform(0, 2 * math.pi))
    curl = 0 if flat else rng.choice([0, 0, rng.uniform(0, 0.4)])
    middle, centre = complex(draft.width, draft.height) / 2, complex(*shape[::-1]) / 2
    return View(middle, centre, scale, cmath.rect(1, turn), tilt, curl)


def inked(draft: Draft, view: View, shape: tuple[int, int], on_canvas: bool) -> tuple[Raster, Raster]:
    """The darkness of what the pen left, and of the rest. That of the usual pen is 190."""
    fine = min(math.ceil(INKED_AT / view.scale), 3)
    pen, rest = np.zeros((2, fine * shape[0], fine * shape[1]), np.uint8)
    marks = sorted((mark for mark in draft.marks if mark.paths), key=lambda mark: mark.darkness)
    paths = [corners for corners, _ in draft.tints] + [path for mark in marks for path in mark.paths]
    points = view(np.concatenate([*paths, np.empty(0, complex)])) * fine - (0.5 + 0.5j)
    pixels = (points.view(float).reshape(-1, 2) * 2**SUBPIXEL).astype(np.int32)
    ends = np.cumsum([len(path) for path in paths]).tolist()
    landed = (pixels[end - len(path) : end] for path, end in zip(paths, ends, strict=True))
    for _, darkness in draft.tints:
        cv2.fillPoly(rest, [next(landed)], 190 * darkness, shift=SUBPIXEL)
    for mark in marks:
        lines, width = [next(landed) for _ in mark.paths], mark.width * view.scale * fine
        canvas, level = pen if mark.kind == "pen" else rest, 190 * mark.darkness
        if mark.kind == "filled":
            cv2.fillPoly(canvas, lines, level, shift=SUBPIXEL)
        if width:  # OpenCV's lines are a pixel wider than asked for, and a hairline is paler
            thickness, level = max(1, round(width - 0.5)), level * min(1, 0.4 + 0.6 * width)
            cv2.polylines(canvas, lines, mark.kind == "filled", level, thickness, shift=SUBPIXEL)
        if mark.kind == "pen":  # a resting pen spreads
            small = 0.12 * view.scale * fine * 2**SUBPIXEL
            dots = [each for each in lines if len(each) < 8 and np.ptp(each, axis=0).max() < small]
            spread = draft.rng.uniform(0.06, 0.24 if on_canvas else 0.13) * view.scale * fine
            cv2.polylines(canvas, dots, False, level, max(1, round(max(width, spread))), shift=SUBPIXEL)
    return shrunk(pen, shape), shrunk(rest, shape)


def out_of_focus(pen: Raster, rest: Raster, radius: float, rng: random.Random) -> tuple[Raster, Raster]:
    return np.zeros_like(pen), cv2.convertScaleAbs(
        lens.defocused(cv2.max(pen, rest), radius, rng), alpha=0.75
    )


def shrunk(picture: Raster, shape: tuple[int, int]) -> Raster:
    return cv2.resize(picture, shape[::-1], interpolation=cv2.INTER_AREA)


def photographed(pen: Raster, rest: Raster, size: float, swatches: Swatches, rng: random.Random) -> Raster:
    """`size` is a digit's height in pixels."""

    def cut(swatch: Floats) -> Floats:
        return window(swatch, pen.shape, rng)

    pressure = (1 + rng.uniform(0, 0.28) * cut(rng.choice(swatches.clouds[:4]))).clip(0.35, 1.3)
    # Pencil is pale beside print, and a marker is darker than it.
    pen_share, rest_share = rng.choice([(1, 1)] * 5 + [(rng.uniform(0.3, 1), 1), (1, rng.uniform(0.5, 1))])
    contrast = min(
        rng.choice([rng.uniform(0.16, 0.45), rng.uniform(0.35, 1), rng.uniform(0.6, 1)]) / pen_share, 1
    )
    light = (1 - pen * pressure * (contrast * pen_share / 250)) * (
        1 - rest * np.float32(contrast * rest_share / 255)
    )
    if rng.random() < 0.13:
        light *= 1 - contrast * rng.uniform(0.05, 0.36) * cut(rng.choice(swatches.patterns))
    light *= (
        1
        + rng.uniform(0, 0.06) * cut(swatches.clouds[4])
        + contrast * rng.uniform(0, 0.03) * cut(rng.choice(swatches.clouds))
    )
    if rng.random() < 0.15:  # the shadow of a hand or a phone
        light *= 1 - rng.uniform(0.1, 0.5) * (cut(swatches.clouds[4]) * rng.uniform(1, 15)).clip(0, 1)
    blur = rng.uniform(0.3, 0.35 + rng.choice([0.01, 0.03, 0.055]) * min(size, 30))
    light = cv2.GaussianBlur(light, (0, 0), blur)
    if rng.random() < 0.25:  # phones sharpen
        light += rng.uniform(0.3, 1.2) * (light - cv2.GaussianBlur(light, (0, 0), 1 + blur))
    light += contrast * rng.uniform(0, 0.045) * cut(swatches.grain)
    if rng.random() < 0.06:  # a fax has only black and white
        level = 1 - (1 - float(np.quantile(light[::3, ::3], 0.004))) * rng.uniform(0.25, 0.5)
        local = light / cv2.blur(cv2.dilate(light, np.ones((9, 9), np.uint8)), (15, 15))
        white: Raster = (local > level) * np.uint8(255)
        return cv2.GaussianBlur(white, (0, 0), rng.uniform(0.3, 0.8))
    grey: Raster = (light * rng.uniform(130, 235)).clip(0, 255).astype(np.uint8)
    return grey


def on_a_desk(grey: Raster, sheet: Raster, swatches: Swatches, rng: random.Random) -> Raster:
    """`sheet` is 0 where the desk shows."""
    texture = window(rng.choice([*swatches.clouds, *swatches.patterns[:3], *swatches.woods]), grey.shape, rng)
    desk = rng.uniform(20, 190) * (1 + rng.uniform(0.02, 0.35) * texture)
    return np.where(sheet, grey, desk.clip(0, 255).astype(np.uint8))


def compressed(grey: Raster, quality: int) -> Raster:
    decoded = cv2.imdecode(
        cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_GRAYSCALE
    )
    assert decoded is not None
    return decoded
