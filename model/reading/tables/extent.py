"""Where a table ends: at another table, before a line that only runs beside it, or past its last rule."""

from itertools import compress, pairwise

import numpy as np

from inkdigit.common.arrays import Mask, Raster
from inkdigit.reading.tables.grid import Grid, Rule, darkness_of, usual
from inkdigit.reading.tables.ridges import STRIP, sample

LOW = 0.7  # of a usual row: a lower one may be no part of the table
LEAST_ROW = 16  # pixels
DOUBLE_RULE = 11  # pixels: rules that are further apart may be the frames of two tables
MIDDLE = np.linspace(0.35, 0.65, 7)  # of a row's height
WHITE = 0.3  # of the rules' darkness
OPEN_SIDE = 0.45  # of a usual cell: rules that overhang the last one by this much have cells between them
FEWEST_ROWS = 4  # that show what a usual one is


def stacked(grid: Grid, darkness: Raster) -> list[Grid]:
    """The tables in this one: it is parted wherever no vertical rule leads from one row to the next."""
    edges = grid.edges & ~white_rows(grid, darkness)[:, None]
    gaps = np.flatnonzero(~edges.any(axis=1)).tolist()
    if not gaps:
        return [grid]
    _, y = grid.junctions
    ends = np.vstack([np.full_like(y[0], -np.inf), y[1:-1], np.full_like(y[0], np.inf)])
    tables = []
    for above, below in pairwise([-1, *gaps, len(edges)]):
        cut = map(Rule.between, grid.vertical, ends[above + 1], ends[below], strict=False)
        if vertical := list(compress(cut, edges[above + 1 : below].sum(axis=0))):
            tables.append(Grid(grid.horizontal[above + 1 : below + 1], vertical))
    return tables


def white_rows(grid: Grid, darkness: Raster) -> Mask:
    """The low rows across which the vertical rules were only mended, with no darkness to show for it."""
    x, y = (each[:-1, :, None] + MIDDLE * np.diff(each, axis=0)[..., None] for each in grid.junctions)
    darkest = np.max([sample(darkness, x + side, y) for side in (-1, 0, 1, 2)], axis=(0, 2, 3))
    low = (grid.heights > DOUBLE_RULE) & (grid.heights < LOW * usual(grid.heights))
    white: Mask = low & (darkest < WHITE * darkness_of(grid.vertical))
    return white


def trimmed(grid: Grid) -> Grid:
    """Without a line that only runs beside the table, such as the edge of a newspaper's column."""
    rules, heights, edges = grid.horizontal, grid.heights, grid.edges
    if len(heights) < FEWEST_ROWS:
        return grid
    loose = (heights < LOW * usual(heights)) & (edges.mean(axis=1) < 0.5) & ~(edges[:, 0] & edges[:, -1])
    passing = [rule.drawn.sum() > grid.widths.sum() + usual(heights) for rule in rules]
    first, last = (int(loose[end] or (passing[end] and heights[end] < LEAST_ROW)) for end in (0, -1))
    return Grid(rules[first : len(rules) - last], grid.vertical) if first or last else grid


def with_open_rows(grid: Grid) -> Grid:
    """With undrawn rules above and below, where the table has no frame or the picture cuts it off."""
    least = max(LEAST_ROW, OPEN_SIDE * usual(grid.heights))
    above, below = grid.overhangs()
    first = [grid.horizontal[0].shifted(-above - STRIP)] if above > least else []
    last = [grid.horizontal[-1].shifted(below + STRIP)] if below > least else []
    return Grid([*first, *grid.horizontal, *last], grid.vertical)
