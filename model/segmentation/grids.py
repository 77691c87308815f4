"""Rules that meet make a grid. Everything here is on the dewarped page, in digit heights."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Mask
from inkdigit.segmentation.items import Item, numbers_among

TOUCHING = 0.7  # rules this near each other are one
SPANNING = 0.4  # of a table's side: a rule that is shorter parts no rows or columns
CROSSED = 0.15  # of the numbers: rules that run through more are only the squares of the paper
WHOLE, COMPLETE = 0.6, 0.93
REACH = 0.1  # beyond a rule's ends
ONE_BOX = 3  # a level rule that is shorter reaches on to the next box of its row
MANY = 8
FINE = 8  # pixels to a digit's height, where rules are drawn to see which meet

type Extent = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Rule(NamedTuple):
    place: float  # y of a level rule, and x of an upright one
    start: float
    end: float


@dataclass
class Grid:
    level: list[Rule] = field(default_factory=list)
    upright: list[Rule] = field(default_factory=list)

    @cached_property
    def extent(self) -> Extent:
        (left, right), (top, bottom) = span_of(self.level, self.upright), span_of(self.upright, self.level)
        return left, top, right, bottom

    def __add__(self, other: Grid) -> Grid:
        return Grid(self.level + other.level, self.upright + other.upright)

    def wholeness(self) -> float:
        """The share of the way across it that its rules run. Scraps of squared paper stop short."""
        left, top, right, bottom = self.extent
        level, upright = dividers(self.level, left, right), dividers(self.upright, top, bottom)
        drawn = sum(rule.end - rule.start for rule in self.level + self.upright)
        return (
            drawn / (len(level) * (right - left) + len(upright) * (bottom - top)) if level and upright else 0
        )

    def is_complete(self) -> bool:
        """With many rules both ways, or with one on every side and hardly a gap in any."""
        left, top, right, bottom = self.extent
        level, upright = dividers(self.level, left, right), dividers(self.upright, top, bottom)
        sides = [*upright[:1], *level[:1], *upright[-1:], *level[-1:]]
        if min(len(level), len(upright)) >= MANY and self.wholeness() > WHOLE + 0.1:
            return True
        return self.wholeness() > COMPLETE and np.allclose(sides, self.extent, rtol=0, atol=2 * TOUCHING)


def span_of(along: list[Rule], across: list[Rule]) -> tuple[float, float]:
    """One rule of several that runs on alone, as a page's border does, is not counted."""
    spared, places = int(len(along) > 2), [rule.place for rule in across]
    start, end = sorted(rule.start for rule in along)[spared], sorted(rule.end for rule in along)[-1 - spared]
    return min(start, *places), max(end, *places)


def crossings(rules: list[Rule], numbers: list[Item]) -> Mask:
    """(upright rules, numbers): which runs through the middle of which."""
    places, starts, ends = np.array(rules).reshape(-1, 3).T[..., None]
    xs, ys, reaches = (
        np.array([(each.x, each.y, (each.right - each.left) / 2 - 0.3) for each in numbers]).reshape(-1, 3).T
    )
    crossed: Mask = (np.abs(places - xs) < reaches) & (starts < ys) & (ys < ends)
    return crossed


def grids_of(
    level_paths: list[Floats], upright_paths: list[Floats], items: list[Item]
) -> tuple[list[Grid], Grid]:
    """The grids, from the smallest to the largest, and the loose rules that make none."""
    level = [Rule(float(path.imag.mean()), path[0].real, path[-1].real) for path in level_paths]
    upright = [Rule(float(path.real.mean()), path[0].imag, path[-1].imag) for path in upright_paths]
    numbers = numbers_among(items)
    if np.count_nonzero(crossings(upright, numbers).any(axis=0)) > max(CROSSED * len(numbers), 2):
        return [], Grid()
    if not (rules := level + upright):
        return [], Grid()
    ends = np.array([[(start, place), (end, place)] for place, start, end in rules])
    reaches = [TOUCHING if rule.end - rule.start < ONE_BOX else REACH for rule in level]
    ends[..., 0] += np.outer(reaches + [REACH] * len(upright), [-1, 1])
    ends[len(level) :] = ends[len(level) :, :, ::-1]
    pixels = ((ends - ends.min(axis=(0, 1))) * FINE).astype(np.int32)
    canvas = np.zeros(pixels.max(axis=(0, 1))[::-1] + 1, np.uint8)
    labels = cv2.connectedComponents(cv2.polylines(canvas, list(pixels), False, 1))[1]
    found: dict[int, Grid] = {}
    for index, (rule, (x, y)) in enumerate(zip(rules, pixels[:, 0], strict=True)):
        grid = found.setdefault(labels[y, x], Grid())
        (grid.level if index < len(level) else grid.upright).append(rule)
    loose, grids = Grid(), []
    for grid in found.values():
        if grid.level and grid.upright and grid.wholeness() > WHOLE:
            grids.append(grid)
        else:
            loose += grid
    return sorted(grids, key=lambda grid: len(grid.level) + len(grid.upright)), loose


def dividers(rules: list[Rule], start: float, end: float) -> list[float]:
    """Where rules run along much of the way from `start` to `end`. The pieces of a broken one add up."""
    if not rules:
        return []
    places, starts, ends = np.array(sorted(rules)).T
    lengths = (np.minimum(ends, end) - np.maximum(starts, start)).clip(1e-9)
    firsts = np.flatnonzero(np.diff(places, prepend=-np.inf) > TOUCHING)
    totals = np.add.reduceat(lengths, firsts)
    middles = np.add.reduceat(lengths * places, firsts) / totals
    return [float(each) for each in middles[totals > SPANNING * (end - start)]]
