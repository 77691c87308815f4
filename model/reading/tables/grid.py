"""A table's rules in order, each carried across the whole table."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from inkdigit.common.arrays import Floats, Mask
from inkdigit.reading.tables.ridges import STRIP, Ridge

SAME_RULE = 5  # pixels between two ridges that are pieces of one rule
STEADY = 9  # crests, over which a course is smoothed
OVERSHOOT = 12  # pixels by which rules may seem to pass their frame


@dataclass(frozen=True)
class Rule:
    course: Floats  # for a horizontal rule, its y at each x of the page
    drawn: Mask  # at each x
    strength: float = 0  # grey levels; 0 for the undrawn side of a table without a frame

    def shifted(self, by: float | Floats) -> Rule:
        return Rule(self.course + by, np.zeros_like(self.drawn))

    def between(self, start: float, end: float) -> Rule:
        along = np.arange(len(self.drawn))
        return replace(self, drawn=self.drawn & (along > start - STRIP) & (along < end + STRIP))


def rules_from(ridges: list[Ridge], size: int) -> list[Rule]:
    """Top to bottom. Where a rule is not drawn, it keeps its place between its neighbours."""
    rules: list[Rule] = []
    everywhere = np.arange(size)
    for ridge in sorted(ridges, key=lambda ridge: -ridge.length):
        x, y = min(int(ridge.middle[0]), size - 1), ridge.middle[1]
        place = sum(rule.course[x] < y for rule in rules)
        neighbours = rules[max(0, place - 1) : place + 1]
        if neighbours:
            first, last = neighbours[0].course, neighbours[-1].course
            guide = first + (last - first) * (y - first[x]) / max(last[x] - first[x], 1)
        else:
            guide = np.polyval(np.polyfit(ridge.along, ridge.across, 1), everywhere)
        offsets = steadied(ridge.across - np.interp(ridge.along, everywhere, guide))
        course = guide + np.interp(everywhere, ridge.along, offsets)
        drawn = (everywhere >= ridge.along[0]) & (everywhere <= ridge.along[-1])
        for rule in neighbours:
            if (
                np.abs(rule.course - course)[drawn].mean()
                < SAME_RULE + SAME_RULE * (~rule.drawn[drawn]).mean()
            ):
                rule.course[drawn & ~rule.drawn] = course[drawn & ~rule.drawn]
                rule.drawn[drawn] = True
                break
        else:
            rules.insert(place, Rule(course, drawn, ridge.strength))
    return rules


def steadied(offsets: Floats) -> Floats:
    """Without the bumps that writing on a rule gives its crests."""
    inner = offsets[1:-1] if len(offsets) > 2 else offsets
    padded = inner[np.arange(-1 - STEADY // 2, len(offsets) - 1 + STEADY // 2).clip(0, len(inner) - 1)]
    medians = np.sort(sliding_window_view(padded, STEADY))[:, STEADY // 2]
    return cv2.blur(medians[None], (5, 1), borderType=cv2.BORDER_REPLICATE).ravel()


@dataclass(frozen=True)
class Grid:
    horizontal: list[Rule]
    vertical: list[Rule]

    @cached_property
    def transposed(self) -> Grid:
        return Grid(self.vertical, self.horizontal)

    @property
    def rules(self) -> list[Rule]:
        return self.horizontal + self.vertical

    @property
    def cells(self) -> int:
        return (len(self.horizontal) - 1) * (len(self.vertical) - 1)

    @property
    def open_sides(self) -> int:
        return sum(not rules[end].strength for rules in (self.horizontal, self.vertical) for end in (0, -1))

    @cached_property
    def junctions(self) -> tuple[Floats, Floats]:
        """x and y, each with a row for each horizontal rule and a column for each vertical one."""
        across, down = (np.array([rule.course for rule in each]) for each in (self.horizontal, self.vertical))
        y = across[:, across.shape[1] // 2, None].repeat(len(down), axis=1)
        for _ in range(3):
            x = followed(down, y.T).T
            y = followed(across, x)
        return x, y

    @property
    def corners(self) -> Floats:
        """Clockwise from the top left."""
        return np.stack(self.junctions, axis=-1)[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)

    @cached_property
    def heights(self) -> Floats:
        heights: Floats = np.hypot(*np.diff(self.junctions, axis=1)).mean(axis=1)
        return heights

    @cached_property
    def widths(self) -> Floats:
        widths: Floats = np.hypot(*np.diff(self.junctions, axis=2)).mean(axis=0)
        return widths

    def is_framed(self) -> bool:
        """Whether the rules end at a frame. A paper's rulings run on to its edge, or the picture's."""
        ways = self, self.transposed
        whole = sum(way.edges[:, end].mean() > 0.8 for way in ways for end in (0, -1))
        ending = sum(
            overhang < max(OVERSHOOT, usual(way.heights) / 4) for way in ways for overhang in way.overhangs()
        )
        return bool(whole >= 3 and ending >= 3 and self.open_sides <= 1)

    def overhangs(self) -> tuple[float, float]:
        """How far most of the vertical rules go on above the first horizontal one, and below the last."""
        _, y = self.junctions
        drawn = np.array([rule.drawn for rule in self.vertical])
        above, below = y[0] - drawn.argmax(axis=1), drawn.shape[1] - 1 - drawn[:, ::-1].argmax(axis=1) - y[-1]
        real = drawn.any(axis=1)
        if not real.any():
            return 0, 0
        above, below = np.sort([above[real], below[real]])[:, (real.sum() - 1) // 2]
        return above, below

    @cached_property
    def edges(self) -> Mask:
        """(rows, vertical rules): whether the rule is drawn beside that row."""
        _, y = self.junctions
        so_far = np.cumsum([rule.drawn for rule in self.vertical], axis=1).T
        ends = y.astype(int).clip(0, len(so_far) - 1)
        drawn: Mask = np.diff(np.take_along_axis(so_far, ends, 0), axis=0) >= 0.7 * np.diff(ends, axis=0)
        return drawn

    def with_foot_tilted(self, tilt: float) -> Grid:
        *rules, foot = self.horizontal
        run = np.arange(len(foot.course)) - self.junctions[0][-1].mean()
        return Grid([*rules, foot.shifted(tilt * run)], self.vertical)


def usual(sizes: Floats) -> float:
    """A median that the slivers between double rules do not pull down."""
    if not len(sizes):
        return 0
    ordered = np.sort(sizes)
    return float(np.median(ordered[ordered >= 0.3 * ordered[len(ordered) * 2 // 3]]))


def darkness_of(rules: list[Rule], share: float = 0.5) -> float:
    """The strength that this share of the drawn rules do not exceed."""
    strengths = sorted(rule.strength for rule in rules if rule.strength)
    return strengths[round(share * (len(strengths) - 1))] if strengths else 0


def followed(courses: Floats, along: Floats) -> Floats:
    """Each row of `courses` at the places in its row of `along`."""
    across: Floats = courses[
        np.arange(len(courses))[:, None], along.astype(int).clip(0, courses.shape[1] - 1)
    ]
    return across
