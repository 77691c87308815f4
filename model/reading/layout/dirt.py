"""Sorts a picture's marks into writing, dirt, and what only reading can decide."""

from dataclasses import replace

import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import require
from inkdigit.imaging.flatten import DEEPEST_SHADE
from inkdigit.reading.layout.marks import Marks, weighted_median
from inkdigit.reading.layout.surface import SHADE, Surface
from inkdigit.reading.layout.writing import MAX_MARKS, TOO_MUCH

CLEAR = 4.4  # times the grain: how far a mark must stand out
WEAK, STRONG = 0.1, 0.45  # of the page's darkest ink: a mark below these is no mark, or a doubtful one
DASH = 0.75  # of the usual mark's darkness: a fainter dash is doubtful, as it has no shape to go by
FAINTEST_IN_SHADE = 45  # of 255: less may be the grain of a desk
SHAPELESS, LEGIBLE = 5, 8  # pixels: a mark below these sizes is a dot, or a doubtful one
SOLID = 0.62  # of the square around it: a mark that fills more is a dot or a blot
LARGEST_DOT = 0.4  # character heights
RULE = 25  # widths to a height: a flatter mark is a rule, and no dash


def judged(marks: Marks, darkness: Raster, surface: Surface, peak: float, grain: float) -> Marks:
    """Without the marks that are surely dirt, and with the dots and the doubtful ones named."""
    strength = np.maximum.reduceat(darkness.ravel()[marks.origins], marks.starts)
    light = surface.around(marks, surface.light).mean(axis=0)
    faint = strength < STRONG * peak
    solid = (marks.size < SHAPELESS) | (marks.counts > SOLID * marks.size**2)
    typical = replace(marks, dots=solid, doubtful=faint).typical
    dots = solid & (marks.size < max(LEGIBLE, LARGEST_DOT * typical))

    slight = faint | solid | (marks.size < LEGIBLE) | (marks.width > RULE * marks.height)
    slight |= marks.flat & (strength < DASH * weighted_median(strength, marks.height * ~faint))
    slight |= (light < SHADE) & (strength < FAINTEST_IN_SHADE)
    cut = ((marks.low <= 1) | (marks.high >= np.array(darkness.shape[::-1]) - 2)).any(axis=1)
    doubtful = slight | surface.is_beside_the_sheet(marks, slight, cut)

    # In the shade, the grain was amplified with the ink.
    clear = strength * light.clip(DEEPEST_SHADE, 1) > CLEAR * grain
    kept = clear & (strength > WEAK * peak) & ~(dots & faint)
    require(np.count_nonzero(kept & ~doubtful) <= MAX_MARKS, TOO_MUCH, "too_many_marks")
    if np.count_nonzero(kept) > MAX_MARKS:
        kept &= ~doubtful
    return replace(marks, dots=dots, doubtful=doubtful).only(kept)
