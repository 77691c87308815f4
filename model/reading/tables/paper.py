"""Tells a table from the rulings of squared or lined paper, and from writing that only looks ruled."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.reading.tables.grid import Grid, Rule
from inkdigit.reading.tables.layout import Layout

EVEN = 0.2  # by which the spaces between a paper's rulings differ from their median
FAINT = 0.45  # of the ink's darkness: a paper's rulings are lighter
PALE = 40  # grey levels: so are these, where nothing is written
FEWEST_SQUARES = 24
FILLED = 0.35  # of its cells: a table of squares that the picture cuts off has writing in more
LARGE = 300  # cells: more squares than a puzzle has


def evenly_spaced(sizes: Floats) -> bool:
    return len(sizes) >= 3 and bool((np.abs(sizes / np.median(sizes) - 1) < EVEN).mean() >= 0.6)


def darkness_of(rules: list[Rule], share: float = 0.5) -> float:
    return float(np.quantile([rule.strength for rule in rules if rule.strength], share))


def has_squares(grid: Grid) -> bool:
    heights, widths = grid.heights(), grid.transposed.heights()
    square = abs(np.log(np.median(heights) / np.median(widths))) < 2 * EVEN
    return grid.cells >= FEWEST_SQUARES and square and evenly_spaced(heights) and evenly_spaced(widths)


def unframed(grid: Grid) -> bool:
    """A paper's rulings run on past the last crossing, to the edge of the sheet or of the picture."""
    return (
        grid.open_sides() + sum(end > 8 for each in (grid, grid.transposed) for end in each.overhangs()) >= 2
    )


def is_squared_paper(grid: Grid, darkness: Raster) -> bool:
    """Whether that is clear without a look at where the writing lies."""
    if not has_squares(grid) or not (unframed(grid) or grid.cells > LARGE):
        return False
    left, top, width, height = cv2.boundingRect(grid.corners().clip(0))
    ink = darkness[top : top + height, left : left + width].max(initial=0)
    return darkness_of(grid.horizontal + grid.vertical) < max(FAINT * ink, PALE) and unframed(grid)


def is_drawn_on_lines(grid: Grid) -> bool:
    """Whether some horizontal rules are a paper's: lighter than the vertical ones, and running on past them."""
    overhanging = not (grid.vertical[0].strength and grid.vertical[-1].strength)
    lighter = darkness_of(grid.horizontal, 0.25) < FAINT * darkness_of(grid.vertical)
    return len(grid.horizontal) > 4 and lighter and overhanging


def without_rulings(darkness: Raster, grid: Grid) -> Raster:
    """What is darker than the paper's rulings, such as a table drawn on it."""
    level = min(1.4 * darkness_of(grid.horizontal, 0.3) + 6, 200)
    gain = 255 / (255 - level)
    return cv2.addWeighted(darkness, gain, darkness, 0, -level * gain)


def is_paper(grid: Grid, layout: Layout) -> bool:
    """Whether the writing ignores the rules, or leaves most of them unused."""
    filled = layout.filled()
    if has_squares(grid):
        ignored = layout.marks.height > 1.05 * np.median(np.diff(layout.rows))
        return ignored or (filled.mean() < FILLED and (unframed(grid) or grid.cells > LARGE))
    lined = evenly_spaced(grid.heights()) and darkness_of(grid.horizontal) < FAINT * layout.marks.strength
    margin = (
        darkness_of(grid.vertical) < 0.75 * layout.marks.strength
        and max(grid.overhangs()) + grid.open_sides() * 99 > 16
    )
    return (
        lined and margin and filled.any(axis=0).sum() < 3 and len(grid.horizontal) > len(layout.columns) * 2
    )


def is_table(grid: Grid, layout: Layout) -> bool:
    """The fewer the rules, the more the writing must bear them out."""
    filled = layout.filled()
    if not filled.size or layout.marks.height > 1.2 * np.diff(layout.rows).max():
        return False
    if grid.open_sides() >= 2 and grid.cells < 16:
        return (filled.sum(axis=0) >= 2).sum() >= 2
    if len(grid.horizontal) == 2 and len(grid.vertical) == 2:
        height = layout.rows[-1, 1] - layout.rows[0, 0]
        return (
            filled.size == 1 and filled.all() and layout.marks.height > height / 4 and not grid.open_sides()
        )
    return filled.size >= 4 or filled.mean() >= 0.5
