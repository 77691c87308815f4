"""Parts a dewarped page into ruled tables, tables without rules, and lines."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from inkdigit.segmentation.grids import TOUCHING, Extent, Grid
from inkdigit.segmentation.items import Item, mean_y, numbers_among
from inkdigit.segmentation.rows import SAME_LINE, lines_of
from inkdigit.segmentation.tables import Table, ruled_table, unruled_table

type Line = list[Item]

FEWEST_NUMBERS = 6  # that make a table without rules
UNTIDY = 0.15  # of its cells hold two numbers, at most
FULL = 0.45  # of the cells in its two fullest columns are written in
FEW_ROWS, SMALL_AND_FULL = 4, 0.8  # and of all its cells, if it has no more rows than this
TABLE_COST = 2  # faults
OVERHANG = 0.4  # digit heights
PARAGRAPH = 1.7  # times the usual pitch: a gap at which one table may end and another begin


def layout_of(items: list[Item], grids: list[Grid], loose: Grid) -> list[Table | Line]:
    """In reading order.

    Squared paper can pass for rules. So the page is also laid out without the grids that are incomplete,
    and without their rules, and the layout with the fewest faults wins.
    """
    paper = [grid for grid in grids if is_lined_paper(grid, items)]
    grids, loose = [grid for grid in grids if grid not in paper], sum(paper, loose)
    complete = [grid for grid in grids if grid.is_complete()]
    demoted = sum((grid for grid in grids if grid not in complete), loose)
    trials = [(grids, loose), (complete, demoted), (complete, Grid())]
    best, fewest = [], np.inf
    for rules, _ in groupby(trials):  # which skips a trial that is like the one before
        parts = parts_of(items, *rules)
        faults = faults_in(parts) + TABLE_COST * sum(isinstance(part, Table) for part in parts)
        if faults < fewest:
            best, fewest = parts, faults
        if fewest <= TABLE_COST:
            break
    return in_reading_order(best)


def faults_in(parts: list[Table | Line]) -> float:
    """Numbers that are in no table, share a cell, or are crossed or cut in two by a column's edge."""
    faults = 0.0
    for part in parts:
        if not isinstance(part, Table):
            faults += sum(each.region.presence**2 * (1 - each.region.wordiness) ** 2 for each in part)
            continue
        for row in part.cells:
            cells, edges = [numbers_among(cell) for cell in row], pairwise(part.xs)
            for cell, following, (left, right) in zip(cells, [*cells[1:], []], edges, strict=True):
                crossed = any(each.left < left - OVERHANG or each.right > right + OVERHANG for each in cell)
                gap = following[0].left - cell[-1].right if cell and following else np.inf
                cut = gap < 2 * OVERHANG and not part.complete
                faults += is_shared(cell) + (crossed + cut) / 2
    return faults


def is_shared(cell: list[Item]) -> bool:
    """By two numbers, and not by the pieces of one."""
    return any(
        other.left - one.right > 1 or abs(one.y - other.y) > SAME_LINE for one, other in pairwise(cell)
    )


def parts_of(items: list[Item], grids: list[Grid], loose: Grid) -> list[Table | Line]:
    held = []
    for grid in grids:
        inside, items = parted(items, grid.extent)
        held.append(inside)
    parts: list[Table | Line] = []
    for grid, inside in zip(grids, held, strict=True):
        beyond, items = parted(items, reach_of(grid, inside, items))
        table = ruled_table(inside + beyond, grid) if inside else None
        if table and len(table.cells) * len(table.cells[0]) > 1:  # a frame around a number is no table
            parts.append(table)
        else:
            items += inside + beyond
    stops = sorted(top_of(table) for table in parts)
    lines = lines_of(items)
    for start, end in pairwise([-np.inf, *stops, np.inf]):
        parts += tables_among([line for line in lines if start <= mean_y(line) < end], loose)
    return parts


def is_lined_paper(grid: Grid, items: list[Item]) -> bool:
    """Lines and a margin: many level rules, no frame, and no upright rule that parts any numbers."""
    xs = [item.x for item in numbers_among(parted(items, grid.extent)[0])]
    parts_numbers = any(min(xs, default=0) < rule.place < max(xs, default=0) for rule in grid.upright)
    return len(grid.level) > 2 and not parts_numbers and not grid.is_complete()


