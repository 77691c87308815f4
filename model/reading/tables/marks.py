"""The marks in a table, and the cell that each belongs to."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask, Raster
from inkdigit.ink.rasters import above

FAINTEST = 16  # grey levels: writing is darker than this somewhere
EDGE = 0.2  # of the table's ink: a stroke is as wide as it is darker than this
SHOW_THROUGH = 0.3  # of the table's ink: a mark that is nowhere darker is on the other side of the paper
DUST = 0.4  # of the square of the pen's width: a decimal point is larger
DARK = 0.5  # of the table's ink
LEAST_HEIGHT = 20  # pixels assumed for the writing in large cells, so that dirt alone sets no scale
TALL = 1.5  # of the writing's height: a taller mark is two that touch across a rule
WIDE = 1.25  # likewise, for a wider one
SPECK = 0.3  # of the writing's height
HYPHEN = 0.24  # likewise, the length of a printed dash
SPACE = 0.5  # of the writing's height: closer marks are one word


@dataclass(frozen=True)
class Marks:
    """The pixels of a table's writing. Each array has an entry for each."""

    x: Integers
    y: Integers
    mark: Integers  # which connected component it is in
    dark: Mask  # whether it is about as dark as the table's ink
    height: float  # of a usual character, in pixels
    strength: float  # of the ink, in grey levels

    def where(self, chosen: Mask) -> Marks:
        return Marks(
            self.x[chosen], self.y[chosen], self.mark[chosen], self.dark[chosen], self.height, self.strength
        )


def find_marks(writing: Raster, ruled: Mask, cell: float, row: float, rule: float) -> Marks:
    """`rule` is the darkness of the rules, which stands in for the ink's where nothing is written."""
    strength = max(ink_strength(writing * ~ruled, cell), rule / 2)
    grain = float(np.quantile(writing[::7, ::7], 0.6))
    ink = above(writing, max(EDGE * strength, 0.6 * FAINTEST, 3 * grain))
    count, labels = cv2.connectedComponents(ink)
    y, x = np.divmod(np.flatnonzero(ink > 0), ink.shape[1])
    mark = labels[y, x]
    grey = writing[y, x]
    visible = ~ruled[y, x] & (grey > max(SHOW_THROUGH * strength, FAINTEST, 5 * grain))
    dark = grey > DARK * strength
    # A hairline that hugs a rule is a scrap of it.
    away = cv2.dilate(ruled.view(np.uint8), np.ones((5, 5), np.uint8))[y, x] == 0
    length = np.maximum(extents(x, mark, count), extents(y, mark, count))
    stout = np.bincount(mark[visible & dark], minlength=count) > 1.4 * length.clip(2)
    real = stout | (np.bincount(mark[visible & away], minlength=count) >= 2)
    heights, areas = extents(y, mark, count)[real], np.bincount(mark, minlength=count)[real]
    height = max(weighted_median(heights, areas), min(cell / 4, LEAST_HEIGHT))
    pen = weighted_median(areas / (heights + length[real]), areas)
    real[real] = areas > DUST * pen**2
    # In tight rows the marks may touch from top to bottom.
    return Marks(x, y, mark, dark, min(height, row), strength).where(real[mark])


def ink_strength(writing: Raster, cell: float) -> float:
    """The usual darkness of the strokes, from the darkest pixel in each patch of about a cell."""
    side = max(1, min(int(cell), *writing.shape))
    rows, columns = len(writing) // side, writing.shape[1] // side
    patches = writing[: rows * side, : columns * side].reshape(rows, side, columns * side).max(axis=1)
    peaks = patches.reshape(rows, columns, side).max(axis=2)
    return float(np.median(peaks[peaks >= 0.4 * peaks.max()])) if peaks.size else 0


def weighted_median(values: Floats, weights: Floats) -> float:
    if not len(values):
        return 0
    order = np.argsort(values)
    return float(values[order][np.searchsorted(np.cumsum(weights[order]), weights.sum() / 2)])


