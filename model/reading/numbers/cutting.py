"""Cuts digits that touch."""

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.data.samples import SEVERAL
from inkdigit.reading.numbers.grouping import Group, Judge, best_groups, total_cost
from inkdigit.reading.numbers.pieces import SLANTS, WIDE, Piece, sliced

SURE = 0.02  # a group that is less likely than this to be several digits is left whole


def with_touching_digits_cut(groups: list[Group], place: Floats, judge: Judge) -> list[Group]:
    return [part for stretch in doubtful_stretches(groups) for part in cut_if_better(stretch, place, judge)]


def extent(pieces: list[Piece]) -> Floats:
    size: Floats = np.ptp([corner for each in pieces for corner in (each.low, each.high)], axis=0)
    return size


def least_digits(group: Group) -> float:
    return 1.0 if group.outputs is None else max(1.0, float(extent(group.pieces)[0]) / 1.5)


def doubtful_stretches(found: list[Group]) -> list[list[Group]]:
    """Each group alone, but a fragment goes with its neighbours, which may hold the rest of it."""
    stretches: list[list[Group]] = []
    for group in found:
        if stretches and (group.outputs is None or stretches[-1][-1].outputs is None):
            stretches[-1].append(group)
        else:
            stretches.append([group])
    return stretches


def unexplained(outputs: Floats) -> float:
    return float(outputs[SEVERAL] if len(outputs) > SEVERAL else 1 - outputs[:10].max())


def cut_if_better(stretch: list[Group], place: Floats, judge: Judge) -> list[Group]:
    """Cutting is slow, so it is tried only where the network sees more than one digit, or a fragment."""
    if all(group.outputs is not None and unexplained(group.outputs) < SURE for group in stretch):
        return stretch
    pieces = [each for group in stretch for each in group.pieces]
    width, height = extent(pieces)
    if width < WIDE or height < 0.5 or width > 12 * height:
        return stretch
    for slant in SLANTS:
        cut = best_groups(sliced(pieces, place, slant), judge, to_beat=total_cost(stretch))
        stretch = min(stretch, cut, key=total_cost)
    return stretch
