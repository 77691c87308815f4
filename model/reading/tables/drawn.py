"""Tables that are drawn with a pen on the canvas. They are found in a picture of the strokes."""

from itertools import compress

import cv2
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.ink import Drawing, bounds
from inkdigit.reading.tables.finding import search
from inkdigit.reading.tables.table import Table

FEWEST_STROKES = 5
WIDE, TALL = 2.5, 1.3  # of a usual stroke's size: a table has a rule that is wider, and one that is taller
STROKE = 32  # pixels that a usual stroke is drawn to
LARGEST = 1600  # pixels along the picture's longer side
BORDER = 24  # pixels
SHIFT = 4  # binary places of the points' coordinates


def drawn_tables(drawing: Drawing) -> tuple[list[Table], Drawing | None]:
    """The tables, in the strokes' own coordinates, and the strokes that are outside them, if any."""
    if len(drawing.starts) < FEWEST_STROKES:
        return [], drawing
    low, high = (ends.reduceat(drawing.points, drawing.starts) for ends in (np.minimum, np.maximum))
    usual = float(np.quantile((high - low).max(axis=1), 0.35))
    if usual == 0 or ((high - low).max(axis=0) < usual * np.array([WIDE, TALL])).any():
        return [], drawing
    origin, far = bounds(drawing.points)
    scale = min(STROKE / usual, LARGEST / (far - origin).max())
    width, height = ((far - origin) * scale + 2 * BORDER).astype(int)
    points = ((drawing.points - origin) * scale + BORDER) * 2**SHIFT
    lines = [line if len(line) > 1 else line[[0, 0]] for line in drawing.per_stroke(points.astype(np.int32))]
    picture = cv2.polylines(np.zeros((height, width), np.uint8), lines, False, 255, 2, cv2.LINE_AA, SHIFT)
    to_input = np.diag([1 / scale, 1 / scale, 1])
    to_input[:2, 2] = origin - BORDER / scale
    tables = search(picture, to_input, may_be_ruled=False)
    if not tables:
        return [], drawing
    outside = [not any(holds(table, middle) for table in tables) for middle in (low + high) / 2]
    return tables, Drawing.of(list(compress(drawing.strokes, outside))) if any(outside) else None


def holds(table: Table, point: Floats) -> bool:
    return cv2.pointPolygonTest(table.outline.astype(np.float32), tuple(point), measureDist=False) >= 0
