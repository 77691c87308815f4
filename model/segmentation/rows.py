"""Which items share a row: in free writing, and in a table whose columns drift apart."""

from bisect import bisect_left

import numpy as np

from inkdigit.segmentation.items import Item, from_the_left, mean_y, numbers_among

SAME_LINE = 0.6  # of their height: neighbours on one line differ by less in y
SLOPE = 0.06  # and by this much more for each digit's height between them
# What an alignment of a column with the rows costs. Offsets are in row pitches.
NEW_ROW, EMPTY_CELL, OFFSET, FURTHEST = 0.7, 0.2, 0.15, 1.4


def lines_of(items: list[Item]) -> list[list[Item]]:
    """From top to bottom. Going right, each item carries on the line that ends most nearly level with it."""
    lines: list[list[Item]] = []
    ends = np.empty((len(items), 3))  # right, y and height of each line's last item
    for item in from_the_left(items):
        rights, ys, heights = ends[: len(lines)].T
        allowed = SAME_LINE * np.maximum(heights, item.height) + SLOPE * (item.left - rights).clip(0, 8)
        misses = np.abs(ys - item.first_y) / allowed
        best = int(misses.argmin()) if lines and misses.min() < 1 else len(lines)
        if best == len(lines):
            lines.append([])
        if not lines[best] or item.region.presence > 0.5:
            ends[best] = item.right, item.last_y, item.height
        lines[best].append(item)
    return sorted(lines, key=mean_y)


def rows_of(columns: list[list[list[Item]]]) -> list[dict[int, list[Item]]]:
    """Each column has its cells from top to bottom, and each row gets its cells by column.

    Starting from the fullest column, each is aligned with the rows as they run in its neighbour.
    """
    ys = [[mean_y(cell) for cell in column] for column in columns]
    steps = np.concatenate([np.diff(each) for each in ys])
    pitch = max(float(np.quantile(steps, 0.4)), 1) if len(steps) else 1.5
    fullest = int(np.argmax([sum(bool(numbers_among(cell)) for cell in column) for column in columns]))
    rows: list[dict[int, list[Item]]] = []
    first_places: list[float] = []  # each row's y in the fullest column
    for side in (range(fullest, len(columns)), range(fullest - 1, -1, -1)):
        places = list(first_places)  # and in the column that was aligned last
        for index in side:
            matches = aligned(ys[index], places, pitch)
            shifts = [ys[index][cell] - places[row] for cell, row in matches.items()]
            drift = float(np.median(shifts)) if len(shifts) > 2 else 0
            places = [place + drift for place in places]
            for cell, row in matches.items():
                rows[row][index], places[row] = columns[index][cell], (places[row] + ys[index][cell]) / 2
            for cell in set(range(len(ys[index]))) - set(matches):
                row = bisect_left(places, ys[index][cell])
                rows.insert(row, {index: columns[index][cell]})
                places.insert(row, ys[index][cell])
                first_places.insert(row, ys[index][cell] - drift)
    return rows


def aligned(cells: list[float], rows: list[float], pitch: float) -> dict[int, int]:
    """For each cell its row, if it has one, by dynamic programming.

    A hand that starts a column too low stays too low, so an offset costs little, and a change of it much.
    """
    best: list[tuple[float, int, int, float, int]] = [(0, -1, -1, 0, -1)]  # gain, cell, row, offset, before
    leader = 0
    for cell, y in enumerate(cells):
        earlier = [leader, *range(max(0, len(best) - 9), len(best))]
        first, end = (bisect_left(rows, y + side * FURTHEST * pitch) for side in (-1, 1))
        for row in range(first, end):
            offset = (y - rows[row]) / pitch
            gain, before = max(
                (best[each][0] - abs(offset - best[each][3]), each)
                for each in [0, *earlier]
                if best[each][2] < row
            )
            best.append((gain + NEW_ROW + EMPTY_CELL - OFFSET * abs(offset), cell, row, offset, before))
        leader = max(
            [leader, *range(len(best) - max(0, end - first), len(best))], key=lambda each: best[each][0]
        )
    matches = {}
    while leader:
        _, cell, row, _, leader = best[leader]
        matches[cell] = row
    return matches
