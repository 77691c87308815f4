"""Ink as a cloud of dots, so that strokes and pictures are taken apart by the same code."""

from abc import ABC, abstractmethod

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.ink.ink import Bitmap, Drawing, Ink, bounds, rotation

MAX_DOTS = 60_000
DOTS_PER_HEIGHT = 60


class Dots(ABC):
    points: Floats  # (dots, 2), in the input's coordinates
    marks: Integers  # for each dot, the stroke or connected blot that it lies on
    spacing: float = 0  # the side of the square that a dot covers

    @abstractmethod
    def ink(self, chosen: Integers, angle: float) -> Ink:
        """The chosen dots alone, turned back by the angle."""

    def box(self, chosen: Integers) -> list[float]:
        low, high = bounds(self.points.take(chosen, axis=0))
        return [*low.tolist(), *(high + self.spacing - low).tolist()]


class StrokeDots(Dots):
    def __init__(self, drawing: Drawing) -> None:
        # Fill long segments in, so that a cut can fall anywhere and slow writing does not weigh more.
        marks, path = drawing.stroke_numbers(), drawing.points
        lengths = np.hypot(*np.diff(path, axis=0).T) * (np.diff(marks) == 0)
        shorter, longer = sorted(np.ptp(path, axis=0))
        step = max(shorter / DOTS_PER_HEIGHT, longer / 4000, lengths.sum() / MAX_DOTS, 1e-300)
        parts = np.append(np.ceil(lengths / step).clip(1).astype(int), 1)
        origin = np.repeat(np.arange(len(path)), parts)
        along = (np.arange(len(origin)) - np.repeat(parts.cumsum() - parts, parts)) / parts[origin]
        self.points = path[origin] + along[:, None] * np.diff(path, axis=0, append=path[-1:])[origin]
        self.marks = marks[origin]

    def ink(self, chosen: Integers, angle: float) -> Drawing:
        chosen = np.sort(chosen)
        marks = self.marks[chosen]
        lifts = np.flatnonzero((chosen[1:] - chosen[:-1] > 1) | (marks[1:] != marks[:-1])) + 1
        points = self.points.take(chosen, axis=0)
        return Drawing(points @ rotation(angle) if angle else points, [0, *lifts.tolist()])


class PixelDots(Dots):
    def __init__(self, bitmap: Bitmap) -> None:
        darkness, self.spacing = bitmap.darkness, bitmap.scale
        while min(darkness.shape) > 4 and cv2.countNonZero(darkness) > MAX_DOTS:
            darkness, self.spacing = cv2.pyrDown(darkness), 2 * self.spacing
        self.rows, self.columns = rows, columns = np.nonzero(darkness)
        self.darkness = darkness[rows, columns]
        self.points = np.column_stack([columns, rows]) * float(self.spacing) + bitmap.origin
        self.marks = cv2.connectedComponents(darkness)[1][rows, columns] - 1

    def ink(self, chosen: Integers, angle: float) -> Bitmap:
        columns, rows = self.columns[chosen], self.rows[chosen]
        columns, rows = columns - columns.min(), rows - rows.min()
        raster = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
        raster[rows, columns] = self.darkness[chosen]
        if not angle:
            return Bitmap(raster)
        side, turn = int(np.hypot(*raster.shape)) + 2, rotation(angle).T
        shift = side / 2 - turn @ raster.shape[::-1] / 2
        return Bitmap(cv2.warpAffine(raster, np.column_stack([turn, shift]), (side, side)))


def dots_of(ink: Ink) -> Dots:
    return StrokeDots(ink) if isinstance(ink, Drawing) else PixelDots(ink)
