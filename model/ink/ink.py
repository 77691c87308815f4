"""Ink: what was written, without the paper. A pen gives a Drawing, and a picture gives a Bitmap."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Raster
from inkdigit.common.errors import require

MAX_POINTS = 100_000
MAX_COORDINATE = 1e15
RASTER_SIDE = 56  # pixels along a drawing's longer side
PEN = 5  # pixels across its line
DISCS = frozendict(
    {
        width: (np.hypot(*(np.indices((width, width)) - (width - 1) / 2)) <= width / 2).astype(np.uint8)
        for width in range(1, 17)
    }
)


def rotation(angle: float) -> Floats:
    """`points @ rotation(angle)` levels a line that runs at this angle."""
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def bounds(points: Floats) -> tuple[Floats, Floats]:
    """The least and the greatest of each column."""
    points = np.asfortranarray(points)  # NumPy is slow to reduce short rows, unless stored by column
    return points.min(axis=0), points.max(axis=0)


@dataclass(frozen=True)
class Drawing:
    points: Floats  # (points, 2): x and y of all strokes, one after the other
    starts: list[int]  # where each stroke begins

    @staticmethod
    def of(strokes: list[Floats]) -> Drawing:
        return Drawing(np.concatenate(strokes), np.cumsum([0, *map(len, strokes[:-1])]).tolist())

    def per_stroke(self, values: Floats) -> list[Floats]:
        """Split an array that has a row for each point."""
        return [values[start:end] for start, end in zip(self.starts, [*self.starts[1:], None], strict=True)]

    @property
    def strokes(self) -> list[Floats]:
        return self.per_stroke(self.points)

    def raster(self, pen: int = PEN) -> Raster:
        return next(rasters_of([self], pen))

    def stroke_numbers(self) -> Integers:
        """For each point, the stroke that it belongs to."""
        return np.searchsorted(self.starts, np.arange(len(self.points)), side="right") - 1


def rasters_of(drawings: Sequence[Drawing], pen: int = PEN) -> Iterator[Raster]:
    """Their points are scaled all at once, which takes hardly longer than for one."""
    counts = [len(drawing.points) for drawing in drawings]
    firsts = [0, *accumulate(counts[:-1])]
    points = np.concatenate([drawing.points.T for drawing in drawings], axis=1)
    low = np.minimum.reduceat(points, firsts, axis=1)
    sizes = np.maximum.reduceat(points, firsts, axis=1) - low
    scales = RASTER_SIDE / sizes.max(axis=0, initial=1e-300)
    scaled = (points - low.repeat(counts, axis=1)) * scales.repeat(counts) + (pen // 2 + 2)
    pixels = scaled.T.astype(np.int32, order="C")
    for drawing, first, (width, height) in zip(drawings, firsts, (sizes * scales).T.tolist(), strict=True):
        canvas = np.zeros((int(height) + pen + 4, int(width) + pen + 4), np.uint8)
        strokes = drawing.per_stroke(pixels[first : first + len(drawing.points)])
        lines = [line if len(line) > 1 else line[[0, 0]] for line in strokes]
        # A hairline, widened afterwards, is several times faster than OpenCV's thick lines.
        yield cv2.dilate(cv2.polylines(canvas, lines, False, 255), DISCS[pen])


@dataclass(frozen=True)
class Bitmap:
    darkness: Raster  # 0 is paper, 255 is full ink
    origin: tuple[float, float] = (0, 0)  # of the top left corner, in the picture's pixels
    scale: float = 1  # the picture's pixels to one of these

    def raster(self) -> Raster:
        return self.darkness


type Ink = Drawing | Bitmap


def drawing_from(strokes: list[list[tuple[float, float]]]) -> Drawing | None:
    """Check a user's strokes. None means blank."""
    starts, count = [], 0
    for stroke in filter(None, strokes):
        starts.append(count)
        count += len(stroke)
    if not count:
        return None
    numbers = np.fromiter(chain.from_iterable(chain.from_iterable(strokes)), np.float64, 2 * count)
    require(np.abs(numbers).max() <= MAX_COORDINATE, "Coordinates must lie within ±1e15.", "invalid_strokes")
    return Drawing(numbers.reshape(-1, 2), starts)
