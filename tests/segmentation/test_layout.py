"""From regions and rules to rows and columns, on plain data. No network is asked."""

import numpy as np
import pytest

from inkdigit.common.errors import InputError
from inkdigit.ink.region import Region
from inkdigit.segmentation.rows import aligned
from inkdigit.segmentation.segmentation import segmentation_of


def flat(points):
    return points


def in_perspective(points):
    return points * np.exp(0.12j) / (1 + 0.012 * points.real + 0.008 * points.imag)


def number(x, y, length=2, view=flat, **more):
    return Region(view(np.array([x - length / 2, x + length / 2]) + 1j * y), 1, **more)


def numbers(pattern, view=flat, across=4, down=2):
    """An x is a number, a w a word, and a dot nothing."""
    return [
        number(across * (column + 0.5), down * (row + 0.5), view=view, wordiness=mark == "w")
        for row, marks in enumerate(pattern)
        for column, mark in enumerate(marks)
        if mark != "."
    ]


def rules(ys, xs, width, height, view=flat, top=0):
    level = [view(np.linspace(0, width, 4 * width) + 1j * y) for y in ys]
    return level, [view(x + 1j * np.linspace(top, top + height, 4 * height)) for x in xs]


def areas(regions, level=(), upright=()):
    return segmentation_of(regions, list(level), list(upright), 1).areas


def pattern_of(area):
    mark = lambda place: "." if not place.regions else "w" if place.regions[0].is_word else "x"  # noqa: E731
    return ["".join(map(mark, row)) for row in area.rows]


SPARSE = ["ww.w", "x..x", "....", "xx..", ".x.x"]
FULL = ["www", "xxx", "x.x", "xxx", ".xx", "xxx", "xxx"]


@pytest.mark.parametrize("view", [flat, in_perspective])
@pytest.mark.parametrize("frame", [slice(None), slice(1, -1)], ids=["framed", "frameless"])
def test_rules_keep_empty_rows_and_columns_in_place(view, frame):
    (table,) = areas(
        numbers(SPARSE, view), *rules(range(0, 11, 2)[frame], range(0, 17, 4)[frame], 16, 10, view)
    )
    assert (table.kind, pattern_of(table)) == ("table", SPARSE)


@pytest.mark.parametrize("view", [flat, in_perspective])
@pytest.mark.parametrize("ys, xs", [((), ()), ((), (4, 8)), ((2,), (4,)), (range(0, 15, 2), ())])
def test_columns_of_numbers_are_a_table_with_any_rules_or_none(view, ys, xs):
    (table,) = areas(numbers(FULL, view), *rules(ys, xs, 12, 14, view))
    assert (table.kind, pattern_of(table)) == ("table", FULL)


def test_a_low_row_of_headings_does_not_halve_the_row_below():
    headings = [number(x, 0.65) for x in (2, 6)]
    body = [number(x, 2.6 + 2.6 * row) for row in range(6) for x in (2, 6)]
    (table,) = areas(headings + body, *rules([0, *(1.3 + 2.6 * np.arange(7))], [0, 4, 8], 8, 17))
    assert pattern_of(table) == ["xx"] * 7


def test_a_row_that_was_skipped_stays_without_rules():
    pattern = ["xx", "xx", "xx", "..", "xx", "xx"]
    assert pattern_of(areas(numbers(pattern))[0]) == pattern


def test_a_title_and_a_note_stay_outside_a_table_without_rules():
    outside = [number(6, -3, 9, wordiness=1), number(3, 19, 5, wordiness=1)]
    assert [area.kind for area in areas(numbers(FULL) + outside)] == ["lines", "table", "lines"]


def test_lined_paper_with_a_margin_is_no_table():
    lines = [number(x, y) for x, y in [(6, 3), (11, 3), (8, 5), (7, 7), (14, 7)]]
    found = areas(lines, *rules(range(0, 14, 2), [3], 20, 12))
    assert [area.kind for area in found] == ["lines"] * 3


def test_ragged_lines_are_no_table():
    ragged = [number(2, 1, 4), number(6, 1), number(1.5, 3, 3), number(1, 5), number(3.5, 5, 1), number(6, 5)]
    assert [area.kind for area in areas(ragged)] == ["lines"] * 3


def test_squares_that_run_through_the_numbers_are_no_rules():
    (table,) = areas(numbers(FULL), *rules(np.arange(0, 14, 1.3), np.arange(0, 12, 1.3), 12, 14))
    assert pattern_of(table) == FULL


def test_a_frame_around_one_number_is_no_table():
    assert [area.kind for area in areas(numbers(["x"]), *rules((0, 2), (0, 4), 4, 2))] == ["lines"]


def test_numbers_that_share_a_core_are_parted_at_their_columns():
    regions = [*numbers(["xx", "xx", "..", "xx", "xx"], across=2.6), number(2.6, 5, 4.6)]
    assert pattern_of(areas(regions)[0]) == ["xx"] * 5


def test_two_lines_in_one_cell_leave_it_unsettled():
    regions = [number(2, 1.5), number(6, 0.8), number(6, 2.2), number(2, 4.5), number(6, 4.5)]
    (table,) = areas(regions, *rules((0, 3, 6), (0, 4, 8), 8, 6))
    assert [[place.settled for place in row] for row in table.rows] == [[True, False], [True, True]]


@pytest.mark.parametrize(
    "cells, matches",
    [
        ([0.5, 1.5, 2.5, 3.5], {0: 0, 1: 1, 2: 2, 3: 3}),  # started too low
        ([0, 1.25, 2.5, 3.75], {0: 0, 1: 1, 2: 2, 3: 3}),  # spreads
        ([0.1, 2.1, 3.1], {0: 0, 1: 2, 2: 3}),
        ([0, 1, 1.5, 2, 3], {0: 0, 1: 1, 3: 2, 4: 3}),
    ],
)
def test_a_column_that_drifts_keeps_its_rows(cells, matches):
    assert aligned(cells, [0, 1, 2, 3], pitch=1) == matches


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_found_gets_a_place_in_whole_rows(seed):
    rng = np.random.default_rng(seed)
    regions = [
        number(
            *rng.uniform(0, 30, 2),
            rng.uniform(0.2, 5),
            presence=rng.uniform(0.2, 1),
            wordiness=rng.random() ** 3,
        )
        for _ in range(rng.integers(1, 60))
    ]
    found = areas(regions, *rules(*(rng.uniform(0, 30, rng.integers(6)) for _ in "yx"), 30, 30))
    assert all(len({len(row) for row in area.rows}) == 1 for area in found)
    points = [each.path for area in found for row in area.rows for place in row for each in place.regions]
    assert all(
        np.isclose(region.path[0], np.concatenate(points)).any()
        for region in regions
        if region.presence > 0.5
    )


def test_too_many_cells_are_refused():
    with pytest.raises(InputError, match="20,000 cells") as refusal:
        areas([number(1, 1, 1)], *rules(range(0, 301, 2), range(0, 301, 2), 300, 300))
    assert refusal.value.code == "too_many_cells"
