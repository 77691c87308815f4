"""scikit-learn's 1,797 digits of 8×8 pixels."""

from functools import cache

import numpy as np
lazy from sklearn.datasets import load_digits  # a second to import, and not needed to predict

from inkdigit.common.arrays import Floats, Integers
from inkdigit.data.samples import Sample
from inkdigit.ink.ink import Bitmap


@cache
def raw_digits() -> tuple[Floats, Integers]:
    """(1797, 64) from 0 to 1, and the labels."""
    pixels, labels = load_digits(return_X_y=True)
    return (pixels / 16).astype(np.float32), labels


def digit_samples(held_out: bool) -> list[Sample]:
    """Every fifth digit is held out, and never trained on."""
    pixels, labels = raw_digits()
    rasters = np.rint(pixels * 255).astype(np.uint8).reshape(-1, 8, 8)
    chosen = np.flatnonzero((np.arange(len(labels)) % 5 == 0) == held_out)
    return [Sample(Bitmap(rasters[index]), int(labels[index])) for index in chosen]
