"""Finds the tables and rows of boxes on a page."""

import math

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.common.errors import require
from inkdigit.reading.tables.cells import fields, outline
from inkdigit.reading.tables.grid import Grid, rules_from
from inkdigit.reading.tables.layout import Layout, lay_out
from inkdigit.reading.tables.meshes import Family, find_meshes
from inkdigit.reading.tables.ridges import find_ridges
from inkdigit.reading.tables.table import Table

MAX_CELLS = 5000


def find_tables(darkness: Raster) -> list[Table]:
    if min(darkness.shape) < 24:
        return []
    zoom = min(4, math.ceil(max(400 / max(darkness.shape), 80 / min(darkness.shape))))
    to_page = np.array([[1 / zoom, 0, (1 / zoom - 1) / 2], [0, 1 / zoom, (1 / zoom - 1) / 2], [0, 0, 1]])
    if zoom > 1:
        darkness = cv2.resize(darkness, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    horizontal = find_ridges(darkness)
    if not horizontal:
        return []
    turned = cv2.transpose(darkness)
    vertical = find_ridges(turned)
    if not vertical:
        return []
    tables = []
    for mesh in find_meshes(Family(horizontal, darkness), Family(vertical, turned)):
        whole = Grid(rules_from(mesh.horizontal, darkness.shape[1]), rules_from(mesh.vertical, len(darkness)))
        for stack in whole.stacked():
            for part in stack.transposed.stacked() if len(stack.horizontal) > 2 else [stack.transposed]:
                grid = part.with_open_rows().transposed.with_open_rows()
                if len(grid.horizontal) < 2 or len(grid.vertical) < 2:
                    continue
                layout = lay_out(darkness, grid)
                if min(layout.shape) and layout.filled().any():
                    kind = "boxes" if len(layout.rows) == 1 else "table"
                    tables.append(Table(kind, outline(layout, to_page), fields(layout, to_page)))
    return tables
