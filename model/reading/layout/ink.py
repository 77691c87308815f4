"""Decides which pixels of a flattened page are ink, and gathers them into marks."""

from dataclasses import replace

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.imaging.flatten import FlatPage
from inkdigit.imaging.photo import ink_strength
from inkdigit.reading.layout.dirt import LEGIBLE, judged
from inkdigit.reading.layout.marks import HAIRLINE, Marks
from inkdigit.reading.layout.rules import without_long_lines, without_ruled_paper
from inkdigit.reading.layout.surface import BLOCK, Surface

FAINTEST = 12  # of 255: less darkness than this is no ink, even on perfect paper
FAINTEST_RULING = 3  # of 255, above the grain
WRITTEN_ON, INKED = 5.5, 2.5  # times the grain: how far the darkest ink, and any ink, must stand out
EDGE = 0.35  # of the darkest ink nearby: where a mark ends
THRESHOLDS = 0.07, 0.6  # of the page's darkest ink: the lowest threshold, and the highest that a pattern sets
DESK_PEAKS = 3  # times its grain: how dark a desk gets
WORD = 12  # heights: no word is longer
LONG = 2.6  # character heights: a line of this length is no part of a character
ACROSS = 0.45  # of the page's width: nor is a level line of this length
SLIVER, TALLEST = (
    4,
    1.6,
)  # a remnant that is more slender, or more characters high, may be a scrap of the line


def marks_in(darkness: Raster, page: FlatPage, least_peak: float = 0) -> Marks:
    """`darkness` is the page's, at any size. Ink is judged beside `least_peak`, if none is darker."""
    darkness = cv2.GaussianBlur(darkness, (3, 3), 0.6)
    surface = Surface.of(darkness, page)
    darkness = without_ruled_paper(darkness, surface.fine_grain + FAINTEST_RULING)
    surface = surface.with_desk(darkness)
    if surface.desk_grain.any():
        darkness = cv2.addWeighted(
            darkness, 1, cv2.resize(surface.desk_grain, darkness.shape[::-1]), -DESK_PEAKS, 0
        )
    peak, grain = max(ink_strength(darkness), least_peak), surface.grain(darkness)
    if peak < max(FAINTEST, WRITTEN_ON * grain):
        return Marks.none()

    def marks_of(ink: Raster) -> Marks:
        marks = components(ink)
        return judged(marks, darkness, surface, peak, grain) if len(marks) else marks

    ink = ink_in(darkness, peak, grain)
    marks, tied = marks_of(ink), np.zeros_like(ink)
    for _ in range(2):  # the characters' true height may show only once the longest lines are gone
        freed = untied(ink, marks, tied) if len(marks) else None
        if freed is None:
            break
        ink, marks = freed, marks_of(freed)
    if not tied.any() or not len(marks):
        return marks
    was_tied = tied.ravel()[marks.origins[marks.starts]] > 0
    scrap = (marks.height > SLIVER * marks.width) | (marks.width > SLIVER * marks.height)
    scrap |= marks.height > TALLEST * marks.typical
    return replace(marks, doubtful=marks.doubtful | (was_tied & scrap)).only(~(was_tied & marks.flat))


def untied(ink: Raster, marks: Marks, tied: Raster) -> Raster | None:
    """The ink without long lines, or None if it has none. The marks that had them are added to `tied`."""
    length = LONG * max(marks.typical, LEGIBLE)
    # Where a close-up's digits all touch its one or two rulings, they give no height to go by.
    level_length = min(length, ACROSS * max(ink.shape))
    # The characters of a tiny word run together, and could be traced like a line.
    word = (marks.height < 2 * LEGIBLE) & (marks.width < WORD * marks.height) & (marks.height > HAIRLINE - 1)
    long = marks.only(((marks.size > length) | (marks.width > 2 * level_length)) & ~word)
    if not len(long):
        return None
    tangle = np.zeros_like(ink)
    tangle.ravel()[long.origins] = 255
    rest = without_long_lines(tangle, length, level_length)
    if cv2.countNonZero(rest) == len(long.origins):
        return None
    tied |= tangle
    return cv2.bitwise_or(cv2.subtract(ink, tangle), rest)


def ink_in(darkness: Raster, peak: float, grain: float) -> Raster:
    """Pens and pressure differ over a page, and so does the grain, so the threshold is a local one."""
    blocks = cv2.dilate(darkness, np.ones((BLOCK, BLOCK), np.uint8), anchor=(0, 0))[::BLOCK, ::BLOCK]
    darkest = cv2.dilate(blocks, np.ones((3, 3), np.uint8))
    texture = cv2.medianBlur(darkness[::BLOCK, ::BLOCK], 11)
    floor = max(THRESHOLDS[0] * peak, INKED * grain)
    level = np.maximum(EDGE * darkest, np.minimum(floor + 2.0 * texture, THRESHOLDS[1] * peak)).astype(
        np.uint8
    )
    return cv2.compare(darkness, cv2.resize(level, darkness.shape[::-1]), cv2.CMP_GT)


def components(ink: Raster) -> Marks:
    count, labels = cv2.connectedComponents(ink)
    origins = np.flatnonzero(ink > 0)
    points = np.column_stack(np.divmod(origins, ink.shape[1])[::-1]).astype(float)
    return Marks.of(points, origins, labels.ravel()[origins], *np.zeros((2, count), bool))
