"""What lies behind and around a line on real paper: patterns, rules, frames and specks."""

import random

import cv2
import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats, Raster

SWATCH = (128, 1280)  # pixels; a line takes a random window of it


class Swatches:
    """Textures that are made once and cut up for many lines."""

    def __init__(self, rng: Generator) -> None:
        self.patterns = [security_pattern(rng) for _ in range(12)]
        self.grain = rng.standard_normal(SWATCH, np.float32)
        self.clouds = [cloud(rng, size) for size in (3, 6, 14, 40)]


def window(swatch: Floats, shape: tuple[int, ...], rng: random.Random) -> Floats:
    top, left = (rng.randint(0, whole - part) for whole, part in zip(SWATCH, shape, strict=True))
    return swatch[top : top + shape[0], left : left + shape[1]]


def cloud(rng: Generator, size: int) -> Floats:
    coarse = rng.standard_normal((SWATCH[0] // size + 1, SWATCH[1] // size), np.float32)
    return cv2.resize(coarse, SWATCH[::-1], interpolation=cv2.INTER_CUBIC)


def security_pattern(rng: Generator) -> Floats:
    """The fine waves of a cheque, from 0 to 1. Two sets of them make a mesh, or dots."""
    y, x = np.indices(SWATCH, np.float32)

    def waves() -> Floats:
        tilt = float(rng.normal(0, 0.25 if rng.random() < 0.7 else 1.2))
        sway = rng.uniform(0, 4) * np.sin(x / rng.uniform(4, 30) + y / rng.uniform(15, 60))
        place = y * float(np.cos(tilt)) + x * float(np.sin(tilt)) + sway + 2 * cloud(rng, 60)
        ridges: Floats = (0.5 + 0.5 * np.sin(2 * np.pi * place / rng.uniform(2.6, 8))) ** rng.uniform(1, 4)
        return ridges

    chance = rng.random()
    return waves() if chance < 0.55 else np.maximum(waves(), waves()) if chance < 0.85 else waves() * waves()


def rulings(shape: tuple[int, ...], top: float, foot: float, rng: random.Random) -> Raster:
    """Rules and scraps, for writing that reaches from `top` down to `foot`. 255 is as dark as the ink."""
    sheet, (height, width), size = np.zeros(shape, np.uint8), shape, foot - top
    tilt = rng.gauss(0, 0.012)

    def rule(start: tuple[float, float], end: tuple[float, float], strength: float, pen: int = 1) -> None:
        ends = [(round(16 * x), round(16 * y)) for x, y in (start, end)]
        cv2.line(sheet, ends[0], ends[1], 255 * strength, pen, cv2.LINE_AA, 4)

    def level(y: float, strength: float, left: float = 0, right: float = width, pen: int = 1) -> None:
        rule((left, y + tilt * (left - width / 2)), (right, y + tilt * (right - width / 2)), strength, pen)

    chance = rng.random()
    if chance < 0.16:  # a line to write on, or an underline
        left, right = (
            rng.choice([0, rng.uniform(0, 0.4)]) * width,
            rng.choice([1, rng.uniform(0.7, 1)]) * width,
        )
        level(
            foot + rng.uniform(-0.12, 0.3) * size, rng.uniform(0.3, 1), left, right, rng.choice([1, 1, 1, 2])
        )
    elif chance < 0.22:  # dotted or dashed
        level(foot + rng.uniform(-0.08, 0.22) * size, rng.uniform(0.4, 1), pen=rng.choice([1, 1, 2]))
        period = max(3, size * rng.uniform(0.12, 0.4))
        sheet[:, np.arange(width) % period > period * rng.uniform(0.25, 0.6)] = 0
    elif chance < 0.36:  # lined or squared
        period, strength = size * rng.uniform(0.33, 1.4), rng.uniform(0.12, 0.55)
        for y in np.arange(rng.uniform(0, period), height, period):
            level(y, strength)
        for x in np.arange(rng.uniform(0, period), width, period) if chance < 0.31 else ():
            rule((x, 0), (x - tilt * height, height), strength)
    if rng.random() < 0.15:  # the frame of a cell or a field
        for y in (rng.uniform(0, top / 2), rng.uniform((foot + height) / 2, height)):
            if rng.random() < 0.6:
                level(y, rng.uniform(0.3, 1), pen=rng.choice([1, 1, 2]))
        for x in (rng.uniform(-1, 1), width - rng.uniform(0, 2)):
            if rng.random() < 0.4 and height > 1.5 * size:
                rule((x, 0), (x + rng.gauss(0, 0.7), height), rng.uniform(0.3, 1))
    if rng.random() < 0.08:  # the ends of strokes from the lines above and below
        for _ in range(rng.randint(1, 3)):
            x, (edge, reach) = (
                rng.uniform(0, width),
                rng.choice([(0, top / 2), (height, (foot + height) / 2)]),
            )
            rule((x, edge), (x + rng.gauss(0, 3), reach), rng.uniform(0.5, 1), rng.choice([1, 2]))
    for _ in range(rng.choice([0] * 6 + [2, 8])):
        sheet[rng.randrange(height), rng.randrange(width)] = rng.randint(60, 200)
    return sheet
