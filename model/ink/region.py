"""A region: where a number, a word or a line stands on its page. Points are complex numbers, x + iy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inkdigit.common.arrays import Floats

ROOM, CLEARANCE = 0.5, 0.35  # digit heights that a region is lengthened by, and that it keeps from an edge


@dataclass(frozen=True, eq=False)
class Region:
    path: Floats  # points along the middle of the writing, from where it starts to where it ends
    height: float  # of its digits
    heading: complex = 1  # the direction, of length 1, in which its digits stand side by side
    presence: float = 1  # the chance that anything is written here
    wordiness: float = 0  # the chance that it is no number

    @cached_property
    def centre(self) -> complex:
        return complex(self.path[0] + self.path[-1]) / 2

    @cached_property
    def length(self) -> float:
        return float(abs(self.path[-1] - self.path[0]))

    @property
    def is_word(self) -> bool:
        return self.wordiness > 0.5

    def lengthened(self, room_before: float, room_after: float) -> Region:
        """A thin 1 or a bracket at an end is easily missed, so a region takes some of the room beside it."""
        before, after = (
            min(max(room - CLEARANCE * self.height, 0), ROOM * self.height)
            for room in (room_before, room_after)
        )
        ends = self.path[0] - before * self.heading, self.path[-1] + after * self.heading
        return replace(self, path=np.array([ends[0], *self.path, ends[1]]))

    def corners(self) -> Floats:
        """Around all of it."""
        up = 0.5j * self.height * self.heading
        return np.concatenate([self.path - up, self.path + up])


def joined(regions: Sequence[Region]) -> Region:
    """One region through several that follow each other."""
    if len(regions) == 1:
        return regions[0]
    path, heading = np.concatenate([each.path for each in regions]), regions[0].heading
    numbers = [each for each in regions if not each.is_word] or regions
    height = np.average([each.height for each in numbers], weights=[each.length + 1e-9 for each in numbers])
    presence, wordiness = max(each.presence for each in regions), min(each.wordiness for each in regions)
    return Region(path[np.argsort((path / heading).real)], float(height), heading, presence, wordiness)


def box_around(points: Floats) -> list[float]:
    """x, y, width and height."""
    xs, ys = points.real, points.imag
    left, top = float(xs.min()), float(ys.min())
    return [left, top, float(xs.max()) - left, float(ys.max()) - top]
