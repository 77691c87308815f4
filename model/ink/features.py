"""The numbers that a network takes. This is the one stage that differs between models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.common.errors import InputError
from inkdigit.ink.glyph import SIDE, coarse_glyph, glyph
from inkdigit.ink.ink import Drawing, Ink, bounds

CELLS = 8  # along each side of the grid that the gradients are pooled on
POOLING_SPREAD = 1.8  # pixels: the standard deviation of the Gaussian around each cell
COARSE_PEN = 10  # pixels: the lines of scikit-learn's digits are about a sixth of their height wide
LENGTH = 4.0  # of a direction vector; a row of 8×8 pixels has about the same, so the same rates suit both
TRAJECTORY_POINTS = 10  # few, because the context is not trained to remember far back
AT_ONCE = 16  # glyphs whose planes fit the processor's cache

_offsets = np.arange(SIDE) - (np.arange(CELLS)[:, None] + 0.5) * SIDE / CELLS + 0.5
POOL = np.exp(-0.5 * (_offsets / POOLING_SPREAD) ** 2).astype(np.float32)  # (cells, pixels)
_POOL_ACROSS = np.ascontiguousarray(POOL.T)


def direction_planes(glyphs: Sequence[Raster]) -> Floats:
    """(8, glyphs, 32, 32): each gradient, split between the two compass directions on either side of it.

    The planes are east, south, west, north, then south-east, south-west, north-west, north-east.
    """
    signed = np.empty((5, len(glyphs), SIDE, SIDE), np.float32)  # +x, +y, −x, −y, and +x again
    for index, each in enumerate(glyphs):
        cv2.Sobel(each, cv2.CV_32F, 1, 0, signed[0, index], borderType=cv2.BORDER_CONSTANT)
        cv2.Sobel(each, cv2.CV_32F, 0, 1, signed[1, index], borderType=cv2.BORDER_CONSTANT)
    np.negative(signed[:2], out=signed[2:4])
    signed[4] = signed[0]
    planes = np.empty((8, len(glyphs), SIDE, SIDE), np.float32)
    np.subtract(signed[:4], np.abs(signed[1:]), out=planes[:4])
    np.minimum(signed[:4], signed[1:], out=planes[4:])
    planes[4:] *= 2**0.5
    flat = planes.reshape(-1, SIDE * SIDE)
    cv2.threshold(flat, 0, 0, cv2.THRESH_TOZERO, flat)
    return planes


def pooled(planes: Floats) -> Floats:
    """(glyphs, 8 directions, 8, 8): how much edge of each direction lies near each cell."""
    across = (planes.reshape(-1, SIDE) @ _POOL_ACROSS).reshape(8, -1, SIDE, CELLS)
    cells: Floats = POOL @ across
    return cells.swapaxes(0, 1)


def directions(inks: Sequence[Ink]) -> Floats:
    features = np.empty((len(inks), 8 * CELLS * CELLS), np.float32)
    for start in range(0, len(inks), AT_ONCE):
        glyphs = [glyph(ink.raster()) for ink in inks[start : start + AT_ONCE]]
        features[start : start + AT_ONCE] = pooled(direction_planes(glyphs)).reshape(len(glyphs), -1)
    # The root evens out strong and weak edges; a constant length makes the ink's darkness irrelevant.
    features *= LENGTH**2 / (features.sum(axis=1, keepdims=True) + 1e-9)
    return np.sqrt(features, out=features)


def pixels(inks: Sequence[Ink]) -> Floats:
    rasters = [ink.raster(COARSE_PEN) if isinstance(ink, Drawing) else ink.raster() for ink in inks]
    return np.array([coarse_glyph(raster).ravel() for raster in rasters])


def as_drawing(ink: Ink) -> Drawing:
    if isinstance(ink, Drawing):
        return ink
    raise InputError(
        "This model follows the pen's path, which only strokes have, not pictures.", "needs_strokes"
    )


def trajectories(inks: Sequence[Ink]) -> Floats:
    """(drawings, 10, 6): at even steps along the pen's path, its place, heading, lift and progress."""
    features = np.empty((len(inks), TRAJECTORY_POINTS, 6), np.float32)
    progress = np.linspace(0, 1, TRAJECTORY_POINTS + 1)
    for ink, steps in zip(map(as_drawing, inks), features, strict=True):
        low, high = bounds(ink.points)
        path = ((ink.points - (low + high) / 2) * (2 / max((high - low).max(), 1e-300))) @ [1, 1j]
        travelled = np.concatenate([[0], np.abs(np.diff(path)).cumsum()])
        marks = progress * travelled[-1]
        points = np.interp(marks, travelled, path)
        place, move = (points[1:] + points[:-1]) / 2, np.diff(points)
        heading = move / (np.abs(move) + 1e-9)
        lifts = (2 * np.diff(np.interp(marks, travelled, ink.stroke_numbers()))).clip(0, 1)
        steps.T[:] = place.real, place.imag, heading.real, heading.imag, lifts, 2 * progress[1:] - 1
    return features


@dataclass(frozen=True)
class Features:
    shape: tuple[int, ...]  # of one sample; the last is the number of input neurons
    of: Callable[[Sequence[Ink]], Floats]


FEATURES = {
    "directions": Features((8 * CELLS * CELLS,), directions),
    "pixels": Features((64,), pixels),
    "trajectory": Features((TRAJECTORY_POINTS, 6), trajectories),
}
