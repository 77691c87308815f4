"""Decides which pixels of a flattened page are writing, and which of its marks may be dirt."""

from dataclasses import replace

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import require
from inkdigit.imaging.flatten import DEEPEST_SHADE, FlatPage
from inkdigit.imaging.photo import ink_strength
from inkdigit.reading.layout.marks import Marks
from inkdigit.reading.layout.rules import without_long_lines, without_ruled_paper
from inkdigit.reading.layout.surface import BLOCK, SHADE, Surface
from inkdigit.reading.layout.writing import MAX_MARKS, TOO_MUCH

FAINTEST = 12  # of 255: less darkness than this is no ink, even on perfect paper
FAINTEST_IN_SHADE = 45  # of 255: less may be the grain of a desk
CLEAR = 5.5  # times the grain: how far a mark must stand out
EDGE = 0.35  # of the darkest ink nearby: where a mark ends
WEAK, STRONG = 0.22, 0.45  # of the page's darkest ink: a mark below these is no mark, or a doubtful one
DASH = 0.75  # the same for a doubtful dash, which has no shape to go by
SHAPELESS, LEGIBLE = 5, 8  # pixels: a mark below these sizes is a dot, or a doubtful one
SOLID = 0.62  # of the square around it: a mark that fills more is a dot or a blot
RULE = 25  # widths to a height: a flatter mark is a rule, and no dash
LONG = 2.6  # character heights: a line of this length is no part of a character
ACROSS = 0.45  # of the page's width: nor is a level line of this length


def marks_in(darkness: Raster, page: FlatPage, least_peak: float = 0) -> Marks:
    """`darkness` is the page's, at any size. Ink is judged beside `least_peak`, if none is darker."""
    darkness = cv2.GaussianBlur(darkness, (3, 3), 0.6)
    surface = Surface.of(darkness, page)
    darkness = without_ruled_paper(darkness, surface.fine_grain + 3)
    surface = surface.with_desk(darkness)
    if surface.desk_grain.any():
        darkness = cv2.addWeighted(darkness, 1, cv2.resize(surface.desk_grain, darkness.shape[::-1]), -3, 0)
    peak, grain = max(ink_strength(darkness), least_peak), surface.grain(darkness)
    if peak < max(FAINTEST, CLEAR * grain):
        return Marks.none()

    def marks_of(ink: Raster) -> Marks:
        marks = components(ink)
        return judged(marks, darkness, surface, peak, grain) if len(marks) else marks

    ink = ink_in(darkness, peak, grain)
    marks = marks_of(ink)
    if not len(marks):
        return marks
    length = LONG * max(marks.typical, LEGIBLE)
    # Where a close-up's digits all touch its one or two rulings, they give no height to go by.
    level_length = min(length, ACROSS * max(ink.shape[1], 1.5 * len(ink)))
    long = marks.only((marks.size > length) | (marks.width > 1.8 * level_length))
    if not len(long):
        return marks
    tangle = np.zeros_like(ink)
    tangle.ravel()[long.origins] = 255
    return marks_of(cv2.subtract(ink, tangle) | without_long_lines(tangle, length, level_length))


def ink_in(darkness: Raster, peak: float, grain: float) -> Raster:
    """Pens and pressure differ over a page, and so does the grain, so the threshold is a local one."""
    blocks = cv2.dilate(darkness, np.ones((BLOCK, BLOCK), np.uint8), anchor=(0, 0))[::BLOCK, ::BLOCK]
    darkest = cv2.dilate(blocks, np.ones((3, 3), np.uint8))
    texture = cv2.medianBlur(darkness[::BLOCK, ::BLOCK], 11)
    floor = max(0.6 * WEAK * peak, 2.5 * grain)
    level = np.maximum(EDGE * darkest, np.minimum(floor + 2.0 * texture, 0.6 * peak)).astype(np.uint8)
    return cv2.compare(darkness, cv2.resize(level, darkness.shape[::-1]), cv2.CMP_GT)


def components(ink: Raster) -> Marks:
    count, labels = cv2.connectedComponents(ink)
    origins = np.flatnonzero(ink > 0)
    points = np.column_stack(np.divmod(origins, ink.shape[1])[::-1]).astype(float)
    return Marks.of(points, origins, labels.ravel()[origins], *np.zeros((2, count), bool))


def judged(marks: Marks, darkness: Raster, surface: Surface, peak: float, grain: float) -> Marks:
    """Without the marks that are surely dirt, and with the dots and the doubtful ones named."""
    strength = np.maximum.reduceat(darkness.ravel()[marks.origins], marks.starts)
    solid = (marks.size < SHAPELESS) | (marks.counts > SOLID * marks.size**2)
    faint = strength < STRONG * peak
    light = surface.around(marks, surface.light).mean(axis=0)
    scrap = marks.flat & (strength < DASH * peak)  # of a ruling, say
    typical = replace(marks, dots=solid, doubtful=faint).typical
    dots = solid & (marks.size < max(LEGIBLE, 0.4 * typical))
    cut = ((marks.low <= 1) | (marks.high >= np.array(darkness.shape[::-1]) - 2)).any(axis=1)
    slight = solid | faint | scrap | (marks.size < LEGIBLE) | (marks.width > RULE * marks.height)
    slight |= (light < SHADE) & (strength < FAINTEST_IN_SHADE)
    doubtful = slight | surface.is_beside_the_sheet(marks, slight, cut)
    # In the shade, the grain was amplified with the ink.
    clear = strength * light.clip(DEEPEST_SHADE, 1) > 0.8 * CLEAR * grain
    kept = clear & (strength > WEAK * peak) & ~(dots & faint)
    require(np.count_nonzero(kept & ~doubtful) <= MAX_MARKS, TOO_MUCH, "too_many_marks")
    if np.count_nonzero(kept) > MAX_MARKS:
        kept &= ~doubtful
    return replace(marks, dots=dots, doubtful=doubtful).only(kept)
