"""More samples from few: the same digit as it might have come out another time."""

import cv2
import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Raster
from inkdigit.data.synthetic.hand import warp
from inkdigit.ink.ink import Bitmap, Drawing, Ink, rotation

SIDE = 48
GRID = np.stack(np.meshgrid(*[np.linspace(-0.75, 0.75, 8)] * 2), axis=-1)


def distorted(ink: Ink, rng: Generator) -> Ink:
    turn = [[np.exp(rng.normal(0, 0.1)), 0], [rng.normal(0, 0.12), 1]] @ rotation(rng.normal(0, 0.08))
    if isinstance(ink, Drawing):
        unit = (ink.points - ink.points.mean(axis=0)) / max(np.ptp(ink.points, axis=0).max(), 1e-300)
        return Drawing(warp(unit, 1.5, rng) @ turn @ rotation(rng.normal(0, 0.12)), ink.starts)
    raster = ink.darkness
    if max(raster.shape) > SIDE:
        size = np.ceil(np.multiply(raster.shape[::-1], SIDE / max(raster.shape))).astype(int)
        raster = cv2.resize(raster, size.tolist(), interpolation=cv2.INTER_AREA)
    places = warp(GRID, 0.6, rng) @ turn * max(raster.shape) + (np.array(raster.shape[::-1]) - 1) / 2
    sources = cv2.resize(places.astype(np.float32), (SIDE, SIDE))
    warped = cv2.remap(raster, sources[..., 0], sources[..., 1], pick_interpolation(rng))
    return Bitmap(sharpened(warped, rng) if rng.random() < 0.5 else warped)


def pick_interpolation(rng: Generator) -> int:
    return cv2.INTER_LINEAR if rng.random() < 0.6 else cv2.INTER_CUBIC


def sharpened(raster: Raster, rng: Generator) -> Raster:
    """Cut a blurred line at a random level, which gives it crisp edges and another width."""
    level = raster / max(int(raster.max()), 1) - rng.uniform(0.25, 0.6)
    crisp: Raster = (255 * (0.5 + 5 * level).clip(0, 1)).astype(np.uint8)
    return crisp
