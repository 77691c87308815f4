"""Rows of boxes on forms. They are all alike, so one box that was traced leads to the others."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.reading.tables.grid import Grid
from inkdigit.reading.tables.meshes import Mesh
from inkdigit.reading.tables.ridges import STRIP, Ridge

LEANING = 0.1  # radians: a divider that differs more from the others is a stroke of the writing
SHAPES = 0.45, 1.8  # a box's width over its height
SMALLEST = 16  # pixels of a box's height
APART = 1.2  # of a box's height, at most, from one box to the next
DRAWN = 0.45  # of the first box's darkness, that each side of the next has from end to end
DRIFT = np.arange(-3, 4)  # pixels by which the next box may be higher or lower
GIVE = np.array([0, -1, 1, -2, 2])  # pixels by which one of its sides may be out of place
ALONG_A_SIDE = np.linspace(0.08, 0.92, 10)[:, None]


def upright(dividers: list[Ridge]) -> list[Ridge]:
    """Without the tall strokes that reach from the top of a box to its bottom."""
    x = np.array([divider.across[0] for divider in dividers])
    slopes = np.array([divider.slope for divider in dividers])
    ends = [x.argmin(), x.argmax()]
    off = np.minimum(np.abs(slopes - np.interp(x, x[ends], slopes[ends])), np.abs(slopes - np.median(slopes)))
    return [divider for divider, lean in zip(dividers, off, strict=True) if lean < LEANING]


def row_like(darkness: Raster, grid: Grid) -> Mesh | None:
    """All the boxes in line with a usual one of this single row."""
    x, y = grid.junctions
    widths, height = np.diff(x[0]), float(grid.heights[0])
    (shapely,) = np.nonzero((widths > SHAPES[0] * height) & (widths < SHAPES[1] * height))
    if not len(shapely) or height < SMALLEST:
        return None
    first = shapely[np.argsort(widths[shapely])[len(shapely) // 2]]
    at = [0, 0, 1, 1], first + np.array([0, 1, 1, 0])
    box = np.column_stack([x[at], y[at]])
    level = min(rule.strength for rule in grid.horizontal)
    boxes = [*walk(darkness, box, -1, level)[::-1], box, *walk(darkness, box, 1, level)]
    if len(boxes) < 2:
        return None
    horizontal = [through(np.concatenate([box[pair] for box in boxes]), level) for pair in ([0, 1], [3, 2])]
    return Mesh(horizontal, [through(box[pair, ::-1], level) for box in boxes for pair in ([0, 3], [1, 2])])


def walk(darkness: Raster, box: Floats, direction: int, level: float) -> list[Floats]:
    """The boxes that follow this one, each as its corners clockwise from the top left."""
    boxes: list[Floats] = []
    step = direction * (box[1] - box[0] + box[2] - box[3]) / 2
    width, height = np.hypot(*step), box[3, 1] - box[0, 1]
    distances = np.arange(width - 2, width + APART * height, 2)[:, None, None]
    shifts = (distances * step / width + DRIFT[::2, None] * [0, 1]).reshape(-1, 2)
    while True:
        weakest = sides(darkness, box + shifts[:, None], slack=1).min(axis=1)
        (drawn,) = np.nonzero(weakest > DRAWN * level)
        if not len(drawn):
            return boxes
        nearest = drawn[drawn < drawn[0] + 2 * len(DRIFT)]
        box = fitted(darkness, box + shifts[nearest[weakest[nearest].argmax()]])
        if not (0.6 < (box[3, 1] - box[0, 1]) / height < 1.6 and 0.6 < (box[1, 0] - box[0, 0]) / width < 1.6):
            return boxes
        boxes.append(box)


def fitted(darkness: Raster, box: Floats) -> Floats:
    """With each side moved onto its line, since perspective changes the size from box to box."""
    top, right, bottom, left = GIVE[sides(darkness, box + GIVE[:, None, None], slack=0).argmax(axis=0)]
    moved: Floats = box + np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    return moved


def sides(darkness: Raster, boxes: Floats, slack: int) -> Floats:
    """(boxes, 4): how dark each side is at its second lightest, with `slack` pixels of leeway."""
    start, end = boxes[:, :, None], np.roll(boxes, -1, axis=1)[:, :, None]
    points = (start + ALONG_A_SIDE * (end - start)).astype(np.float32).reshape(len(boxes), -1, 2)
    samples = [
        cv2.remap(darkness, points + shift, None, cv2.INTER_LINEAR) for shift in range(-slack, slack + 1)
    ]
    return np.sort(np.max(samples, axis=0).reshape(len(boxes), 4, -1))[..., 1]


def through(points: Floats, level: float) -> Ridge:
    along = np.arange(points[0, 0], points[-1, 0] + STRIP, STRIP)
    return Ridge(along, np.interp(along, *points.T), level)
