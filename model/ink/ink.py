"""Ink: what was written, without the paper. A pen gives a Drawing, and a picture gives a Bitmap."""

import math
from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Raster
from inkdigit.common.errors import require

MAX_POINTS = 100_000
MAX_COORDINATE = 1e15
RASTER_SIDE = 56  # pixels along a drawing's longer side
PEN = 5  # pixels across its line
DISCS = {
    width: (np.hypot(*(np.indices((width, width)) - (width - 1) / 2)) <= width / 2).astype(np.uint8)
    for width in range(1, 17)
}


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
    def of(strokes: list[Floats]) -> "Drawing":
        return Drawing(np.concatenate(strokes), np.cumsum([0, *map(len, strokes[:-1])]).tolist())

    def per_stroke(self, values: Floats) -> list[Floats]:
        """Split an array that has a row for each point."""
        return [values[start:end] for start, end in zip(self.starts, [*self.starts[1:], None], strict=True)]

    @property
    def strokes(self) -> list[Floats]:
        return self.per_stroke(self.points)

    def raster(self, pen: int = PEN) -> Raster:
        low, high = bounds(self.points)
        width, height = (high - low).tolist()
        scale = RASTER_SIDE / max(width, height, 1e-300)
        canvas = np.zeros((int(height * scale) + pen + 4, int(width * scale) + pen + 4), np.uint8)
        pixels = ((self.points - low) * scale + (pen // 2 + 2)).astype(np.int32)
        lines = [line if len(line) > 1 else line[[0, 0]] for line in self.per_stroke(pixels)]
        # A hairline, widened afterwards, is several times faster than OpenCV's thick lines.
        return cv2.dilate(cv2.polylines(canvas, lines, False, 255), DISCS[pen])

    def stroke_numbers(self) -> Integers:
        """For each point, the stroke that it belongs to."""
        return np.searchsorted(self.starts, np.arange(len(self.points)), side="right") - 1


@dataclass(frozen=True)
class Bitmap:
    darkness: Raster  # 0 is paper, 255 is full ink
    origin: tuple[float, float] = (0, 0)  # of the top left corner, in the picture's pixels
    scale: float = 1  # the picture's pixels to one of these

    def raster(self) -> Raster:
        return self.darkness


Ink: TypeAlias = Drawing | Bitmap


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
