"""SIFT features of a sketch, and the homography that matches two sets of them."""

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask
from inkdigit.forms.sketch import Sketch, resized

MAX_FEATURES = 900
LEEWAY = 0.4  # the share by which perspective lets two true matches differ
NEAR = 4  # pixels from where the homography puts a match that agrees with it
FEWEST_MATCHES = 14
ALIKE = 0.8  # the cosine between two descriptors
RADII = (30, 10)  # pixels from its expected place, within which a feature is looked for


class Features(NamedTuple):
    points: Floats  # (features, 2), on the sketch
    poses: Floats  # complex: each feature's size and direction
    descriptors: Floats  # (features, 128), each of length 1


def features_of(sketch: Sketch, side: float | None = None) -> Features:
    """`side` is that of a smaller copy to look at, which is quicker."""
    zoom = side / math.sqrt(sketch.darkness.size) if side else 1
    found, descriptors = cv2.SIFT.create(MAX_FEATURES).detectAndCompute(resized(sketch.darkness, zoom), None)
    if not found:
        return Features(np.empty((0, 2), np.float32), np.empty(0), np.empty((0, 128), np.float32))
    points = (np.array([each.pt for each in found], np.float32) + 0.25) / zoom  # from the pixel's corner
    poses = np.array([cmath.rect(each.size, math.radians(each.angle)) for each in found])
    # Square roots compare histograms better (Arandjelović and Zisserman, 2012).
    roots = np.sqrt(descriptors / (descriptors.sum(axis=1, keepdims=True) + 1e-6))
    return Features(points[:MAX_FEATURES], poses[:MAX_FEATURES], roots[:MAX_FEATURES])


def homography_between(form: Features, page: Features) -> Floats | None:
    """Found from the surest matches, and then fitted to all that lie near where it expects them."""
    if len(page.points) < FEWEST_MATCHES:
        return None
    likeness = form.descriptors @ page.descriptors.T
    own, seen = mutual_best(likeness)
    if len(own) < FEWEST_MATCHES:
        return None
    kept = in_step(form.points[own], page.points[seen], page.poses[seen] / form.poses[own])
    homography = fitted(form.points[own[kept]], page.points[seen[kept]], FEWEST_MATCHES // 2)
    for radius in RADII:
        if homography is None:
            break
        expected = cv2.perspectiveTransform(form.points[None], homography)[0]
        near = abs(as_complex(expected)[:, None] - as_complex(page.points)) < radius
        own, seen = mutual_best(likeness * near)
        homography = fitted(form.points[own], page.points[seen], FEWEST_MATCHES)
    return homography


def fitted(starts: Floats, ends: Floats, fewest: int) -> Floats | None:
    if len(starts) < fewest:
        return None
    homography, agree = cv2.findHomography(starts, ends, cv2.USAC_MAGSAC, NEAR)
    return homography if homography is not None and agree.sum() >= fewest else None


def mutual_best(likeness: Floats) -> tuple[Integers, Integers]:
    """The pairs of features that are alike, and more like each other than like any other."""
    nearest, rows = likeness.argmax(axis=1), np.arange(len(likeness))
    own = np.flatnonzero((likeness.argmax(axis=0)[nearest] == rows) & (likeness[rows, nearest] > ALIKE))
    return own, nearest[own]


def as_complex(points: Floats) -> Floats:
    return points[:, 0] + 1j * points[:, 1]


def in_step(starts: Floats, ends: Floats, changes: Floats) -> Mask:
    """The largest group of matches that turn, grow and move alike.

    A form repeats its letters and corners, so the true matches are too few for MAGSAC to find alone.
    As complex numbers, a change of pose is a factor, by which a true match also predicts where others end.
    """
    start, end = as_complex(starts), as_complex(ends)
    changes = changes.astype(np.complex64)
    predicted = (start - start[:, None]) * changes[:, None]
    moves_alike = abs(end - end[:, None] - predicted) < LEEWAY * abs(predicted)
    turns_alike = abs(changes - changes[:, None]) < LEEWAY * abs(changes[:, None])
    agree = moves_alike & turns_alike
    group: Mask = agree[agree.sum(axis=1).argmax()]
    return group
