"""The separate patches of ink on a page. A pen and a picture give the same kind."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask
from inkdigit.ink.ink import rotation

FLAT = 3  # widths to a height: a mark that is flatter than this is a dash, a bar or a rule
THIN = 0.2  # character heights: if it is also this low, and so no small word. A long rule may sag more
HAIRLINE = 6  # pixels: this low, it is one even on a page with no characters
NEIGHBOURS = 10
EXACT_KD_TREE = 4  # FLANN_INDEX_KDTREE_SINGLE, which OpenCV does not name in Python


@dataclass(frozen=True)
class Marks:
    """A mark is usually one character, but may be a part of one, or several that touch."""

    points: Floats  # (points, 2): x and y, those of each mark together
    origins: Integers  # for each point, its index in the drawing or raster that it came from
    starts: Integers  # where each mark's points begin
    dots: Mask  # marks with no shape of their own: taps, points and specks
    doubtful: Mask  # marks that may well be dirt: faint, cut by the picture's edge, or beside the sheet

    @staticmethod
    def of(points: Floats, origins: Integers, labels: Integers, dots: Mask, doubtful: Mask) -> Marks:
        """`labels` names each point's mark, and is an index into `dots` and `doubtful`."""
        order = np.argsort(labels.astype(np.min_scalar_type(len(dots))), kind="stable")
        counts = np.bincount(labels, minlength=len(dots))
        used = counts > 0
        starts = (np.cumsum(counts) - counts)[used]
        return Marks(points.take(order, axis=0), origins[order], starts, dots[used], doubtful[used])

    @staticmethod
    def none() -> Marks:
        return Marks(np.zeros((0, 2)), *np.zeros((2, 0), int), *np.zeros((2, 0), bool))

    def __len__(self) -> int:
        return len(self.starts)

    def only(self, kept: Mask) -> Marks:
        within, counts = np.repeat(kept, self.counts), self.counts[kept]
        points, origins = self.points.compress(within, axis=0), self.origins[within]
        return Marks(points, origins, np.cumsum(counts) - counts, self.dots[kept], self.doubtful[kept])

    def levelled(self, angle: float) -> Marks:
        return replace(self, points=self.points @ rotation(angle)) if angle else self

    @cached_property
    def counts(self) -> Integers:
        return np.diff(self.starts, append=len(self.points))

    def span(self, mark: int) -> slice:
        """Where the mark's points are."""
        return slice(self.starts[mark], self.starts[mark] + self.counts[mark])

    def labels(self) -> Integers:
        return np.repeat(np.arange(len(self)), self.counts)

    @cached_property
    def low(self) -> Floats:
        return np.column_stack([np.minimum.reduceat(values, self.starts) for values in self.points.T])

    @cached_property
    def high(self) -> Floats:
        return np.column_stack([np.maximum.reduceat(values, self.starts) for values in self.points.T])

    @cached_property
    def centre(self) -> Floats:
        centres: Floats = (self.low + self.high) / 2
        return centres

    @cached_property
    def width(self) -> Floats:
        widths: Floats = self.high[:, 0] - self.low[:, 0] + 1
        return widths

    @cached_property
    def height(self) -> Floats:
        heights: Floats = self.high[:, 1] - self.low[:, 1] + 1
        return heights

    @cached_property
    def size(self) -> Floats:
        sizes: Floats = np.maximum(self.width, self.height)
        return sizes

    @cached_property
    def typical(self) -> float:
        """The height of the page's ordinary character. Dirt has little say, and a frame not much."""
        weights = self.height * np.where(self.dots | self.doubtful | (self.height < HAIRLINE), 0.05, 1)
        return weighted_median(self.height, np.minimum(weights, weights.sum() / 4))

    @cached_property
    def flat(self) -> Mask:
        highest = np.where(self.width > 2 * FLAT * self.height, 2 * THIN, THIN) * self.typical
        return (self.width > FLAT * self.height) & (self.height < np.maximum(highest, HAIRLINE))


def weighted_median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values)
    running = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(running, running[-1] / 2)]])


def nearest(places: Floats) -> Integers:
    """(places, up to NEIGHBOURS): for each place, the others that are closest to it, the nearest first."""
    places = np.ascontiguousarray(places, np.float32)
    count = min(NEIGHBOURS, len(places))
    tree = cv2.flann.Index(places, {"algorithm": EXACT_KD_TREE})
    others: Integers = tree.knnSearch(places, count, params={})[0]
    return others
