"""From items and the rules among them to a table's cells."""

from bisect import bisect
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from inkdigit.common.errors import require
from inkdigit.segmentation.columns import gutters, gutters_between
from inkdigit.segmentation.grids import TOUCHING, Grid, dividers
from inkdigit.segmentation.items import Item, from_the_left, mean_y, numbers_among
from inkdigit.segmentation.rows import lines_of, rows_of

MAX_CELLS = 20_000
EVEN = 0.12  # of a row's height
SKIPPED = 1.85  # pitches between two unruled rows, from which on a row between them was left empty


class Table(NamedTuple):
    cells: list[list[list[Item]]]  # by row and column
    xs: list[float]  # the edges of its columns
    ys: list[float]  # and of its rows
    complete: bool = False  # of its grid


def ruled_table(items: list[Item], grid: Grid) -> Table:
    left, top, right, bottom = grid.extent
    level, upright = dividers(grid.level, left, right), dividers(grid.upright, top, bottom)
    ys = with_borders(
        level, min([top, *(each.y - 0.5 for each in items)]), max([bottom, *(each.y + 0.5 for each in items)])
    )
    xs = with_borders(
        upright,
        min([left, *(each.x - 0.5 for each in items)]),
        max([right, *(each.x + 0.5 for each in items)]),
    )
    return table_of(
        items, sorted(xs + gutters_between(items, xs)), with_lost_rules(ys, items), ruled=True
    )._replace(complete=grid.is_complete())


def unruled_table(items: list[Item], loose: Grid) -> Table:
    """Loose rules, which meet no others, part columns and rows here too."""
    left, right = min(each.left for each in items) - 0.3, max(each.right for each in items) + 0.3
    top, bottom = min(each.y for each in items) - 0.7, max(each.y for each in items) + 0.7
    clear = [each for each in items if each.region.presence > 0.5]
    edges = [left, *(x for x in dividers(loose.upright, top, bottom) if left < x < right), right]
    sides = [[each for each in clear if start <= each.x < end] for start, end in pairwise(edges)]
    # Between two rules, an empty column is as wide as a number.
    usual = float(np.median([each.right - each.left for each in clear])) + 1
    starts = [
        start
        for (start, end), side in zip(pairwise(edges), sides, strict=True)
        if side or end - start > usual
    ]
    xs = sorted([left, *starts[1:], *(gutter for side in sides for gutter in gutters(side)), right])
    return table_of(
        items, xs, [top, *(y for y in dividers(loose.level, left, right) if top < y < bottom), bottom]
    )


def with_lost_rules(ys: list[float], items: list[Item]) -> list[float]:
    """Among even rows, one of just twice their height has lost a rule, unless it holds words."""
    heights = np.diff(ys)
    if len(heights) < 4:
        return ys
    # Beside its neighbours, since perspective changes the height slowly.
    counts = heights / np.quantile(sliding_window_view(np.pad(heights, 2, "reflect"), 5), 0.25, axis=1)
    if np.mean(counts < 1 + EVEN) < 0.7:
        return ys
    wordy = [bisect(ys, item.y) - 1 for item in items if item.region.is_word and item.region.presence > 0.5]
    doubles = np.setdiff1d(np.flatnonzero(np.abs(counts - 2) < 2 * EVEN), wordy)
    return sorted(ys + [(ys[row] + ys[row + 1]) / 2 for row in doubles])


def with_borders(rules: list[float], start: float, end: float) -> list[float]:
    """Where there is room for a cell beyond the last rule, the table has an undrawn border."""
    before = [start] if not rules or rules[0] - start > 2 * TOUCHING else []
    edges = before + rules
    return [*edges, end] if len(edges) < 2 or end - edges[-1] > 2 * TOUCHING else edges


def table_of(items: list[Item], xs: list[float], bands: list[float], ruled: bool = False) -> Table:
    """`bands` are the edges of rows that rules have parted. Each may hold several."""
    count = len(xs) - 1
    too_many = f"A table may have at most {MAX_CELLS:,} cells."
    require(count * (len(bands) - 1) <= MAX_CELLS, too_many, "too_many_cells")
    sorted_in: list[list[list[Item]]] = [[[] for _ in range(count)] for _ in bands[1:]]
    for item in (part for whole in items for part in parts_of(whole, xs)):
        sorted_in[bisect(bands, item.y, 1, len(bands) - 1) - 1][bisect(xs, item.x, 1, count) - 1].append(item)
    cells, ys = [], bands[:1]
    for columns, bottom in zip(sorted_in, bands[1:], strict=True):
        stacks = [lines_of(column) if len(column) > 1 else [column] * len(column) for column in columns]
        depths = [sum(bool(numbers_among(line)) for line in stack) for stack in stacks]
        if (
            sum(depth > 1 for depth in depths) < 2
            and max(depths) < 3
            and (ruled or max(map(len, stacks)) < 2)
        ):
            cells.append([[item for line in stack for item in line] for stack in stacks])
        else:
            rows = rows_of(stacks)
            # A speck makes no row.
            rows = [
                row
                for row in rows
                if any(each.region.presence > 0.5 for cell in row.values() for each in cell)
            ] or rows
            places = [mean_y([item for cell in row.values() for item in cell]) for row in rows]
            pitch = float(np.median(np.diff(places))) if len(rows) > 1 else 0
            for row, place, following in zip(rows, places, [*places[1:], None], strict=True):
                cells.append([from_the_left(row.get(column, [])) for column in range(count)])
                if following is not None:
                    steps = (
                        round((following - place) / pitch) if following - place > SKIPPED * pitch > 0 else 1
                    )
                    cells += [[[] for _ in range(count)] for _ in range(steps - 1)]
                    ys += [place + (following - place) * (step + 0.5) / steps for step in range(steps)]
                require(count * len(cells) <= MAX_CELLS, too_many, "too_many_cells")
        ys.append(bottom)
    return Table(cells, xs, ys)


def parts_of(item: Item, xs: list[float]) -> list[Item]:
    """Two crowded numbers can share a core. One that covers the middles of several columns is cut up."""
    near = xs[max(bisect(xs, item.left) - 1, 0) : bisect(xs, item.right) + 1]
    covered = [(left, right) for left, right in pairwise(near) if item.left < (left + right) / 2 < item.right]
    if len(covered) < 2 or item.region.is_word:
        return [item]
    path, cuts = item.region.path, [item.left, *(right for _, right in covered[:-1]), item.right]
    points = np.interp(cuts, np.linspace(item.left, item.right, len(path)), path)
    return [
        item._replace(left=left, right=right, region=replace(item.region, path=np.array(ends), presence=0.8))
        for (left, right), ends in zip(pairwise(cuts), pairwise(points), strict=True)
    ]
