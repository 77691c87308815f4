"""Everything on a page that may be a table: grids, rows of boxes and combs."""

from collections.abc import Iterator

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.reading.tables.boxes import row_like, upright
from inkdigit.reading.tables.combs import comb_on, turning_up, with_teeth
from inkdigit.reading.tables.extent import stacked, trimmed, with_open_rows
from inkdigit.reading.tables.grid import SAME_RULE, Grid, rules_from
from inkdigit.reading.tables.meshes import Mesh, find_meshes
from inkdigit.reading.tables.ridges import Ridge

OVERLAP = 0.3  # of the smaller one's area: two grids that share more are in one place


def find_grids(darkness: Raster, horizontal: list[Ridge], vertical: list[Ridge]) -> list[Grid]:
    """Those with the most cells first. They may overlap."""
    grids: list[Grid] = []
    rows: list[Grid] = []
    for mesh in find_meshes(darkness, horizontal, vertical):
        for grid in grids_in(mesh, darkness):
            if len(grid.horizontal) > 2:
                grids.append(grid)
            elif all(rule.strength for rule in grid.horizontal):
                grids.append(with_teeth(darkness, grid))
                known = any(overlap(grid.corners, row.corners) for row in rows)
                if not known and (row := row_like(darkness, grid)):
                    rows += grids_in(row, darkness)
    bases = turning_up(darkness, unused(horizontal, grids))
    combs = [comb for ridge in bases if (comb := comb_on(darkness, ridge))]
    return sorted(grids + rows + combs, key=lambda grid: -grid.cells)


def grids_in(mesh: Mesh, darkness: Raster) -> Iterator[Grid]:
    """Tables that stand close together may share a mesh. Gaps do not part a single row of boxes."""
    vertical = upright(mesh.vertical) if len(mesh.horizontal) == 2 else mesh.vertical
    whole = Grid(rules_from(mesh.horizontal, darkness.shape[1]), rules_from(vertical, len(darkness)))
    for stack in stacked(whole, darkness):
        for part in (
            stacked(stack.transposed, darkness.T) if len(stack.horizontal) > 2 else [stack.transposed]
        ):
            grid = with_open_rows(trimmed(with_open_rows(trimmed(part)).transposed))
            if grid.cells > 0:
                yield grid


def unused(ridges: list[Ridge], grids: list[Grid]) -> list[Ridge]:
    """Those that are no rule of a grid with several horizontal rules."""
    closed = [grid.horizontal for grid in grids if sum(rule.strength > 0 for rule in grid.horizontal) > 1]
    if not (closed and ridges):
        return ridges
    courses = np.array([np.where(rule.drawn, rule.course, np.inf) for rules in closed for rule in rules])
    x, y = np.array([ridge.middle for ridge in ridges]).T
    apart = np.abs(courses[:, x.astype(int)] - y).min(axis=0)
    return [ridge for ridge, distance in zip(ridges, apart, strict=True) if distance > SAME_RULE]


def overlap(first: Floats, second: Floats) -> bool:
    """Whether they share much, or the foot of the first lies in the second, as a comb's may in a table."""
    if cv2.pointPolygonTest(second, first[2:].mean(axis=0).tolist(), measureDist=True) > 2 * SAME_RULE:
        return True
    hulls = [cv2.convexHull(corners) for corners in (first, second)]
    return cv2.intersectConvexConvex(hulls[0], hulls[1])[0] > OVERLAP * min(map(cv2.contourArea, hulls))
