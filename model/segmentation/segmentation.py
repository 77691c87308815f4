"""maps → regions and rules → dewarping → layout → a `Segmentation`, which is plain data. Start here."""

from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.region import Region, joined
from inkdigit.segmentation.dewarping import Dewarping, dewarping
from inkdigit.segmentation.grids import grids_of
from inkdigit.segmentation.items import Item, items_of, mean_y, numbers_among
from inkdigit.segmentation.layout import layout_of
from inkdigit.segmentation.rows import SAME_LINE
from inkdigit.segmentation.tables import Table

ONE_STRIP = 2.2  # digit heights: neighbours with a smaller gap are read together,
ALIKE = 1.5  # unless their heights differ by more than this factor
ASTRAY = 0.42  # of its row's height: a number this far from its neighbours may belong to another row


class Place(NamedTuple):
    """A cell of a table, or a whole line."""

    regions: list[Region]  # in reading order; none if it is empty
    corners: Floats
    settled: bool = True  # False where it may have been put together wrongly


class Area(NamedTuple):
    kind: Literal["table", "lines"]
    rows: list[list[Place]]


class Segmentation(NamedTuple):
    areas: list[Area]
    rules: list[Floats]


def segmentation_of(
    regions: list[Region], level: list[Floats], upright: list[Floats], unit: complex
) -> Segmentation:
    """`unit` is a digit's height along the writing."""
    if not regions:
        return Segmentation([], level + upright)
    flat = dewarping(regions, level, upright, unit)
    items = items_of(regions, flat)
    grids, loose = grids_of(list(map(flat.from_page, level)), list(map(flat.from_page, upright)), items)
    areas = [
        table_area(part, flat) if isinstance(part, Table) else line_area(part)
        for part in layout_of(items, grids, loose)
    ]
    return Segmentation(areas, level + upright)


def line_area(line: list[Item]) -> Area:
    return Area(
        "lines",
        [[Place(strips_of(line, -np.inf, np.inf), np.concatenate([item.region.corners() for item in line]))]],
    )


def table_area(table: Table, flat: Dewarping) -> Area:
    crossings = flat.to_page(np.add.outer(1j * np.array(table.ys), table.xs))
    rows = []
    for top, (row, (above, below)) in enumerate(zip(table.cells, pairwise(table.ys), strict=True)):
        numbers = [numbers_among(cell) for cell in row]
        ys = [mean_y(cell) for cell in numbers if cell]
        places = []
        for left, (cell, own) in enumerate(zip(row, numbers, strict=True)):
            strips = strips_of(cell, *table.xs[left : left + 2])
            nearest = sorted(abs(y - mean_y(own)) for y in ys)[1:2] if own else []
            stacked = bool(own) and np.ptp([item.y for item in own]) > SAME_LINE
            astray = max(nearest, default=0) > ASTRAY * max(below - above, 1.5)
            settled = not (stacked or astray)
            places.append(Place(strips, crossings[top : top + 2, left : left + 2].ravel(), settled))
        rows.append(places)
    return Area("table", rows)


def strips_of(items: list[Item], start: float, end: float) -> list[Region]:
    """Near neighbours go to the line network together, which then sees for itself where numbers end."""
    runs = [items[:1]] if items else []
    for before, item in pairwise(items):
        low, high = sorted([before.height, item.height])
        near = item.left - before.right < ONE_STRIP * high and item.x > before.x
        if near and high < ALIKE * low and abs(item.first_y - before.last_y) < (SAME_LINE + 0.2) * high:
            runs[-1].append(item)
        else:
            runs.append([item])
    edges = [start, *((one[-1].right + other[0].left) / 2 for one, other in pairwise(runs)), end]
    unit = items[0].region.height / items[0].height if items else 1
    return [
        joined([item.region for item in run]).lengthened(
            unit * (run[0].left - left), unit * (right - run[-1].right)
        )
        for run, (left, right) in zip(runs, pairwise(edges), strict=False)
    ]
