"""Finds the tables and rows of boxes on a page."""

from collections.abc import Iterator

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.common.errors import require
from inkdigit.reading.tables import paper, skew
from inkdigit.reading.tables.boxes import comb_on, in_rows, with_teeth
from inkdigit.reading.tables.cells import fields, outline
from inkdigit.reading.tables.grid import Grid, rules_from
from inkdigit.reading.tables.layout import lay_out
from inkdigit.reading.tables.meshes import Family, Mesh, find_meshes
from inkdigit.reading.tables.ridges import find_ridges
from inkdigit.reading.tables.table import Table

MAX_CELLS = 5000  # on a page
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
    for grid in sorted(find_grids(darkness), key=lambda grid: -grid.cells):
        corners = grid.corners()
        if any(overlap(corners, other) for other in taken):
            continue
        squared = paper.is_squared_paper(grid, darkness)
        if may_be_ruled and (squared or paper.is_drawn_on_lines(grid)):
            drawn = search(paper.without_rulings(darkness, grid), to_page, may_be_ruled=False)
            if drawn or squared:
                return tables + drawn
        if squared:
            continue
        cells += grid.cells
        require(
            cells <= MAX_CELLS,
            f"A page can have at most {MAX_CELLS:,} cells in its tables.",
            "too_many_cells",
        )
        layout = lay_out(darkness, grid)
        if paper.is_table(grid, layout) and not paper.is_paper(grid, layout):
            taken.append(corners)
            kind = "boxes" if len(layout.rows) == 1 else "table"
            tables.append(Table(kind, outline(layout, to_page), fields(layout, to_page)))
    return tables


def find_grids(darkness: Raster) -> Iterator[Grid]:
    horizontal = find_ridges(darkness)
    if not horizontal:
        return
    transposed = cv2.transpose(darkness)
    meshes = []
    if vertical := find_ridges(transposed):
        found = find_meshes(Family([*horizontal], darkness), Family(vertical, transposed))
        meshes = [mesh for mesh in found if mesh.stands_clear()]
    for mesh in in_rows(meshes):
        yield from grids_in(mesh, darkness)
    framed = {id(ridge.along) for mesh in meshes if len(mesh.horizontal) > 1 for ridge in mesh.horizontal}
    for ridge in horizontal:
        if id(ridge.along) not in framed and (comb := comb_on(darkness, ridge)):
            yield comb


def grids_in(mesh: Mesh, darkness: Raster) -> Iterator[Grid]:
    whole = Grid(rules_from(mesh.horizontal, darkness.shape[1]), rules_from(mesh.vertical, len(darkness)))
    for stack in whole.stacked():
        for part in stack.transposed.stacked() if len(stack.horizontal) > 2 else [stack.transposed]:
            grid = part.with_open_rows().transposed.with_open_rows()
            if grid.cells > 0:
                yield (
                    with_teeth(darkness, grid)
                    if len(grid.horizontal) == 2 and not grid.open_sides()
                    else grid
                )


def overlap(first: Floats, second: Floats) -> bool:
    hulls = [cv2.convexHull(corners) for corners in (first, second)]
    return cv2.intersectConvexConvex(*hulls)[0] > OVERLAP * min(map(cv2.contourArea, hulls))
