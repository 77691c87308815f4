"""Cuts a table's writing into a line for each cell."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask, Raster
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.line import Line
from inkdigit.reading.tables.gutters import LINE, runs
from inkdigit.reading.tables.layout import Layout
from inkdigit.reading.tables.marks import spans
from inkdigit.reading.tables.table import Field

PADDING = 0.15  # of the writing's height is left around it
FULL_INK = 200  # grey levels, to which fainter writing is raised
HALO = np.ones((5, 5), np.uint8)  # the soft edge around a mark
STRAY = 2**16 - 1  # the owner of a mark that belongs to no cell


def fields(layout: Layout, to_page: Floats) -> list[list[Field]]:
    """`to_page` is a homography from the raster that was straightened."""
    marks, count = layout.marks, len(layout.rows) * len(layout.columns)
    x, y = np.broadcast_arrays(layout.columns[None, :, [0, 1, 1, 0]], layout.rows[:, None, [0, 0, 1, 1]])
    corners = on_page(layout, x, y, to_page)
    padding = round(PADDING * marks.height) + 2
    (left, right), (top, bottom) = spans(marks.x, layout.cell, count), spans(marks.y, layout.cell, count)
    left, top, right, bottom = (
        (left - padding).clip(0),
        (top - padding).clip(0),
        right + padding,
        bottom + padding,
    )
    right, bottom = right.clip(0, layout.writing.shape[1] - 1), bottom.clip(0, len(layout.writing) - 1)
    crops = on_page(layout, np.c_[left, right, right, left], np.c_[top, top, bottom, bottom], to_page)
    writing = cv2.convertScaleAbs(layout.writing, alpha=max(1, FULL_INK / max(marks.strength, 1)))
    owner, inked = ownership(layout)
    filled, spoilt = layout.filled().ravel(), cut_off_cells(layout) | struck_cells(layout)
    found = []
    for cell in range(count):
        if not filled[cell]:
            found.append(Field(corners[cell]))
            continue
        crop = np.s_[top[cell] : bottom[cell], left[cell] : right[cell]]
        own = owner[crop] == cell + 1
        darkness = writing[crop] * (own | (owner[crop] == 0))
        lines = runs((own & inked[crop]).any(axis=1), 1, LINE * marks.height)
        line = Line(Bitmap(darkness), onto(darkness, crops[cell]))
        found.append(Field(corners[cell], line, legible=len(lines) < 2 and not spoilt[cell]))
    return [found[start : start + len(layout.columns)] for start in range(0, count, len(layout.columns))]


def ownership(layout: Layout) -> tuple[Integers, Mask]:
    """For each pixel, the cell whose mark it is in or next to, counted from 1; and whether it is in the mark."""
    exact = np.zeros(layout.writing.shape, np.uint16)
    exact[layout.strays.y, layout.strays.x] = STRAY
    exact[layout.marks.y, layout.marks.x] = layout.cell + 1
    owner = cv2.dilate(exact, HALO)
    owner[layout.marks.y, layout.marks.x] = layout.cell + 1
    return owner, exact > 0


def cut_off_cells(layout: Layout) -> Mask:
    """Those that the picture's edge cuts through, and their writing with them."""
    marks = layout.marks
    x, y = layout.straight.on_page(marks.x, marks.y).T
    height, width = layout.straight.page_shape
    at_edge = (np.minimum(x, y) < 1) | (x > width - 2) | (y > height - 2)
    at_edge &= (marks.x >= layout.columns.min()) & (marks.x <= layout.columns.max())
    at_edge &= (marks.y >= layout.rows.min()) & (marks.y <= layout.rows.max())
    return np.bincount(layout.cell[at_edge], minlength=len(layout.rows) * len(layout.columns)) > 0


def struck_cells(layout: Layout) -> Mask:
    above_top, above_bottom = np.searchsorted(layout.struck, layout.rows).T
    return np.repeat(above_bottom > above_top, len(layout.columns))


def outline(layout: Layout, to_page: Floats) -> Floats:
    """Around the cells, the ends of the rules, and whatever of the cells' writing sticks out."""
    covered = layout.ruled.astype(np.uint8)
    covered[layout.rows.min() : layout.rows.max(), layout.columns.min() : layout.columns.max()] = 1
    covered[layout.marks.y, layout.marks.x] = 1
    patches = cv2.findContours(cv2.dilate(covered, HALO), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    x, y = max(patches, key=len)[:, 0].T
    return cv2.approxPolyDP(on_page(layout, x, y, to_page, 1), 0.5, closed=True)[:, 0]


def on_page(layout: Layout, x: Integers, y: Integers, to_page: Floats, corners: int = 4) -> Floats:
    points = layout.straight.on_page(x, y).reshape(-1, corners, 2)
    return cv2.perspectiveTransform(points, to_page)


def onto(crop: Raster, corners: Floats) -> Floats:
    height, width = crop.shape
    return cv2.getPerspectiveTransform(
        np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32), corners
    )
