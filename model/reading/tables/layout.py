"""A table's rows and columns as its writing bears them out."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Integers, Mask, Raster
from inkdigit.reading.tables.erasing import without_rules
from inkdigit.reading.tables.grid import Grid, darkness_of, usual
from inkdigit.reading.tables.gutters import lost_rules, tilt_of_rows, unruled_columns, unruled_rows
from inkdigit.reading.tables.hidden import with_hidden_rules
from inkdigit.reading.tables.marks import SPACE, Marks, find_marks, owners, spans
from inkdigit.reading.tables.straightening import Straight, straightened

SLIVER = 0.45  # of a usual cell's shorter side: an empty row this thin is the inside of a double rule
PAPER = 0.45  # of the darkness of the rules
WHOLE = 0.8  # of a usual row: an empty open row that is thinner is only the rules' overshoot


@dataclass(frozen=True)
class Layout:
    straight: Straight
    writing: Raster  # the straight picture without its rules
    ruled: Mask  # where they were
    rows: Integers  # (rows, 2): the top and bottom of each
    columns: Integers
    marks: Marks  # those inside the table
    cell: Integers  # of each of their pixels, counted in reading order
    strays: Marks  # specks, and what lies outside
    struck: Integers  # the y of each line that strikes out a row

    @property
    def count(self) -> int:
        return len(self.rows) * len(self.columns)

    def filled(self) -> Mask:
        """(rows, columns)"""
        return np.bincount(self.cell, minlength=self.count).reshape(len(self.rows), len(self.columns)) > 0


def lay_out(darkness: Raster, grid: Grid, may_tilt: bool = True) -> Layout:
    straight = with_hidden_rules(straightened(darkness, grid))
    rows, columns = straight.rows.places, straight.columns.places
    side = min(usual(np.diff(rows)), usual(np.diff(columns)))
    writing, ruled = without_rules(straight, side)
    strength = darkness_of(grid.rules)
    found = find_marks(writing, ruled, side, usual(np.diff(rows)), strength)
    if may_tilt and not grid.horizontal[-1].strength and (tilt := tilt_of_rows(found, *rows[-2:])):
        return lay_out(darkness, grid.with_foot_tilted(tilt), may_tilt=False)
    rows, columns = (single(places, min(SLIVER * side, found.height / 2)) for places in (rows, columns))
    struck = strike_throughs(found, rows)
    rows = np.setdiff1d(rows, struck)
    marks, row, column, strays = placed(found, rows, columns)
    # The rows that one round finds may show what the usual height is.
    for _ in range(3):
        more = len(row) and (unruled_rows(marks, row, column, np.diff(rows)) or lost_rules(marks, rows))
        if not more:
            break
        rows = np.union1d(rows, more)
        marks, row, column, strays = placed(found, rows, columns)
    if len(row) and (more := unruled_columns(marks, row, column)):
        columns = np.union1d(columns, more)
        marks, row, column, strays = placed(found, rows, columns)
    beside, above = drawn_edges(ruled, rows, columns), drawn_edges(ruled.T, columns, rows)
    if len(rows) > 2:
        column = merged(marks, row, column, beside, columns)
    kept_rows = kept(rows, row, grid, side, beside)
    kept_columns = kept(columns, column, grid.transposed, side, above)
    cell = (np.cumsum(kept_rows) - 1)[row] * kept_columns.sum() + (np.cumsum(kept_columns) - 1)[column]
    return Layout(
        straight,
        writing,
        ruled,
        between(rows)[kept_rows],
        between(columns)[kept_columns],
        marks,
        cell,
        strays,
        struck,
    )


def single(places: Integers, least: float) -> Integers:
    """Rules that are too close to hold writing are one. Of a double frame, the inner one counts."""
    groups = np.split(places, np.flatnonzero(np.diff(places) >= least) + 1)
    return np.array([groups[0][-1], *(int(group.mean()) for group in groups[1:-1]), groups[-1][0]])


def strike_throughs(marks: Marks, rows: Integers) -> Integers:
    """The rules that run through the middle of a row's writing, and leave too little room on both sides."""
    heights = np.diff(rows)
    low = heights < min(1.2 * marks.height, 0.75 * usual(heights))
    places = rows[1:-1][low[:-1] & low[1:]]
    ink = np.bincount(marks.y, minlength=rows[-1] + round(marks.height))
    near, far = round(0.25 * marks.height), round(0.6 * marks.height)
    through = [2 * min(ink[y - near], ink[y + near]) > ink[max(0, y - far) : y + far].max() for y in places]
    return np.compress(through, places)


def placed(marks: Marks, rows: Integers, columns: Integers) -> tuple[Marks, Integers, Integers, Marks]:
    """The marks inside the table, their rows and their columns; and the other marks."""
    row, column = owners(marks, rows, columns)
    inside = (row > 0) & (row < len(rows)) & (column > 0) & (column < len(columns))
    return marks.where(inside), row[inside] - 1, column[inside] - 1, marks.where(~inside)


def drawn_edges(ruled: Mask, rows: Integers, columns: Integers) -> Mask:
    """(rows, columns + 1): whether a rule is drawn to the left of each cell."""
    drawn: Mask = np.add.reduceat(ruled[:, columns], rows, dtype=int)[:-1] > 0.6 * np.diff(rows)[:, None]
    return drawn


def merged(marks: Marks, row: Integers, column: Integers, drawn: Mask, columns: Integers) -> Integers:
    """Each pixel's column, where writing that runs on across an undrawn edge is all in its first cell."""
    if drawn[:, 1:-1].all():
        return column
    count = len(columns) - 1
    left, right = (
        each.reshape(-1, count) for each in spans(marks.x, row * count + column, len(drawn) * count)
    )
    written = right > left
    runs_on = written[:, :-1] & written[:, 1:] & (left[:, 1:] - right[:, :-1] < SPACE * marks.height)
    starts = np.pad(drawn[:, 1:-1] | ~runs_on, [(0, 0), (1, 0)], constant_values=True)
    first: Integers = np.maximum.accumulate(starts * np.arange(count), axis=1)
    return first[row, column]


def kept(places: Integers, written: Integers, grid: Grid, side: float, drawn: Mask) -> Mask:
    """Which of the bands between the places are rows. One that holds writing always is."""
    sizes = np.diff(places)
    least = np.full(len(sizes), SLIVER * side)
    for end in 0, -1:
        if not grid.horizontal[end].strength:
            # Lines that are much paler than the rules across them are the paper's, which run on anyway.
            paper = darkness_of(grid.vertical) < PAPER * darkness_of(grid.horizontal)
            least[end] = np.inf if paper else WHOLE * usual(sizes)
        if drawn[end].mean() < drawn.mean() / 2:  # between the table and some line beside it
            least[end] = np.inf
    rows: Mask = (sizes >= least) | (np.bincount(written, minlength=len(sizes)) > 0)
    return rows


def between(places: Integers) -> Integers:
    return np.column_stack([places[:-1], places[1:]])
