"""Tells a table from the rulings of squared or lined paper."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.reading.tables.grid import Grid, Rule, darkness_of, usual
from inkdigit.reading.tables.layout import Layout
from inkdigit.reading.tables.ridges import Ridge

EVEN = 0.2  # by which the spaces between a paper's rulings differ from their median
FAINT = 0.45  # of the ink's darkness: a paper's rulings are lighter
LIGHTER = 0.55  # likewise, of the darkness of rules drawn on the paper
PALE = 40  # grey levels: rulings lighter than this are faint, also where nothing is written
RUNS_ON = 40  # pixels by which a paper's rulings are longer than a table drawn on it is wide
FEWEST_SQUARES = 16
LARGE = 130  # cells: more squares than a puzzle has
FILLED = 0.35  # of its cells: a table of squares that has no frame has writing in more
MARGIN = 0.3  # of the width of lined paper, at most, is outside its margin lines


def evenly_spaced(sizes: Floats) -> bool:
    return len(sizes) >= 3 and bool((np.abs(sizes / np.median(sizes) - 1) < EVEN).mean() >= 0.5)


def has_squares(grid: Grid) -> bool:
    """Judged by the lighter rules, since darker ones may be drawn on the paper."""
    if grid.cells < FEWEST_SQUARES:
        return False
    most = darkness_of(grid.rules, 0.3) / LIGHTER
    light = Grid(
        *([rule for rule in each if rule.strength < most] for each in (grid.horizontal, grid.vertical))
    )
    if min(len(light.horizontal), len(light.vertical)) < 4:
        return False
    square = abs(np.log(np.median(light.heights) / np.median(light.widths))) < 1.5 * EVEN
    return square and evenly_spaced(light.heights) and evenly_spaced(light.widths)


def is_faint(grid: Grid, darkness: Raster) -> bool:
    left, top, width, height = cv2.boundingRect(grid.corners.clip(0))
    ink = darkness[top : top + height, left : left + width].max(initial=0)
    return darkness_of(grid.rules, 0.3) < max(FAINT * ink, PALE)


def looks_squared(grid: Grid, darkness: Raster) -> bool:
    """Before a look at where the writing lies."""
    return has_squares(grid) and not grid.is_framed() and is_faint(grid, darkness)


def rulings_under(grid: Grid, ridges: list[Ridge]) -> list[Rule]:
    """The horizontal rules that are lighter than the vertical ones, if more like them lie above or below."""
    darkest = darkness_of(grid.vertical, 1)
    light = [rule for rule in grid.horizontal if 0 < rule.strength < LIGHTER * darkest]
    if not light or grid.is_framed():
        return []
    dark = [rule for rule in grid.vertical if LIGHTER * rule.strength > darkness_of(light)]
    width = np.ptp([rule.course.mean() for rule in dark])
    top, bottom = np.flatnonzero(np.any([rule.drawn for rule in dark], axis=0))[[0, -1]]
    beyond = sum(
        ridge.length > width + RUNS_ON and not top < ridge.across.mean() < bottom for ridge in ridges
    )
    return light if beyond >= 2 else []


def without_rulings(darkness: Raster, rulings: list[Rule]) -> Raster:
    """What is darker than the paper's rulings, such as a table drawn on it."""
    level = min(1.3 * darkness_of(rulings, 0.3) + 6, 200)
    gain = 255 / (255 - level)
    return cv2.addWeighted(darkness, gain, darkness, 0, -level * gain)


def looks_lined(grid: Grid) -> bool:
    """Even lines, whose only columns are those of the margins. A table's widest column is usually its first."""
    widths = grid.widths
    only_margins = len(widths) <= 4 and widths.max() > (1 - MARGIN) * widths.sum()
    named = grid.is_framed() and widths.argmax() == 0
    return only_margins and not named and len(grid.heights) >= 4 and evenly_spaced(grid.heights)


def is_paper(grid: Grid, layout: Layout) -> bool:
    """Whether the writing ignores the rules, or leaves most of them unused."""
    filled, framed = layout.filled(), grid.is_framed()
    ignored = layout.marks.height >= usual(np.diff(layout.straight.rows.places))
    faint = darkness_of(grid.horizontal) < max(LIGHTER * layout.marks.strength, PALE)
    if ignored and not framed:
        return True
    if has_squares(grid):
        return filled.mean() < FILLED and (ignored or not framed or (faint and grid.cells > LARGE))
    unused = filled.any(axis=0).sum() < 3 and filled.all(axis=1).mean() < 0.5
    return bool(faint and unused and not framed and evenly_spaced(grid.heights))
