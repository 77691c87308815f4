"""What a phone's camera does to small print that is too near for it to focus on."""

import random

import cv2
import numpy as np

from inkdigit.common.arrays import Raster

SHARP = 0.03  # of a digit's height: the radius of the least blur
LEGIBLE_ALONE, LEGIBLE_IN_A_ROW = 0.23, 0.11  # and of the most; neighbours run together sooner
FINE = 4  # samples along a pixel of the blur's kernel


def defocused(ink: Raster, radius: float, rng: random.Random) -> Raster:
    """A lens spreads each point over a disc, which can leave a hole darker than the strokes around it."""
    reach = int(1.3 * radius) + 2
    side = FINE * (2 * reach + 1)
    axes = [2 * FINE * max(radius * rng.uniform(0.75, 1.2), 0.5) for _ in range(2)]  # a hand shakes too
    disc = cv2.ellipse(
        np.zeros((side, side), np.float32), ((side / 2,) * 2, axes, rng.uniform(0, 180)), 1, -1
    )
    kernel = cv2.resize(disc, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA)
    seen = cv2.filter2D(ink, cv2.CV_32F, kernel / kernel.sum(), borderType=cv2.BORDER_CONSTANT)
    seen = cv2.GaussianBlur(seen, (0, 0), 0.2 + radius * rng.uniform(0, 0.3))
    # The camera then bends the greys, and sharpens what it can.
    seen = (seen.clip(0) / max(float(seen.max()), 1)) ** rng.uniform(0.9, 1.4)
    seen += rng.choice([0, rng.uniform(0, 1)]) * (seen - cv2.GaussianBlur(seen, (0, 0), 0.5 + radius / 2))
    photo: Raster = cv2.convertScaleAbs(seen.clip(0), alpha=255 / max(float(seen.max()), 1e-6))
    return photo
