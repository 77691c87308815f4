"""Cuts a table's writing into a line for each cell."""

from dataclasses import replace

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask, Raster
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.line import Line
from inkdigit.reading.tables.grid import usual
from inkdigit.reading.tables.gutters import LINE, TALL, runs
from inkdigit.reading.tables.layout import Layout
from inkdigit.reading.tables.marks import spans
from inkdigit.reading.tables.table import Field

PADDING = 0.15  # of the writing's height is left around it
FULL_INK = 200  # grey levels, to which fainter writing is raised
SURELY_WRITING = 0.55  # of the writing's height: no scrap or stain is dark over so much
IGNORED = 0.2  # of the written cells
HALO = np.ones((5, 5), np.uint8)  # the soft edge around a mark
STRAY = 2**16 - 1  # the owner of a mark that belongs to no cell


def fields(layout: Layout, to_page: Floats) -> list[list[Field]]:
    """`to_page` is a homography from the raster that was straightened."""
    marks, width = layout.marks, len(layout.columns)
    x, y = np.broadcast_arrays(layout.columns[None, :, [0, 1, 1, 0]], layout.rows[:, None, [0, 0, 1, 1]])
    corners = on_page(layout, x, y, to_page).reshape(-1, 4, 2)
    suspect = (too_tall(layout) | ignores_rows(layout)).tolist()
    found = [Field(each, suspect=doubt) for each, doubt in zip(corners, suspect, strict=True)]
    if len(marks.x):
        doubt = several_lines(layout) | cut_off(layout) | struck_out(layout)
        certain = surely_written(layout)
        for cell, line in lines_of(layout, to_page).items():
            found[cell] = replace(
                found[cell], line=line, legible=not doubt[cell], certain=bool(certain[cell])
            )
    return [found[start : start + width] for start in range(0, len(found), width)]


def lines_of(layout: Layout, to_page: Floats) -> dict[int, Line]:
    """For each cell that is written in, the greys around its marks, without the marks of others."""
    marks, (height, width) = layout.marks, layout.writing.shape
    padding = np.array([[-1], [1]]) * (round(PADDING * marks.height) + 2)
    left, right = (spans(marks.x, layout.cell, layout.count) + padding).clip(0, width - 1)
    top, bottom = (spans(marks.y, layout.cell, layout.count) + padding).clip(0, height - 1)
    x, y = np.column_stack([left, right, right, left]), np.column_stack([top, top, bottom, bottom])
    corners = on_page(layout, x, y, to_page).reshape(-1, 4, 2)
    writing = cv2.convertScaleAbs(layout.writing, alpha=max(1, FULL_INK / marks.strength))
    owner, lines = ownership(layout), {}
    for cell in np.flatnonzero(layout.filled()).tolist():
        crop = np.s_[top[cell] : bottom[cell], left[cell] : right[cell]]
        darkness = writing[crop] * ((owner[crop] == cell + 1) | (owner[crop] == 0))
        lines[cell] = Line(Bitmap(darkness), onto(darkness, corners[cell]))
    return lines


def ownership(layout: Layout) -> Integers:
    """For each pixel, the cell whose mark it is in or next to, counted from 1."""
    owner = np.zeros(layout.writing.shape, np.uint16)
    owner[layout.strays.y, layout.strays.x] = STRAY
    owner[layout.marks.y, layout.marks.x] = layout.cell + 1
    cv2.dilate(owner, HALO, owner)
    owner[layout.marks.y, layout.marks.x] = layout.cell + 1
    return owner


def several_lines(layout: Layout) -> Mask:
    top, bottom = spans(layout.marks.y, layout.cell, layout.count)
    inked = np.zeros((layout.count, (bottom - top).max()), bool)
    inked[layout.cell, layout.marks.y - top[layout.cell]] = True
    left, right = spans(layout.marks.x, layout.cell, layout.count)
    # An 8 of two rings has a gap too, but is one character's size.
    large = np.maximum(bottom - top, right - left) > 1.3 * layout.marks.height
    gapped: Mask = large & (inked.sum(axis=1) < bottom - top)
    gapped[gapped] = [len(runs(rows, 1, LINE * layout.marks.height)) > 1 for rows in inked[gapped]]
    return gapped


def too_tall(layout: Layout) -> Mask:
    heights = np.diff(layout.rows)[:, 0]
    return np.repeat(heights > TALL * usual(heights), len(layout.columns))


def ignores_rows(layout: Layout) -> bool:
    """Whether rules run through the middle of much of the writing. They may then be the paper's lines."""
    top, bottom = (ends[layout.filled().ravel()] for ends in spans(layout.marks.y, layout.cell, layout.count))
    middles = np.array([3 * top + bottom, top + 3 * bottom]) / 4
    first, last = np.searchsorted(layout.rows[1:, 0], middles)
    return bool(np.sum(last > first) > max(IGNORED * len(top), 1))


def cut_off(layout: Layout) -> Mask:
    """The cells that the picture's edge cuts through, and their writing with them."""
    marks, (height, width) = layout.marks, layout.straight.page_shape
    x, y = layout.straight.on_page(marks.x, marks.y).T
    at_edge = (np.minimum(x, y) < 1) | (x > width - 2) | (y > height - 2)
    for values, bounds in (marks.x, layout.columns), (marks.y, layout.rows):
        at_edge &= (values >= bounds.min()) & (values <= bounds.max())
    return np.bincount(layout.cell[at_edge], minlength=layout.count) > 0


def struck_out(layout: Layout) -> Mask:
    above_top, above_bottom = np.searchsorted(layout.struck, layout.rows).T
    return np.repeat(above_bottom > above_top, len(layout.columns))


def surely_written(layout: Layout) -> Mask:
    marks = layout.marks
    top, bottom = spans(marks.y[marks.dark], layout.cell[marks.dark], layout.count)
    return bottom - top > SURELY_WRITING * marks.height


def outline(layout: Layout, to_page: Floats) -> Floats:
    """Around the cells, the ends of the rules, and whatever of the cells' writing sticks out."""
    covered = layout.ruled.astype(np.uint8)
    covered[layout.rows.min() : layout.rows.max(), layout.columns.min() : layout.columns.max()] = 1
    covered[layout.marks.y, layout.marks.x] = 1
    patches = cv2.findContours(cv2.dilate(covered, HALO), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    x, y = max(patches, key=len)[:, 0].T
    return cv2.approxPolyDP(on_page(layout, x, y, to_page), 0.5, closed=True)[:, 0]


def on_page(layout: Layout, x: Integers, y: Integers, to_page: Floats) -> Floats:
    return cv2.perspectiveTransform(layout.straight.on_page(x, y).reshape(-1, 1, 2), to_page)


def onto(crop: Raster, corners: Floats) -> Floats:
    height, width = crop.shape
    own = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    return cv2.getPerspectiveTransform(own, corners)
