"""Takes the rules out of a straightened table, and leaves the writing that crosses them."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from inkdigit.common.arrays import Floats, Mask, Raster
from inkdigit.reading.tables.grid import usual
from inkdigit.reading.tables.ridges import STRIP
from inkdigit.reading.tables.straightening import Ruling, Straight
from inkdigit.reading.tables.vetting import half_width

ROOM = 0.2  # of a cell's shorter side is searched to either side of a rule
LEAST_ROOM = 12  # pixels
SKIRT = 0.2  # of a rule's darkness: it is as wide as it is darker than this
UNEVEN = 1.15  # times its usual darkness, up to which a rule is still only a rule
STRAYING = 0.9  # of a cell: a longer bar beside a rule is part of it
SHADE = 0.7  # of a cell's shorter side: anything broader is the cell's tint, and no stroke
COARSE = 4  # pixels to one of the tint's
SLANTS = np.linspace(-1, 1, 5)[:, None]  # of the strokes that may cross a rule


def without_rules(table: Straight, side: float) -> tuple[Raster, Mask]:
    """The writing alone, and where the rules were. `side` is the shorter one of a usual cell."""
    whole = without_tint(table.darkness, side)
    writing, ruled = whole.copy(), np.zeros(whole.shape, bool)
    room = round(ROOM * side)
    width, height = (usual(np.diff(ruling.places)) for ruling in (table.columns, table.rows))
    erase(writing, ruled, whole, table.rows, room, round(STRAYING * max(width, height)))
    erase(writing.T, ruled.T, whole.T, table.columns, room, round(STRAYING * height))
    return writing, ruled


def without_tint(darkness: Raster, side: float) -> Raster:
    coarse = cv2.blur(darkness[::2, ::2], (2, 2))[::2, ::2]
    broad = max(3, round(SHADE * side / COARSE)) | 1
    tint = cv2.morphologyEx(coarse, cv2.MORPH_OPEN, np.ones((broad, broad), np.uint8))
    return cv2.subtract(darkness, cv2.resize(tint, darkness.shape[::-1]))


def erase(writing: Raster, ruled: Mask, whole: Raster, ruling: Ruling, room: int, bar: int) -> None:
    """Erase horizontal rules in place, and mark them in `ruled`."""
    for y, drawn in zip(ruling.places.tolist(), ruling.drawn, strict=True):
        most = min(max(room, LEAST_ROOM), y, len(writing) - 1 - y)
        near = np.s_[y - most : y + most + 1]
        pixels = np.ascontiguousarray(writing[near])
        straying = is_bar(whole[near], bar) & (np.abs(np.arange(-most, most + 1)) < room)[:, None]
        kept = pixels * ~straying
        if drawn.any():
            profile = profile_of(pixels[:, np.flatnonzero(drawn)[::2]])
            reach = len(profile) // 2
            on = np.s_[most - reach : most + reach + 1]
            crossing = np.minimum(pixels[on], bridges(kept[on.start - 1], kept[on.stop], reach))
            where = cv2.dilate(drawn[None].view(np.uint8), np.ones((1, 2 * STRIP + 1), np.uint8)) > 0
            np.copyto(kept[on], np.maximum(darker(kept[on], profile), crossing), where=where)
            straying[on] |= where
        writing[near] = kept
        ruled[near] |= straying


def is_bar(pixels: Raster, length: int) -> Mask:
    """Where a rule is thicker than usual, or has left the course that was traced."""
    bars = cv2.morphologyEx(
        pixels[:, ::2], cv2.MORPH_OPEN, np.ones((1, length // 2 | 1), np.uint8), borderValue=0
    )
    bars = cv2.resize(cv2.dilate(bars, np.ones((3, 3), np.uint8)), pixels.shape[::-1])
    return cv2.convertScaleAbs(bars, alpha=1.5) > np.maximum(pixels, 24)


def profile_of(pixels: Raster) -> Floats:
    """A column of the darkness that a rule reaches, from one of its edges to the other."""
    ordered, middle = np.sort(pixels, kind="stable"), len(pixels) // 2
    light, typical, dark = ordered[:, (np.array([0.25, 0.6, 0.85]) * ordered.shape[1]).astype(int)].T
    # The typical darkness gives the width, since writing beside the rule would broaden the darker profile.
    reach = min(half_width(typical if typical[middle] > dark[middle] / 3 else dark, SKIRT), middle - 1)
    if light[middle] > typical[middle] / 2:  # not dotted, so what is much darker is writing along it
        dark = np.minimum(dark, UNEVEN * typical + 4)
    return UNEVEN * cv2.dilate(
        dark[middle - reach : middle + reach + 1, None].astype(np.float32), np.ones((3, 1))
    )


def darker(pixels: Raster, rule: Floats) -> Raster:
    """The ink on a rule, which takes away its share of the light that the rule has left."""
    ink: Raster = ((pixels - rule) * (255 / np.maximum(255 - rule, 96))).clip(0, 255).astype(np.uint8)
    return ink


def bridges(above: Raster, below: Raster, reach: int) -> Raster:
    """The strokes that would join the ink above a rule to the ink below it, upright or slanting."""
    depth = 2 * reach + 2
    shifts = (SLANTS * np.arange(1, depth + 1)).round().astype(int)
    lower = sliding_window_view(np.pad(below, depth), len(below))[depth + shifts[:, -1]]
    joined = np.zeros((len(SLANTS), len(below) + 2 * depth), np.uint8)
    joined[:, depth:-depth] = np.minimum(above, lower)
    shifted = sliding_window_view(joined, len(below), axis=1)
    strokes: Raster = shifted[np.arange(len(SLANTS))[:, None], depth - shifts[:, :-1]].max(axis=0)
    return strokes
