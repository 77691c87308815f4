"""Tells a table from the rulings of squared or lined paper."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.reading.tables.grid import SAME_RULE, Grid, Rule, darkness_of, usual
from inkdigit.reading.tables.layout import Layout, lay_out
from inkdigit.reading.tables.ridges import Ridge

EVEN = 0.2  # by which the spaces between a paper's rulings differ from their median
FAINT = 0.45  # of the ink's darkness: a paper's rulings are lighter
LIGHTER = 0.55  # likewise, of the darkness of rules drawn on the paper
PALE = 40  # grey levels: rulings lighter than this are faint, also where nothing is written
RUNS_ON = 40  # pixels by which a paper's rulings are longer than a table drawn on it is wide
FEWEST_SQUARES = 16
LARGE = 130  # cells: more squares than a puzzle has
FILLED = 0.35  # of its cells: a table of squares that has no frame has writing in more
SPREAD = 0.7  # of its rows and of its columns, likewise
CROSSED = 0.4  # of the written cells
MARGIN = 0.3  # of the width of lined paper, at most, is outside its margin lines


def count_even(sizes: Floats) -> int:
    return int(np.sum(np.abs(sizes / np.median(sizes) - 1) < EVEN))


def evenly_spaced(sizes: Floats) -> bool:
    return len(sizes) >= 3 and count_even(sizes) >= len(sizes) / 2


def is_square(height: float, width: float) -> bool:
    return bool(abs(np.log(height / width)) < 1.5 * EVEN)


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
    square = is_square(np.median(light.heights), np.median(light.widths))
    return square and evenly_spaced(light.heights) and evenly_spaced(light.widths)


def is_faint(grid: Grid, darkness: Raster) -> bool:
    left, top, width, height = cv2.boundingRect(grid.corners.clip(0))
    ink = darkness[top : top + height, left : left + width].max(initial=0)
    return darkness_of(grid.rules, 0.3) < max(FAINT * ink, PALE)


def looks_squared(grid: Grid, darkness: Raster) -> bool:
    """Before a look at where the writing lies."""
    sides = [rules[end] for rules in (grid.horizontal, grid.vertical) for end in (0, -1)]
    framed = grid.is_framed() and darkness_of(sides) > LIGHTER * darkness_of(grid.rules, 0.9)
    return not framed and has_squares(grid) and is_faint(grid, darkness)


def rulings_in(grid: Grid, darkness: Raster, ridges: list[Ridge]) -> float:
    """The darkness of those of a grid's rules that seem to be the paper's, or 0."""
    rulings = grid.horizontal if looks_squared(grid, darkness) else lines_under(grid, ridges)
    if not rulings or (grid.cells <= LARGE and is_used(lay_out(darkness, grid))):
        return 0
    return darkness_of(rulings, 0.3)


def rulings_under(grid: Grid) -> float:
    """Of a grid that is no table: the darkness of most of its rules, if some of each way are much darker."""
    most = darkness_of(grid.rules, 0.3)
    darkest = min(darkness_of(rules, 1) for rules in (grid.horizontal, grid.vertical))
    return most if grid.cells >= FEWEST_SQUARES and most < LIGHTER * darkest else 0


def is_used(layout: Layout) -> bool:
    """Whether the writing keeps to the cells, in most rows and columns, as in a tightly cropped puzzle."""
    filled = layout.filled()
    if not filled.any():
        return False
    return float(min(filled.any(axis=0).mean(), filled.any(axis=1).mean())) >= SPREAD and not is_crossed(
        layout
    )


def is_crossed(layout: Layout) -> bool:
    """Whether the writing of many cells crosses their rules."""
    marks = layout.marks
    crossing = np.bincount(layout.cell, layout.ruled[marks.y, marks.x] & marks.dark) > marks.height / 8
    return bool(crossing.sum() > CROSSED * layout.filled().sum())


def lines_under(grid: Grid, ridges: list[Ridge]) -> list[Rule]:
    """Rules that are lighter than the vertical ones and run past them, with more like them beyond."""
    darkest = darkness_of(grid.vertical, 1)
    light = [rule for rule in grid.horizontal if 0 < rule.strength < LIGHTER * darkest]
    least = np.ptp([rule.course.mean() for rule in grid.vertical if rule.strength]) + RUNS_ON
    if sum(np.count_nonzero(rule.drawn) > least for rule in light) < 2:
        return []
    top, bottom = grid.horizontal[0].course - SAME_RULE, grid.horizontal[-1].course + SAME_RULE
    middles = [ridge.middle for ridge in ridges if ridge.length > least]
    beyond = sum(not top[int(x)] < y < bottom[int(x)] for x, y in middles)
    return light if beyond >= 2 else []


def without_rulings(darkness: Raster, rulings: float) -> Raster:
    """What is darker than the paper's rulings, such as a table drawn on it."""
    level = min(1.3 * rulings + 6, 200)
    gain = 255 / (255 - level)
    return cv2.addWeighted(darkness, gain, darkness, 0, -level * gain)


def looks_lined(grid: Grid) -> bool:
    """Even lines whose only columns are the margins. A framed table's widest column is often its first."""
    widths = grid.widths
    only_margins = len(widths) <= 4 and widths.max() > (1 - MARGIN) * widths.sum()
    named = grid.is_framed() and not grid.open_sides and widths.argmax() == 0
    lines = evenly_spaced(grid.heights) or (grid.open_sides >= 2 and darkness_of(grid.rules) < PALE)
    return bool(only_margins and lines and not named)


def is_paper(grid: Grid, layout: Layout) -> bool:
    """Whether the writing ignores the rules, or leaves most of them unused."""
    filled, framed = layout.filled(), grid.is_framed()
    ignored = layout.marks.height >= usual(np.diff(layout.straight.rows.places))
    faint = darkness_of(grid.horizontal) < max(LIGHTER * layout.marks.strength, PALE)
    if ignored and not framed:
        return True
    squares = is_square(usual(grid.heights), usual(grid.widths)) and evenly_spaced(grid.widths)
    may_go_on = len(filled) > 1 and (grid.open_sides or filled.size > LARGE / 3)
    if squares and faint and may_go_on and filled.mean() < 2 * FILLED and is_crossed(layout):
        return True
    if has_squares(grid):
        suspect = ignored or not framed or (faint and grid.cells > LARGE)
        return suspect and filled.mean() < FILLED and not is_used(layout)
    if framed or not grid.open_sides:
        return False
    if darkness_of(grid.rules) < PALE and filled.mean() < FILLED:
        return True
    halves = len(grid.widths) == 2 and grid.widths.max() < 1.5 * grid.widths.min()  # which no margin makes
    ragged = filled.any(axis=0).sum() < 3 and filled.all(axis=1).mean() < 0.5
    unused = filled.mean() < FILLED / 2 or (ragged and not halves)
    return bool(faint and unused and evenly_spaced(grid.heights))