def parted(items: list[Item], extent: Extent) -> tuple[list[Item], list[Item]]:
    """Those inside, and the rest."""
    left, top, right, bottom = extent
    sides: tuple[list[Item], list[Item]] = [], []
    for item in items:
        sides[not (left < item.x < right and top < item.y < bottom)].append(item)
    return sides


def reach_of(grid: Grid, inside: list[Item], outside: list[Item]) -> Extent:
    """Columns of numbers may go on beside a grid, and where no rule closes it, above and below."""
    left, top, right, bottom = grid.extent
    rows = np.array([mean_y(line) for line in lines_of(numbers_among(inside))])
    clear = [item for item in numbers_among(outside) if item.region.wordiness < 0.2]
    beside = [item.x for item in clear if top < item.y < bottom and (abs(rows - item.y) < SAME_LINE).any()]
    enough = max(3, FULL * len(rows))
    if sum(x < left for x in beside) >= enough:
        left = min(beside) - 0.5
    if sum(x > right for x in beside) >= enough:
        right = max(beside) + 0.5
    if min(rule.place for rule in grid.level) > top + TOUCHING:
        top -= 1
    if max(rule.place for rule in grid.level) < bottom - 2 * TOUCHING:
        for y in sorted(item.y for item in clear if left < item.x < right):
            bottom = max(bottom, y + 0.7) if y < bottom + 2.5 else bottom
    return left, top, right, bottom


def tables_among(lines: list[Line], loose: Grid) -> Iterator[Table | Line]:
    """Rows of several numbers are tried as one table, and failing that parted at their widest gap."""
    several = [index for index, line in enumerate(lines) if len(numbers_among(line)) > 1]
    if len(several) < 2:
        yield from lines
        return
    first, end = several[0], several[-1] + 1
    gaps = np.diff([mean_y(line) for line in lines])
    wide = PARAGRAPH * float(np.median(gaps[first : end - 1]))
    while first and gaps[first - 1] < wide and numbers_among(lines[first - 1]):
        first -= 1
    while end < len(lines) and gaps[end - 1] < wide and numbers_among(lines[end]):
        end += 1
    first -= first > 0 and len(lines[first - 1]) > 1  # its headings
    table = unruled_table([item for line in lines[first:end] for item in line], loose)
    widest = first + int(gaps[first : end - 1].argmax())
    if is_tidy(table):
        yield from lines[:first]
        yield table
        yield from lines[end:]
    elif gaps[widest] > wide:
        yield from tables_among(lines[: widest + 1], loose)
        yield from tables_among(lines[widest + 1 :], loose)
    else:
        yield from lines


def is_tidy(table: Table) -> bool:
    cells = [[numbers_among(cell) for cell in row] for row in table.cells]
    written = np.array([[bool(cell) for cell in row] for row in cells])
    rows = written[written.any(axis=1)]
    if rows[rows.sum(axis=1) > 1].sum() < FEWEST_NUMBERS:
        return False
    if len(rows) <= FEW_ROWS:  # a few lines of numbers easily line up by chance
        return bool(rows.mean() > SMALL_AND_FULL) and faults_in([table]) == 0
    shared = sum(is_shared(cell) for row in cells for cell in row)
    return bool(np.sort(rows.mean(axis=0))[-2] >= FULL and shared <= UNTIDY * rows.sum())


def top_of(part: Table | Line) -> float:
    return part.ys[0] if isinstance(part, Table) else mean_y(part)


def in_reading_order(parts: list[Table | Line]) -> list[Table | Line]:
    """From top to bottom, and from left to right where tables stand side by side."""
    ordered = sorted(parts, key=top_of)
    for index in range(1, len(ordered)):
        while (
            index
            and isinstance(one := ordered[index - 1], Table)
            and isinstance(other := ordered[index], Table)
        ):
            if other.xs[-1] > one.xs[0] + TOUCHING or other.ys[0] > (one.ys[0] + one.ys[-1]) / 2:
                break
            ordered[index - 1 : index + 1], index = [other, one], index - 1
    return ordered
