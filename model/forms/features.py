"""SIFT features of a sketch, and the homography that matches two sets of them."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.forms.sketch import Sketch, resized

MAX_FEATURES = 1200
DISTINCT = 0.85  # a match counts if its distance is below this share of the next best's
NEAR = 4  # pixels from where the homography puts a match that agrees with it
FEWEST_MATCHES = 10


class Features(NamedTuple):
    points: Floats  # (features, 2), on the sketch
    descriptors: Floats  # (features, 128), each of length 1


def features_of(sketch: Sketch, side: float | None = None) -> Features:
    """`side` is that of a smaller copy to look at, which is quicker."""
    zoom = side / math.sqrt(sketch.darkness.size) if side else 1
    found, descriptors = cv2.SIFT.create(MAX_FEATURES).detectAndCompute(resized(sketch.darkness, zoom), None)
    if not found:
        return Features(np.empty((0, 2), np.float32), np.empty((0, 128), np.float32))
    points = (np.array([each.pt for each in found], np.float32) + 0.25) / zoom  # from the pixel's corner
    # Square roots compare histograms better (Arandjelović and Zisserman, 2012).
    roots = np.sqrt(descriptors / (descriptors.sum(axis=1, keepdims=True) + 1e-6))
    return Features(points[:MAX_FEATURES], roots[:MAX_FEATURES])


def homography_between(form: Features, page: Features) -> Floats | None:
    if len(page.points) < FEWEST_MATCHES:
        return None
    likeness = form.descriptors @ page.descriptors.T
    rows, nearest = np.arange(len(likeness)), likeness.argmax(axis=1)
    mutual = likeness.argmax(axis=0)[nearest] == rows
    best = likeness[rows, nearest]
    likeness[rows, nearest] = 0
    # Between vectors of length 1, the squared distance is twice (1 − likeness).
    good = mutual & (1 - best < DISTINCT**2 * (1 - likeness.max(axis=1)))
    if good.sum() < FEWEST_MATCHES:
        return None
    homography, agree = cv2.findHomography(
        form.points[good], page.points[nearest[good]], cv2.USAC_MAGSAC, NEAR, maxIters=5000, confidence=0.999
    )
    return homography if homography is not None and agree.sum() >= FEWEST_MATCHES else None
