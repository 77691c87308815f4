"""Finds the tables and rows of boxes on a page."""

from collections.abc import Iterator

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.common.errors import require
from inkdigit.reading.tables import chance, paper, skew
from inkdigit.reading.tables.boxes import row_like, upright
from inkdigit.reading.tables.combs import comb_on, with_teeth
from inkdigit.reading.tables.ridges import Ridge
from inkdigit.reading.tables.cells import fields, outline
from inkdigit.reading.tables.grid import Grid, rules_from
from inkdigit.reading.tables.layout import lay_out
from inkdigit.reading.tables.meshes import Family, Mesh, find_meshes
from inkdigit.reading.tables.mending import find_ridges
from inkdigit.reading.tables.table import Kind, Table

MAX_CELLS = 5000  # on a page
TOO_MANY = f"The tables on a page can have at most {MAX_CELLS:,} cells."
SMALLEST = 24  # pixels along a picture's shorter side, below which it holds no box
OVERLAP = 0.3  # of the smaller one: two grids that share more are not both tables


def find_tables(darkness: Raster) -> list[Table]:
    """Top to bottom."""
    if min(darkness.shape) < SMALLEST:
        return []
    darkness, to_page = skew.enlarged(darkness)
    tables = []
    if abs(slope := skew.slope(darkness)) > skew.LEVEL:
        level, back = skew.levelled(darkness, slope)
        tables = search(level, to_page @ back)
    return sorted(tables or search(darkness, to_page), key=lambda table: table.outline[:, 1].min())


def search(darkness: Raster, to_page: Floats, may_be_ruled: bool = True) -> list[Table]:
    """The tables whose rules are about level. Of grids that overlap, the one with more cells is taken."""
    tables: list[Table] = []
    taken: list[Floats] = []
    cells = 0
    horizontal = find_ridges(darkness)
    for grid in sorted(find_grids(darkness, horizontal), key=lambda grid: -grid.cells):
        corners = grid.corners
        if any(overlap(corners, other) for other in taken) or not chance.stands_out(grid, darkness):
            continue
        squared = paper.looks_squared(grid, darkness)
        rulings = grid.horizontal if squared else paper.rulings_under(grid, horizontal)
        if rulings and may_be_ruled and not tables:
            may_be_ruled = False
            if drawn := search(paper.without_rulings(darkness, rulings), to_page, may_be_ruled):
                return drawn
        if (squared and grid.cells > paper.LARGE) or (
            grid.cells > MAX_CELLS and paper.is_faint(grid, darkness)
        ):
            taken.append(corners)
            continue
        if paper.looks_lined(grid):
            continue
        require(cells + grid.cells <= MAX_CELLS, TOO_MANY, "too_many_cells")
        layout = lay_out(darkness, grid)
        if chance.is_borne_out(grid, layout) and not paper.is_paper(grid, layout):
            cells += grid.cells
            taken.append(corners)
            kind: Kind = "boxes" if len(layout.rows) == 1 else "table"
            tables.append(Table(kind, outline(layout, to_page), fields(layout, to_page)))
    return tables


def find_grids(darkness: Raster, horizontal: list[Ridge]) -> Iterator[Grid]:
    if not horizontal:
        return
    transposed = cv2.transpose(darkness)
    meshes = []
    if vertical := find_ridges(transposed):
        found = find_meshes(Family([*horizontal], darkness), Family(vertical, transposed))
        meshes = [mesh for mesh in found if mesh.is_credible()]
    framed = {id(ridge.along) for mesh in meshes if len(mesh.horizontal) > 1 for ridge in mesh.horizontal}
    combs = {id(each.along): comb_on(darkness, each) for each in horizontal if id(each.along) not in framed}
    yield from filter(None, combs.values())
    rows: list[Grid] = []
    for mesh in meshes:
        if len(mesh.horizontal) == 2:
            mesh = Mesh(mesh.horizontal, upright(mesh.vertical))
        for grid in () if combs.get(id(mesh.horizontal[0].along)) else grids_in(mesh, darkness):
            if len(grid.horizontal) > 2 or not all(rule.strength for rule in grid.horizontal):
                yield grid
                continue
            yield with_teeth(darkness, grid)
            known = any(overlap(grid.corners, row.corners) for row in rows)
            if not known and (row := row_like(darkness, grid)):
                rows += grids_in(row, darkness)
    yield from rows


def grids_in(mesh: Mesh, darkness: Raster) -> Iterator[Grid]:
    whole = Grid(rules_from(mesh.horizontal, darkness.shape[1]), rules_from(mesh.vertical, len(darkness)))
    for stack in whole.stacked() if mesh.vertical else ():
        for part in stack.transposed.stacked() if len(stack.horizontal) > 2 else [stack.transposed]:
            if (grid := part.with_open_rows().transposed.with_open_rows()).cells > 0:
                yield grid


def overlap(first: Floats, second: Floats) -> bool:
    hulls = [cv2.convexHull(corners) for corners in (first, second)]
    return cv2.intersectConvexConvex(*hulls)[0] > OVERLAP * min(map(cv2.contourArea, hulls))
