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
NEAR = 6  # pixels from where the homography puts a match that agrees with it
FEWEST_MATCHES = 8
ALIKE = 0.8  # the cosine between two descriptors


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


class Fit(NamedTuple):
    homography: Floats
    anchors: Floats  # the form's points that agree with it


def fit_between(form: Features, page: Features) -> Fit | None:
    if len(page.points) < FEWEST_MATCHES:
        return None
    own, seen = mutual_best(form.descriptors @ page.descriptors.T)
    if len(own) < FEWEST_MATCHES:
        return None
    kept = in_step(form.points[own], page.points[seen], page.poses[seen] / form.poses[own])
    return fitted(form.points[own[kept]], page.points[seen[kept]])


def fitted(starts: Floats, ends: Floats) -> Fit | None:
    if len(starts) < FEWEST_MATCHES:
        return None
    homography, agree = cv2.findHomography(starts, ends, cv2.USAC_MAGSAC, NEAR)
    if homography is None or agree.sum() < FEWEST_MATCHES:
        return None
    return Fit(homography, starts[agree.ravel() > 0])


def mutual_best(likeness: Floats) -> tuple[Integers, Integers]:
    """The pairs of features that are alike, and more like each other than like any other."""
    nearest, rows = likeness.argmax(axis=1), np.arange(len(likeness))
    own = np.flatnonzero((likeness.argmax(axis=0)[nearest] == rows) & (likeness[rows, nearest] > ALIKE))
    return own, nearest[own]


def as_complex(points: Floats) -> Floats:
    return np.asarray(points[:, 0] + 1j * points[:, 1])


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
