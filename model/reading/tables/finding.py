"""Finds the tables and rows of boxes on a page."""

from functools import cache

from inkdigit.common.arrays import Floats, Raster
from inkdigit.common.errors import require
from inkdigit.reading.tables import chance, paper, skew
from inkdigit.reading.tables.candidates import find_grids, overlap
from inkdigit.reading.tables.cells import fields, outline
from inkdigit.reading.tables.erasing import without_tint
from inkdigit.reading.tables.grid import Grid
from inkdigit.reading.tables.layout import lay_out
from inkdigit.reading.tables.mending import find_ridges
from inkdigit.reading.tables.meshes import may_be_rules
from inkdigit.reading.tables.rulings import rulings_among, squares_of, without_lined_paper
from inkdigit.reading.tables.table import Table

MAX_CELLS = 5000  # on a page
TOO_MANY = f"The tables on a page can have at most {MAX_CELLS:,} cells."
NARROWEST_STRIPE = 28  # pixels across a tinted row
SMALLEST = 20  # pixels along a picture's shorter side, below which it holds no box


def find_tables(darkness: Raster) -> list[Table]:
    """Top to bottom."""
    if min(darkness.shape) < SMALLEST:
        return []
    for level, to_page in skew.level_views(darkness):
        if tables := search(level, to_page):
            return sorted(tables, key=lambda table: table.outline[:, 1].min())
    return []


def search(darkness: Raster, to_page: Floats, may_be_ruled: bool = True) -> list[Table]:
    """The tables whose rules are about level. On ruled paper, those that are darker than its rulings."""

    @cache  # two tests below may suspect the same rulings
    def drawn_on(rulings: float) -> list[Table]:
        return search(paper.without_rulings(darkness, rulings), to_page, False) if may_be_ruled else []

    horizontal = find_ridges(darkness, may_be_rules)
    if not horizontal:
        return []
    vertical, ink = find_ridges(darkness.T), float(darkness.max())
    if across := rulings_among(horizontal, darkness, ink):
        down = rulings_among(vertical, darkness.T, ink)
        if down and (rulings := squares_of(across, down, ink)):
            return drawn_on(rulings)
        horizontal, vertical = without_lined_paper(across, horizontal, vertical)
    lines = without_tint(darkness, NARROWEST_STRIPE)
    grids = [grid for grid in find_grids(lines, horizontal, vertical) if chance.stands_out(grid, lines)]
    if (
        grids
        and (rulings := paper.rulings_in(grids[0], darkness, horizontal))
        and (drawn := drawn_on(rulings))
    ):
        return drawn
    tables = tables_among(grids, darkness, to_page)
    if grids and not tables and (rulings := paper.rulings_under(grids[0])):
        return drawn_on(rulings)
    return tables


def tables_among(grids: list[Grid], darkness: Raster, to_page: Floats) -> list[Table]:
    """Of grids that overlap, the first that is a table is taken."""
    tables: list[Table] = []
    taken: list[Floats] = []
    cells = 0
    for grid in grids:
        if any(overlap(grid.corners, other) for other in taken) or paper.looks_lined(grid):
            continue
        finely_ruled = grid.cells > MAX_CELLS and paper.is_faint(grid, darkness)
        if finely_ruled or (grid.cells > paper.LARGE and paper.looks_squared(grid, darkness)):
            taken.append(grid.corners)
            continue
        require(cells + grid.cells <= MAX_CELLS, TOO_MANY, "too_many_cells")
        layout = lay_out(darkness, grid)
        if chance.is_borne_out(grid, layout) and not paper.is_paper(grid, layout):
            cells += layout.count
            taken.append(grid.corners)
            rows = fields(layout, to_page)
            tables.append(Table("table" if len(rows) > 1 else "boxes", outline(layout, to_page), rows))
    return tables
