"""The numbers that a network takes. This is the one stage that differs between models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Raster
from inkdigit.common.errors import InputError
from inkdigit.ink.glyph import SIDE, coarse_glyph, glyph
from inkdigit.ink.ink import Drawing, Ink, bounds, rasters_of

CELLS = 8  # along each side of the grid that the gradients are pooled on
POOLING_SPREAD = 1.8  # pixels: the standard deviation of the Gaussian around each cell
COARSE_PEN = 10  # pixels: the lines of scikit-learn's digits are about a sixth of their height wide
LENGTH = 4.0  # of a direction vector; a row of 8×8 pixels has about the same, so the same rates suit both
TRAJECTORY_POINTS = 10  # few, because the context is not trained to remember far back
AT_ONCE = 16  # glyphs whose planes fit the processor's cache
PADDED = SIDE + 2  # pixels along a glyph with a rim of paper

_offsets = np.arange(SIDE) - (np.arange(CELLS)[:, None] + 0.5) * SIDE / CELLS + 0.5
POOL = np.exp(-0.5 * (_offsets / POOLING_SPREAD) ** 2).astype(np.float32)  # (cells, pixels)
_POOL_ACROSS = np.ascontiguousarray(POOL.T)


def gradients(glyphs: Sequence[Raster]) -> tuple[Integers, Integers]:
    """Sobel's gradients across and down, flat, with each glyph's at the top left of a PADDED square.

    With all glyphs in one flat array, a neighbour is a fixed step away, and a few slices do all the work.
    """
    squares = np.zeros((len(glyphs) + 1, PADDED, PADDED), np.int16)
    squares[:-1, 1:-1, 1:-1] = glyphs
    flat, count = squares.ravel(), len(glyphs) * PADDED**2

    def sobel(along: int, across: int) -> Integers:
        pairs = flat[:-across] + flat[across:]
        smooth = pairs[:-across] + pairs[across:]  # weights 1, 2, 1
        return smooth[2 * along : 2 * along + count] - smooth[:count]

    return sobel(1, PADDED), sobel(PADDED, 1)


def by_direction(east: Integers, south: Integers) -> Integers:
    """(8, …): each gradient, split between the two compass directions on either side of it.

    The planes are east, south, west, north, then south-east, south-west, north-west, north-east.
    """
    signed = np.array([east, south, -east, -south, east]).reshape(5, -1)
    parts = np.empty((8, east.size), np.int16)
    np.subtract(signed[:4], np.abs(signed[1:]), out=parts[:4])
    np.minimum(signed[:4], signed[1:], out=parts[4:])
    return cv2.threshold(parts, 0, 0, cv2.THRESH_TOZERO, parts)[1].reshape(8, *east.shape)


def direction_planes(glyphs: Sequence[Raster]) -> Floats:
    """(8, glyphs, 32, 32)"""
    planes = by_direction(*gradients(glyphs)).astype(np.float32)
    planes[4:] *= 2**0.5
    return planes.reshape(8, -1, PADDED, PADDED)[..., :SIDE, :SIDE]


def pooled(planes: Floats) -> Floats:
    """(glyphs, 8 directions, 8, 8): how much edge of each direction lies near each cell."""
    cells: Floats = POOL @ planes @ _POOL_ACROSS
    return cells.swapaxes(0, 1)


def directions(inks: Sequence[Ink]) -> Floats:
    features = np.empty((len(inks), 8 * CELLS * CELLS), np.float32)
    drawn = rasters_of([ink for ink in inks if isinstance(ink, Drawing)])
    for start in range(0, len(inks), AT_ONCE):
        some = inks[start : start + AT_ONCE]
        glyphs = [glyph(next(drawn) if isinstance(ink, Drawing) else ink.darkness) for ink in some]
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


FEATURES = frozendict(
    directions=Features((8 * CELLS * CELLS,), directions),
    pixels=Features((64,), pixels),
    trajectory=Features((TRAJECTORY_POINTS, 6), trajectories),
)
