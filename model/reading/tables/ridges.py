"""Long, thin, smooth lines of darkness: the pieces that rules are made of.

This looks for horizontal lines. The vertical ones are those of the transposed raster.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask, Raster

STRIP = 4  # pixels of a row that are averaged into one sample
SHORTEST = 6  # strips
FAINTEST = 4  # grey levels by which a crest stands out
ABOVE_GRAIN = 10  # times the small differences that noise makes between rows, likewise
VALLEYS = np.array([3, 5, 8, 13, 21])  # pixels from a crest, at which the paper beside it is looked for
KINK = 1.0  # pixels by which a crest may leave the course of its neighbours
STAIRS = 0.35  # of the rise between those neighbours is allowed too, since sloping dashes climb in steps
MOST_KINKS = 0.4  # of a ridge's crests: print and the paper's grain have more
# A kernel with a sharp tip keeps thin lines apart, and still gives a thick line one crest, in its middle.
TIP, SURROUND = (np.exp(-np.abs(np.arange(-7, 8)) / width, dtype=np.float32) for width in (1.2, 3))
# Taking away some of the surround keeps dark writing from swallowing the crest of a faint rule beside it.
ACROSS = TIP / TIP.sum() - 0.3 * SURROUND / SURROUND.sum()
ALONG = np.full(3, 1 / 3, np.float32)
FINE = 16  # steps to a grey level, since a faint line spans only a few levels


@dataclass(frozen=True)
class Ridge:
    along: Floats  # the crests' x, rising
    across: Floats  # their y
    strength: float = 0  # its darkness in grey levels, once it is known to be a rule
    clear: float = 0  # likewise, the share of it that has bare paper on both sides

    @property
    def length(self) -> float:
        return float(self.along[-1] - self.along[0])

    @property
    def middle(self) -> tuple[float, float]:
        return self.along[len(self.along) // 2], self.across[len(self.along) // 2]

    @property
    def slope(self) -> float:
        """A median, which writing that touches the ridge does not move."""
        rises = np.sort(self.across[2:] - self.across[:-2])
        return float(rises[len(rises) // 2]) / (2 * STRIP)

    def at(self, along: Floats | float) -> Floats:
        return np.asarray(np.interp(along, self.along, self.across))


class Pieces(NamedTuple):
    """Many ridges, one after the other. A page has hundreds, and few of them are worth a `Ridge`."""

    along: Floats
    across: Floats
    counts: Integers  # of each one's crests

    @staticmethod
    def of(ridges: list[Ridge]) -> Pieces:
        along, across = np.concatenate([(ridge.along, ridge.across) for ridge in ridges], axis=1)
        return Pieces(along, across, np.array([len(ridge.along) for ridge in ridges]))

    @property
    def starts(self) -> Integers:
        starts: Integers = np.cumsum(self.counts) - self.counts
        return starts

    def only(self, kept: Mask) -> Pieces:
        within = np.repeat(kept, self.counts)
        return Pieces(self.along[within], self.across[within], self.counts[kept])


def sample(raster: Raster, x: Floats, y: Floats) -> Raster:
    """The nearest pixels, and 0 outside the raster."""
    row, column = y.round().astype(int), x.astype(int)
    inside = (row >= 0) & (row < len(raster)) & (column >= 0) & (column < raster.shape[1])
    values: Raster = raster[row * inside, column * inside] * inside
    return values


def in_strips(darkness: Raster) -> Raster:
    """A column for each strip. Averaging along the rows makes a dotted rule solid."""
    columns = darkness.T if darkness.strides[0] == 1 else cv2.transpose(darkness)
    columns = columns[: darkness.shape[1] // STRIP * STRIP]
    while len(columns) > darkness.shape[1] // STRIP:  # several times faster than OpenCV's resizing
        columns = cv2.addWeighted(columns[::2], 0.5, columns[1::2], 0.5, 0)
    return cv2.transpose(columns)


def crests(strips: Raster) -> tuple[Integers, Integers, Floats, Floats]:
    """The peaks of each strip: their strip, their row, their exact y and their prominence."""
    smooth = cv2.sepFilter2D(strips, cv2.CV_16S, FINE * ALONG, ACROSS, borderType=cv2.BORDER_CONSTANT)
    grain = np.sort(np.abs(smooth[4::16, ::8] - smooth[:-4:16, ::8]), axis=None) / FINE
    least = max(FAINTEST, ABOVE_GRAIN * float(grain[len(grain) // 4]))
    peaks = (smooth == cv2.dilate(smooth, np.ones((5, 1), np.uint8))) & (smooth >= round(FINE * least))
    reach, width = int(VALLEYS[-1]), smooth.shape[1]
    padded = cv2.copyMakeBorder(smooth, reach, reach, 0, 0, cv2.BORDER_CONSTANT).ravel()
    place = np.flatnonzero(peaks) + reach * width
    above, below = (padded[place + side * width * VALLEYS[:, None]].min(axis=0) for side in (-1, 1))
    prominence = (padded[place] - np.maximum(above, below)) / FINE
    place, prominence = place[prominence >= least], prominence[prominence >= least]
    before, peak, after = (padded[place + step].astype(float) for step in (-width, 0, width))
    row, strip = np.divmod(place - reach * width, width)
    vertex = (after - before) / np.maximum(
        2 * (2 * peak - before - after), 1
    )  # of a parabola through the three
    return strip, row, row + vertex, prominence


def chains(strip: Integers, row: Integers, y: Floats, prominence: Floats) -> Pieces:
    """Crests that follow each other smoothly. A steep stroke falls apart, as its crests do not touch."""
    if not len(strip):
        return Pieces(y, y, strip)
    marked = np.zeros((row.max() + 2, strip.max() + 1), np.uint8)
    marked[row, strip] = marked[row + 1, strip] = 1
    label = cv2.connectedComponents(marked)[1][row, strip].astype(np.int64)
    # Where a chain forks, each strip keeps its strongest crest.
    place = label * marked.shape[1] + strip
    order = np.flatnonzero(np.bincount(label)[label] >= SHORTEST)
    order = order[np.argsort(place[order] * 256 - prominence[order])]
    order = order[np.diff(place[order], prepend=-1) > 0]
    label, x, y = label[order], (strip[order] + 0.5) * STRIP - 0.5, y[order]
    inner = label[:-4] == label[4:]
    kinked: Mask = np.abs(y[:-4] - 2 * y[2:-2] + y[4:]) > KINK + STAIRS * np.abs(y[4:] - y[:-4])
    starts = np.flatnonzero(np.diff(label, prepend=-1, append=-1))
    kinks = np.diff(np.searchsorted(np.flatnonzero(inner & kinked), starts))
    counts = np.diff(starts)
    return Pieces(x, y, counts).only((counts >= SHORTEST) & (kinks <= MOST_KINKS * (counts - 4)))
