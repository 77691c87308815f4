"""Tells a table from lines that cross by chance: in writing, in a pattern, or in the grain of a desk."""

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.reading.tables.grid import Grid, darkness_of, usual
from inkdigit.reading.tables.layout import Layout
from inkdigit.reading.tables.paper import RUNS_ON

FEW = 16  # cells, which chance can give
SMALLEST_CELL = 11  # pixels
FAINTEST = 20  # grey levels of the rules around a single row, or a handful of cells
GROUND = 0.2  # of the rules' darkness: most of a table's area is lighter
PATTERN = 0.15  # of the ink's darkness: a row of boxes that is lighter is a pattern in the paper
ROOMY = 2.5  # times the height of the writing: rules of this length are no strokes of it
PROBES = np.linspace(0.03, 0.97, 16)


def stands_out(grid: Grid, darkness: Raster) -> bool:
    """Whether the cells have room for writing, and the rules are much darker than the paper between them."""
    width = usual(grid.widths) if len(grid.heights) > 1 else np.quantile(grid.widths, 0.75)  # boxes have gaps
    if min(usual(grid.heights), width) < SMALLEST_CELL:
        return False
    if grid.cells == 1 and grid.open_sides:
        return False
    top, bottom = (first + PROBES[:, None] * (last - first) for first, last in grid.corners[[[0, 1], [3, 2]]])
    points = (top + PROBES[:, None, None] * (bottom - top)).astype(np.float32)
    ground = np.sort(cv2.remap(darkness, points[..., 0], points[..., 1], cv2.INTER_NEAREST), axis=None)
    rules = darkness_of(grid.rules)
    if is_slight(grid) and rules < FAINTEST:
        return False
    bare = 0.25 if grid.cells >= 6 else 0.4  # writing and tints may cover much of it
    return bool(ground[int(bare * len(ground))] <= GROUND * rules)


def is_slight(grid: Grid) -> bool:
    return grid.cells < 6 or min(len(grid.horizontal), len(grid.vertical)) == 2


def runs_through(grid: Grid) -> bool:
    """Whether a rule goes on far beyond the sides, as the paper's lines do through a frame drawn on it."""
    return any(rule.drawn.sum() > grid.widths.sum() + 2 * RUNS_ON for rule in grid.horizontal[1:-1])


def is_borne_out(grid: Grid, layout: Layout) -> bool:
    """The fewer the rules, the more the writing must fit them."""
    filled, marks = layout.filled(), layout.marks
    if not filled.size:
        return False
    height = np.diff(layout.rows).max()
    if grid.cells < FEW and marks.height >= height:
        return False
    if is_slight(grid) and darkness_of(grid.horizontal) < PATTERN * marks.strength:
        return False
    if len(layout.columns) == 1 and (grid.open_sides or runs_through(grid)):
        return False
    if len(grid.horizontal) > 2 and grid.open_sides >= 2 and grid.cells < FEW:
        roomy = min(grid.heights.sum(), grid.widths.sum()) > ROOMY * marks.height and grid.cells >= 6
        return bool((filled.sum(axis=0) >= 2).sum() >= 2 or (roomy and filled.any(axis=0).sum() >= 2))
    if grid.cells == 1:  # a frame around a page or around several lines is not a box
        return bool(filled.size == 1 and filled.all() and marks.height > height / 4)
    if not filled.any():
        return filled.size >= 4 and (len(layout.rows) == 1 or grid.is_framed())
    return bool(filled.mean() > 0.5 or (filled.size >= 4 and len(layout.columns) > 1))
