"""Decides which pixels of a flattened page are writing, and which of its marks may be dirt."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask, Raster
from inkdigit.common.errors import require
from inkdigit.imaging.flatten import shrunk
from inkdigit.imaging.photo import ink_strength
from inkdigit.imaging.rulings import without_rulings
from inkdigit.ink.rasters import above, quantile
from inkdigit.reading.layout.marks import Marks, weighted_median
from inkdigit.reading.layout.writing import MAX_MARKS, TOO_MUCH

FAINTEST = 12  # of 255: less darkness than this is no ink, even on perfect paper
CLEAR = 6  # times the grain: how far the darkest ink must stand out
EDGE = 0.35  # of the darkest ink nearby: where a mark ends
WEAK, STRONG = 0.22, 0.45  # of the page's darkest ink: a mark below these is no mark, or a doubtful one
OFF_THE_SHEET = 0.55  # of the lit paper: a darker background may be the desk
SMALLEST = 5  # pixels: a mark that is smaller has no shape
LONG_RUN = 3.5  # character heights: a straight line of this length is no part of a character
BLOCK = 8  # pixels along the squares in which grain and the darkest ink are measured


def marks_in(darkness: Raster, paper: Raster) -> Marks:
    """`paper` is the page without its ink, at any size."""
    darkness = cv2.GaussianBlur(darkness, (3, 3), 0.6)
    sample = darkness[::3, ::3]
    grain = max(1, (quantile(sample, 0.7) + quantile(sample, 0.5)) / 1.5)
    darkness = without_rulings(darkness, 3 * grain + 2)
    peak = ink_strength(darkness)
    ink = ink_in(darkness, peak, grain) if peak >= FAINTEST else np.zeros_like(darkness)
    marks = components(ink, darkness, paper, peak)
    if len(marks) and (cleared := without_long_runs(ink, marks)) is not None:
        return components(cleared, darkness, paper, peak)
    return marks


def ink_in(darkness: Raster, peak: float, grain: float) -> Raster:
    """Pens and pressure differ over a page, and so does the grain, so the threshold is a local one."""
    blocks = cv2.dilate(darkness, np.ones((BLOCK, BLOCK), np.uint8), anchor=(0, 0))[::BLOCK, ::BLOCK]
    darkest = cv2.dilate(blocks, np.ones((3, 3), np.uint8))
    texture = cv2.medianBlur(darkness[::BLOCK, ::BLOCK], 11)
    floor = min(max(0.6 * WEAK * peak, 3 * grain), 0.5 * peak)
    level = np.maximum(EDGE * darkest, np.minimum(floor + 3.0 * texture, 0.7 * peak)).astype(np.uint8)
    return cv2.compare(darkness, cv2.resize(level, darkness.shape[::-1]), cv2.CMP_GT)


def components(ink: Raster, darkness: Raster, paper: Raster, peak: float) -> Marks:
    count, labelled = cv2.connectedComponents(ink)
    origins = np.flatnonzero(ink > 0)
    labels = labelled.ravel()[origins]
    points = np.column_stack(np.divmod(origins, ink.shape[1])[::-1]).astype(float)
    none = np.zeros(count, bool)
    marks = Marks.of(points, origins, labels, none, none)
    if not len(marks):
        return marks
    strength = np.maximum.reduceat(darkness.ravel()[marks.origins], marks.starts) / peak
    size = np.maximum(marks.width, marks.height)
    dots = (size < SMALLEST) | (marks.counts > 0.62 * size**2)
    doubtful = (strength < STRONG) | is_beside_the_sheet(marks, paper, ink.shape)
    kept = strength > np.where(dots, STRONG, WEAK)
    require(np.count_nonzero(kept & ~dots & ~doubtful) <= MAX_MARKS, TOO_MUCH, "too_many_marks")
    if np.count_nonzero(kept) > MAX_MARKS:
        kept &= ~dots & ~doubtful
    labels, within = marks.labels(), np.repeat(kept, marks.counts)
    return Marks.of(marks.points[within], marks.origins[within], labels[within], dots, doubtful)


def is_beside_the_sheet(marks: Marks, paper: Raster, shape: tuple[int, ...]) -> Mask:
    """On a dark background, on the border between light and dark, or cut by the picture's edge."""
    frame = np.array(shape[::-1])
    scale = np.array(paper.shape[::-1]) / frame
    corners = np.clip([marks.low - 3, marks.high + 3], 0, frame - 1) * scale
    x, y = corners.astype(int).transpose(2, 0, 1)
    behind = paper[y[:, None], x[None]].reshape(4, -1)
    cut = ((marks.low <= 1) | (marks.high >= frame - 2)).any(axis=1)
    beside: Mask = cut | (behind.min(axis=0) < OFF_THE_SHEET * quantile(paper[::4], 0.9))
    return beside


def without_long_runs(ink: Raster, marks: Marks) -> Raster | None:
    """Without the frames, margins and remains of rulings that tie characters together. None if none do."""
    shortest = LONG_RUN * max(marks.typical, 2 * SMALLEST)
    long = np.maximum(marks.width, marks.height) > shortest
    if not long.any():
        return None
    suspects = np.zeros_like(ink)
    suspects.ravel()[marks.origins[np.repeat(long, marks.counts)]] = 255
    half = above(shrunk(suspects, 2), 1)
    runs = cv2.HoughLinesP(half, 1, np.pi / 180, int(shortest / 3), minLineLength=shortest / 2, maxLineGap=1)
    if runs is None:
        return None
    drawn = cv2.polylines(np.zeros_like(ink), 2 * runs.reshape(-1, 2, 2), False, 255, 7)
    rest = cv2.subtract(ink, cv2.bitwise_and(drawn, suspects))
    # A stroke that crosses a run goes on at both sides of it, and is joined up again.
    return cv2.bitwise_and(ink, cv2.morphologyEx(rest, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8)))
