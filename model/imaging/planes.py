"""From pixels in any colours to grey views, in which ink can be looked for."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.ink.rasters import above

CLEAR_STEP = 32  # grey levels between near pixels, in a view that plainly shows its writing
HUE_LEAD = 2  # a later view must have this many times the step of an earlier one to replace it


def planes(pixels: Raster) -> Iterator[Raster]:
    """Grey views of grey, RGB or RGBA pixels, the likeliest to show the ink first."""
    if pixels.ndim == 2:
        yield pixels
        return
    if pixels.shape[2] == 4:
        # Read as one number, a pixel has its alpha on top, which spares opaque pictures a copy of it.
        least = pixels.view("<u4").min() >> 24
        if least < 128 and (alpha := cv2.extractChannel(pixels, 3)).max() > least:
            yield from transparent_planes(pixels, alpha)
            return
    yield cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    # Ink can be just as bright as its paper, and differ only in hue.
    yield cv2.extractChannel(pixels, 0)
    yield cv2.extractChannel(pixels, 2)


def transparent_planes(pixels: Raster, alpha: Raster) -> Iterator[Raster]:
    """What is not transparent is the ink, unless it is a card with writing on it."""
    solid = above(alpha, alpha.max() / 2)
    _, _, width, height = cv2.boundingRect(solid)
    if cv2.countNonZero(solid) > 0.7 * width * height:
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        if np.ptp(card := grey[solid > 0]) > 64:
            yield np.where(solid, grey, np.uint8(np.median(card)))
    yield alpha


def clearest(views: Iterable[Raster]) -> Raster:
    """The first view, unless it is faint and a later one shows the writing much better."""
    views = iter(views)
    best = next(views)
    step = strongest_step(best)
    while step < CLEAR_STEP and (view := next(views, None)) is not None:
        if (other := strongest_step(view)) > max(HUE_LEAD * step, CLEAR_STEP / 2):
            best, step = view, other
    return best


def strongest_step(grey: Raster) -> int:
    """The greatest difference across three pixels of a row, which a pen makes and a shadow does not."""
    rows = grey[::2]
    return int(cv2.absdiff(rows[:, 3:], rows[:, :-3]).max()) if rows.shape[1] > 3 else 0
