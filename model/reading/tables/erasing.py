"""Takes the rules out of a straightened table, and leaves the writing that crosses them."""

import cv2
import numpy as np

from inkdigit.common.arrays import Mask, Raster
from inkdigit.reading.tables.straightening import Ruling, Straight
from inkdigit.reading.tables.ridges import STRIP
from inkdigit.reading.tables.vetting import BESIDE, half_width

SKIRT = 0.2  # of a rule's darkness: it is as wide as it is darker than this
DARK_SHARE = 0.85  # a rule is as dark as this share of its length, which for a dotted one includes the dots
UNEVEN = 1.15  # times its usual darkness, up to which a rule is still only a rule
SHADE = 0.7  # of a cell's shorter side: anything broader is the cell's tint, and no stroke
COARSE = 4  # pixels to one of the tint's


def without_rules(table: Straight, cell: float) -> tuple[Raster, Mask]:
    """The writing alone, and where the rules were."""
    writing = without_tint(table.darkness, cell)
    ruled = np.zeros(writing.shape, bool)
    erase(writing, ruled, table.rows)
    erase(writing.T, ruled.T, table.columns)
    return writing, ruled


def without_tint(darkness: Raster, cell: float) -> Raster:
    coarse = cv2.blur(darkness[::2, ::2], (2, 2))[::2, ::2]
    side = max(3, round(SHADE * cell / COARSE)) | 1
    tint = cv2.morphologyEx(coarse, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    return cv2.subtract(darkness, cv2.resize(tint, darkness.shape[::-1]))


def erase(darkness: Raster, ruled: Mask, ruling: Ruling) -> None:
    """Erase horizontal rules in place, and mark them in `ruled`."""
    for y, drawn in zip(ruling.places.tolist(), ruling.drawn, strict=True):
        if not drawn.any():
            continue
        room = min(BESIDE + 4, y, len(darkness) - 1 - y)
        ordered = np.sort(darkness[y - room : y + room + 1, np.flatnonzero(drawn)[::2]], kind="stable")
        count = ordered.shape[1]
        # The lower quantile gives the width, since writing beside the rule would broaden the higher one.
        typical, dark = ordered[:, count * 6 // 10], ordered[:, int(count * DARK_SHARE)]
        reach = min(half_width(typical if typical[room] > dark[room] / 3 else dark, SKIRT), room - 1)
        if ordered[room, count // 4] > typical[room] / 2:  # solid, so what is much darker is writing along it
            dark = np.minimum(dark, UNEVEN * typical + 4)
        rule = UNEVEN * cv2.dilate(dark[room - reach : room + reach + 1, None], None).astype(np.float32)
        pixels = darkness[y - reach : y + reach + 1]
        # Ink on a rule takes away its share of the light that the rule has left.
        darker = ((pixels - rule) * 255 / np.maximum(255 - rule, 96)).clip(0, 255).astype(np.uint8)
        kept = np.maximum(
            darker, np.minimum(pixels, bridges(darkness[y - reach - 1], darkness[y + reach + 1], reach))
        )
        where = cv2.dilate(drawn[None].view(np.uint8), np.ones((1, 2 * STRIP + 1), np.uint8)) > 0
        np.copyto(pixels, kept, where=where)
        ruled[y - reach : y + reach + 1] |= where


def bridges(above: Raster, below: Raster, reach: int) -> Raster:
    """The strokes that would join the ink above a rule to the ink below it, upright or slanting."""
    depth = 2 * reach + 2
    slants = np.linspace(-1, 1, 5)[:, None]
    shifts = (slants * np.arange(1, depth)).round().astype(int)
    far = (slants * depth).round().astype(int)
    width = len(above)
    padded = np.zeros((len(slants), width + 2 * depth), np.uint8)
    padded[0, depth:-depth] = below
    shifted = np.lib.stride_tricks.sliding_window_view(padded, width, axis=1)
    padded[:, depth:-depth] = np.minimum(above, shifted[0, depth + far[:, 0]])
    strokes: Raster = shifted[np.arange(len(slants))[:, None], depth - shifts].max(axis=0)
    return strokes