def spans(values: Integers, group: Integers, count: int) -> tuple[Integers, Integers]:
    """The least value in each group, and one more than the greatest."""
    low, high = np.full(count, values.max(initial=0) + 1), np.zeros(count, int)
    np.minimum.at(low, group, values)
    np.maximum.at(high, group, values + 1)
    return low, high


def extents(values: Integers, group: Integers, count: int) -> Integers:
    low, high = spans(values, group, count)
    return high - low


def bands(values: Integers, places: Integers) -> Integers:
    """Between which rules each value lies: 0 is before the first rule."""
    return np.searchsorted(places, np.arange(values.max(initial=0) + 1))[values]


def by_majority(
    values: Integers, group: Integers, places: Integers, largest: float, otherwise: Integers
) -> Integers:
    """The band that holds the middle of each pixel's group, unless the group is too large to be one thing."""
    count = group.max() + 1
    low, high = spans(values, group, count)
    centre = np.bincount(group, values, count) / np.maximum(np.bincount(group, minlength=count), 1)
    band = np.searchsorted(places, (low + high + 2 * centre - 1) / 4)
    return np.where((high - low <= largest)[group], band[group], otherwise)


def owners(marks: Marks, rows: Integers, columns: Integers) -> tuple[Integers, Integers]:
    """The row and column of each pixel. What crosses a rule goes to the cell that holds most of it.

    Both count from 1, since 0 is outside the table. A speck with no writing near it gets row 0.
    """
    if not len(marks.x):
        return marks.y, marks.x
    column = whole_marks(marks.x, marks.mark, columns, WIDE * marks.height)
    row = whole_marks(marks.y, marks.mark, rows, TALL * marks.height)
    # A decimal point, or the bar of a 5, may lie wholly beyond the rule that its number crosses.
    word = words(marks, column)
    row = by_majority(marks.y, word, rows, TALL * marks.height, row)
    width = extents(marks.x, word, word.max() + 1)
    small_print = (width > 0.7 * marks.height) & (np.bincount(word) > 2 * width)
    return row * (small_print | (np.bincount(word, substantial(marks)) > 0))[word], column


def substantial(marks: Marks) -> Mask:
    """Whether each pixel's mark could be a character by itself: it is tall, or a dark dash."""
    width, height = (extents(values, marks.mark, marks.mark.max() + 1) for values in (marks.x, marks.y))
    long = (width > SPECK * marks.height) | ((width > HYPHEN * marks.height) & (width >= 1.5 * height))
    dash = long & (np.bincount(marks.mark, marks.dark) > 1.2 * width)
    large: Mask = (dash | (height > SPECK * marks.height))[marks.mark]
    return large


def whole_marks(values: Integers, mark: Integers, places: Integers, largest: float) -> Integers:
    """A large mark is cut at the rule only if it leaves enough on each side to be a character."""
    own = bands(values, places)
    parts, part = numbered(mark * (len(places) + 1) + own)
    enough = extents(values, part, len(parts)) > 0.3 * largest
    whole = by_majority(values, mark, places, np.inf, own)
    return by_majority(values, mark, places, largest, np.where(enough[part], own, whole))


def numbered(keys: Integers) -> tuple[Integers, Integers]:
    """As np.unique with its inverse, but without sorting."""
    present = np.bincount(keys) > 0
    return np.flatnonzero(present), (np.cumsum(present) - 1)[keys]


def words(marks: Marks, column: Integers) -> Integers:
    """For each pixel, its word: the marks that follow each other closely in one column."""
    step = max(1, int(marks.height / 10))
    space = round(SPACE * marks.height / step) + 1
    x, y = marks.x // step + column * (space + 1), marks.y // step
    raster = np.zeros((y.max() + 1, x.max() + 1), np.uint8)
    raster[y, x] = 1
    word: Integers = cv2.connectedComponents(cv2.dilate(raster, np.ones((2, space), np.uint8)))[1][y, x]
    return word
