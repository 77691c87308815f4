"""Tells a tap on the screen from writing."""

import math
from itertools import compress

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.ink import Drawing, bounds

SLIP = 8  # pixels that a finger may slide during a tap
SLIP_POINTS = 5  # that a screen reports in that time
STRAIGHT = 1.2  # a slip's length over the distance between its ends

# Shares of the writing's longer side
DOT = 0.12  # a stroke this small is a dot
REACH = (0.15, 0.5)  # how far a dot of it may lie to the side, and above or below as that of "?" does
FINEST = 1e-12  # of its coordinates: a smaller stroke is lost in rounding
POINT_REACH = 1.5  # how far a point may lie beside a digit


def is_tap(points: Floats) -> bool:
    """Whether these points are a touch that slipped by a few pixels at most.

    Strokes come in any unit, so size alone does not tell a tap from a tiny 1. A tap is small beside its
    distance from the origin too, and it lies on whole pixels or is a brief, straight slide.
    """
    if math.dist(points[0].tolist(), points[len(points) // 2].tolist()) > 2 * SLIP:
        return False  # as nearly all writing is found to be, at little cost
    low, high = bounds(points)
    span = (high - low).max()
    if not 0 < span <= SLIP:
        return bool(span == 0)
    if np.abs(points).max() <= max(SLIP, 2 * span):
        return False
    length = np.hypot(*np.diff(points, axis=0).T).sum()
    brief = len(points) <= SLIP_POINTS and length <= STRAIGHT * np.hypot(*(points[-1] - points[0]))
    return bool(brief or (points == points.round()).all())


def without_taps(drawing: Drawing) -> Drawing | None:
    """One character without the dots that lie far from it. None if there was only a tap."""
    if len(drawing.starts) == 1:
        return None if is_tap(drawing.points) else drawing
    low, high = (extreme.reduceat(drawing.points, drawing.starts) for extreme in (np.minimum, np.maximum))
    spans = (high - low).max(axis=1)
    dots = spans < DOT * spans.max()
    if not dots.any():
        return None if spans.max() <= SLIP and is_tap(drawing.points) else drawing
    first, last = low[~dots].min(axis=0), high[~dots].max(axis=0)
    gaps = np.maximum(first - high, low - last)
    near = (gaps <= np.multiply(REACH, (last - first).max())).all(axis=1)
    kept = Drawing.of([stroke for stroke, keep in zip(drawing.strokes, near, strict=True) if keep])
    return None if is_tap(kept.points) else kept


def without_stray_taps(drawing: Drawing) -> Drawing:
    """Lines of writing without the dots that stand where no point, colon or dot of a letter can."""
    low, high = (extreme.reduceat(drawing.points, drawing.starts) for extreme in (np.minimum, np.maximum))
    spans = (high - low).max(axis=1)
    if (too_fine := (spans > 0) & (spans < FINEST * (1 + np.abs(low).max(axis=1)))).any():
        dotted = [
            stroke[:1] if fine else stroke for stroke, fine in zip(drawing.strokes, too_fine, strict=True)
        ]
        return without_stray_taps(Drawing.of(dotted))
    size = np.quantile(spans[spans >= 0.02 * spans.max()], 0.65)
    dots = spans < DOT * size
    kept = ~dots
    for dot in np.flatnonzero(dots):
        (left, above), (right, below) = (low[~dots] - high[dot]).T / size, (low[dot] - high[~dots]).T / size
        aside = np.maximum(left, right)
        over = (aside < REACH[0]) & (np.maximum(above, below) < REACH[1])
        kept[dot] = (over | ((aside < POINT_REACH) & (above < 0) & (below < REACH[1]))).any()
    return drawing if kept.all() else Drawing.of(list(compress(drawing.strokes, kept)))
