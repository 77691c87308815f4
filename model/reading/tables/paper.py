"""Tells a table from the rulings of squared or lined paper, and from writing that only looks ruled."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.reading.tables.grid import Grid, Rule
from inkdigit.reading.tables.layout import Layout
from inkdigit.reading.tables.ridges import Ridge

EVEN = 0.2  # by which the spaces between a paper's rulings differ from their median
FAINT = 0.45  # of the ink's darkness: a paper's rulings are lighter
LIGHTER = 0.55  # likewise, of the darkness of rules drawn on the paper
RUNS_ON = 40  # pixels by which a paper's rulings are longer than a table drawn on it is wide
PATTERN = 0.15  # likewise: a row of boxes that is lighter is a pattern in the paper
PALE = 40  # grey levels: so are these, where nothing is written
FEWEST_SQUARES = 24
FILLED = 0.35  # of its cells: a table of squares that the picture cuts off has writing in more
LARGE = 150  # cells: more squares than a puzzle has


def evenly_spaced(sizes: Floats) -> bool:
    return len(sizes) >= 3 and bool((np.abs(sizes / np.median(sizes) - 1) < EVEN).mean() >= 0.5)


def darkness_of(rules: list[Rule], share: float = 0.5) -> float:
    return float(np.quantile([rule.strength for rule in rules if rule.strength], share))


def has_squares(grid: Grid) -> bool:
    """Judged by the lighter rules, since darker ones may be drawn on the paper."""
    if grid.cells < FEWEST_SQUARES:
        return False
    most = darkness_of(grid.horizontal + grid.vertical, 0.3) / LIGHTER
    light = Grid(
        *([rule for rule in rules if rule.strength < most] for rules in (grid.horizontal, grid.vertical))
    )
    if min(len(light.horizontal), len(light.vertical)) < 4:
        return False
    heights, widths = light.heights(), light.transposed.heights()
    square = abs(np.log(np.median(heights) / np.median(widths))) < 1.5 * EVEN
    return square and evenly_spaced(heights) and evenly_spaced(widths)


def unframed(grid: Grid) -> bool:
    """A paper's rulings run on past the last crossing, to the edge of the sheet or of the picture."""
    return (
        grid.open_sides() + sum(end > 8 for each in (grid, grid.transposed) for end in each.overhangs()) >= 2
    )


def is_squared_paper(grid: Grid, darkness: Raster) -> bool:
    """Whether that is clear without a look at where the writing lies."""
    if not has_squares(grid) or not unframed(grid):
        return False
    left, top, width, height = cv2.boundingRect(grid.corners().clip(0))
    ink = darkness[top : top + height, left : left + width].max(initial=0)
    return darkness_of(grid.horizontal + grid.vertical, 0.3) < max(FAINT * ink, PALE)


def rulings_under(grid: Grid, ridges: list[Ridge]) -> list[Rule]:
    """The horizontal rules that are lighter than the vertical ones, if more like them lie above or below."""
    light = [rule for rule in grid.horizontal if 0 < rule.strength < LIGHTER * darkness_of(grid.vertical, 1)]
    if not light or not unframed(grid):
        return []
    dark = [rule for rule in grid.vertical if LIGHTER * rule.strength > darkness_of(light)]
    width = np.ptp([rule.course.mean() for rule in dark])
    top, bottom = np.min([np.flatnonzero(rule.drawn)[[0, -1]] * [1, -1] for rule in dark], axis=0) * [1, -1]
    beyond = sum(
        ridge.length > width + RUNS_ON and not top < ridge.across.mean() < bottom for ridge in ridges
    )
    return light if beyond >= 2 else []


def without_rulings(darkness: Raster, rulings: list[Rule]) -> Raster:
    """What is darker than the paper's rulings, such as a table drawn on it."""
    level = min(1.3 * darkness_of(rulings, 0.3) + 6, 200)
    gain = 255 / (255 - level)
    return cv2.addWeighted(darkness, gain, darkness, 0, -level * gain)


def is_paper(grid: Grid, layout: Layout) -> bool:
    """Whether the writing ignores the rules, or leaves most of them unused."""
    filled = layout.filled()
    if has_squares(grid):
        ignored = layout.marks.height > 1.05 * np.median(np.diff(layout.rows))
        return ignored or (filled.mean() < FILLED and unframed(grid))
    faint = darkness_of(grid.horizontal) < LIGHTER * layout.marks.strength
    lined = faint and evenly_spaced(grid.heights()) and unframed(grid)
    # The margin of lined paper makes two columns.
    return lined and filled.any(axis=0).sum() < 3 and filled.all(axis=1).mean() < 0.5


def is_table(grid: Grid, layout: Layout) -> bool:
    """The fewer the rules, the more the writing must bear them out."""
    filled = layout.filled()
    if not filled.size or layout.marks.height > 1.2 * np.diff(layout.rows).max():
        return False
    if grid.open_sides() >= 2 and (grid.cells < 16 or len(layout.columns) == 1):
        return (filled.sum(axis=0) >= 2).sum() >= 2
    if len(grid.horizontal) == 2 and len(grid.vertical) == 2:
        height = layout.rows[-1, 1] - layout.rows[0, 0]
        return (
            filled.size == 1 and filled.all() and layout.marks.height > height / 4 and not grid.open_sides()
        )
    if len(layout.rows) == 1 and darkness_of(grid.horizontal) < PATTERN * max(layout.marks.strength, PALE):
        return False
    return filled.size >= 4 or filled.mean() >= 0.5
