"""The writing in a pen's strokes."""

import math

import cv2
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import require
from inkdigit.ink.ink import Drawing, bounds
from inkdigit.ink.line import Line
from inkdigit.ink.taps import is_tap
from inkdigit.reading.layout.marks import Marks, weighted_median
from inkdigit.reading.layout.writing import MAX_MARKS, TOO_MUCH, Part, Writing, homography

STROKE = 32  # pixels to a typical stroke, in the raster that shows which strokes touch
WIDEST_GAP = 4 * STROKE  # pixels: in that raster, empty stretches are closed up to this
MAX_AREA = 8_000_000  # pixels of it
FARTHEST = 1e6  # typical strokes: whatever lies further off is brought in to this distance
SKIP = 0.17  # of the strokes before and after: a shorter gap is where the pen skipped
TAP = 0.15  # of a typical stroke: anything smaller is a dot


class PenWriting(Writing):
    """Strokes that touch make one mark, as they would in a picture."""

    def __init__(self, drawing: Drawing) -> None:
        require(len(drawing.starts) <= 2 * MAX_MARKS, TOO_MUCH, "too_many_marks")
        super().__init__()
        self.drawing, self.stroke_of = drawing, drawing.stroke_numbers()
        points, starts = drawing.points, drawing.starts
        spans = np.maximum.reduceat(points, starts) - np.minimum.reduceat(points, starts)
        sizes = np.maximum(spans[:, 1], np.minimum(spans[:, 0], 1.5 * spans[:, 1] + 0.1 * spans[:, 0]))
        # Measured from the largest stroke, so that a tap far away costs no precision.
        origin = points[starts[np.argmax(sizes)]]
        typical = weighted_median(sizes, np.sqrt(sizes)) or 1
        scaled = (points - origin).clip(-FARTHEST * typical, FARTHEST * typical) / typical * STROKE
        count, marks = touching(Drawing(scaled, starts))
        dots = np.bincount(marks, spans.max(axis=1) > TAP * typical, count) == 0
        if is_tap(drawing.strokes[np.argmax(sizes)]):
            dots[:] = True
        self.marks = Marks.of(
            scaled, np.arange(len(points)), marks[self.stroke_of], dots, np.zeros_like(dots)
        )

    def cut(self, parts: list[Part]) -> list[list[Line]]:
        """A stroke is never divided: it goes to the part that has its middle."""
        strokes, starts = self.drawing.strokes, self.drawing.starts
        middle = np.zeros(len(self.stroke_of), bool)
        middle[starts + np.diff(starts, append=len(middle)) // 2] = True
        lines = []
        for part in parts:
            own = [strokes[number] for number in self.stroke_of[np.sort(part.origins[middle[part.origins]])]]
            views = part.views if own else []
            lines.append(
                [Line(Drawing.of([stroke @ view for stroke in own]), homography(view)) for view in views]
            )
        return lines


def touching(drawing: Drawing) -> tuple[int, Floats]:
    """How many labels there are, and a label for each stroke, which those that touch share."""
    points = np.column_stack([closed_up(values) for values in drawing.points.T])
    points *= min(1, math.sqrt(MAX_AREA / math.prod(bounds(points)[1] + 2)))
    pixels = points.astype(np.int32)
    canvas = np.zeros(bounds(pixels)[1][::-1] + 2, np.uint8)
    lines = [line if len(line) > 1 else line[[0, 0]] for line in drawing.per_stroke(pixels)]
    first, last = pixels[drawing.starts], pixels[np.array([*drawing.starts[1:], 0]) - 1]
    spans = np.hypot(*(last - first).T)
    skipped = np.hypot(*(first[1:] - last[:-1]).T) < SKIP * np.minimum(spans[1:], spans[:-1])
    lines += list(np.stack([last[:-1], first[1:]], axis=1)[skipped])
    inked = cv2.dilate(cv2.polylines(canvas, lines, False, 255), np.ones((2, 2), np.uint8))
    count, labels = cv2.connectedComponents(inked)
    return count, labels[first[:, 1], first[:, 0]]


def closed_up(values: Floats) -> Floats:
    """From 0 upwards, in the same order, with no gap wider than WIDEST_GAP."""
    order = np.argsort(values)
    closed = np.zeros(len(values))
    closed[order[1:]] = np.cumsum(np.minimum(np.diff(values[order]), WIDEST_GAP))
    return closed
