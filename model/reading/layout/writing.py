"""From the marks on a page to its lines, cut out level."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.common.errors import require
from inkdigit.ink.ink import rotation
from inkdigit.ink.line import Line
from inkdigit.reading.layout.marks import HAIRLINE, Marks
from inkdigit.reading.layout.oversized import untangled
from inkdigit.reading.layout.parts import parts_of
from inkdigit.reading.layout.rows import FEW, SMALL, rows_of
from inkdigit.reading.layout.slope import line_slope, page_slope

MAX_CHARACTERS = 5000
MAX_MARKS = 2 * MAX_CHARACTERS  # a character may be in several pieces
TOO_MUCH = f"A page may have at most {MAX_CHARACTERS:,} characters."
STEEP = math.radians(4)  # beyond this it matters whether the digits lean with their line or stand upright
FULL_PAGE = 40  # marks: if so many slope alike, it is the page that is askew, and the digits lean with it
MOSTLY = 0.8  # of a part's marks, by their heights
LEAST_HEIGHT = 0.5  # character heights: a lower mark or two may be dirt
SLENDER = 1.15, 2.5  # heights to a width, of an upright digit
DASH = 0.35, 1.4  # character heights: the width of a dash, which is neither a speck nor a rule


@dataclass(frozen=True)
class Part:
    """A stretch of a row, which is read as one line."""

    origins: Integers  # of its points
    views: list[Floats]  # 2×2 matrices, each a way to level it: `points @ view`
    doubtful: bool


@dataclass(frozen=True)
class Cutting:
    lines: list[Line]  # the same writing, levelled in one or more ways
    doubtful: bool  # then it counts only if it reads well
    may_be_blank: bool = False  # or else it shows as "?" where nothing is read


class Writing(ABC):
    """What is written on a page, outside its tables."""

    def __init__(self) -> None:
        self.known_parts: dict[int, list[list[Part]]] = {}  # by the turn

    @cached_property
    def marks(self) -> Marks:
        return Marks.none()

    @abstractmethod
    def cut(self, parts: list[Part]) -> list[list[Line]]:
        """For each part, a line for each of its views."""

    def rows(self, turned: int = 0) -> list[list[Cutting]]:
        """From top to bottom, once the page is turned clockwise by so many degrees."""
        rows = self.parts(turned)
        lines = iter(self.cut([part for row in rows for part in row]))
        return [[Cutting(next(lines), part.doubtful) for part in row] for row in rows]

    def longest(self, turned: int, count: int) -> list[Line]:
        parts = [part for row in self.parts(turned) for part in row if not part.doubtful]
        chosen = np.argsort([-len(part.origins) for part in parts])[:count]
        return [lines[0] for lines in self.cut([parts[index] for index in chosen]) if lines]

    def only_line(self) -> Line | None:
        """The one row, uncut however far apart its parts are."""
        rows = self.parts(0)
        rows = [row for row in rows if not all(part.doubtful for part in row)] or rows
        if len(rows) != 1:
            return None
        origins = np.concatenate([part.origins for part in rows[0]])
        longest = max(rows[0], key=lambda part: len(part.origins))
        return next(iter(self.cut([Part(origins, longest.views, doubtful=False)])[0]), None)

    def forget_doubtful(self) -> None:
        """Points and dashes stay, since they are doubtful only for want of a shape."""
        self.marks = self.marks.only(~self.marks.doubtful | self.marks.dots | self.marks.flat)
        self.known_parts.clear()

    def may_lie_sideways(self) -> bool:
        """Not if most marks have the proportions of a digit that stands."""
        aspects = (self.marks.height / self.marks.width)[~self.marks.dots & ~self.marks.doubtful]
        return len(aspects) <= FEW or bool(np.mean((aspects > SLENDER[0]) & (aspects < SLENDER[1])) <= 0.5)

    def parts(self, turned: int) -> list[list[Part]]:
        if turned not in self.known_parts:
            self.known_parts[turned] = self.find_parts(turned)
        return self.known_parts[turned]

    def find_parts(self, turned: int) -> list[list[Part]]:
        if self.marks.dots.all():
            return []
        whole = ~self.marks.dots & (self.marks.size > LEAST_HEIGHT * self.marks.typical)
        require(len(self.marks) <= MAX_MARKS and whole.sum() <= MAX_CHARACTERS, TOO_MUCH, "too_many_marks")
        turn = -math.radians(turned)
        upright = self.marks.levelled(turn)
        slope = page_slope(upright)
        marks = untangled(upright.levelled(slope))
        rows = (parts_of(members, marks) for members in rows_of(marks))
        wanted = ([members for members in row if not is_hopeless(marks, members)] for row in rows)
        return [[part_of(marks, members, turn, slope) for members in row] for row in wanted if row]


class NoWriting(Writing):
    def cut(self, parts: list[Part]) -> list[list[Line]]:
        return []


def part_of(marks: Marks, members: Integers, turn: float, page: float) -> Part:
    spans = [marks.span(member) for member in members]
    points = np.concatenate([marks.points[span] for span in spans])
    slope = line_slope(points @ rotation(-page), page) if len(members) > 1 else page
    views = [rotation(turn + slope)]
    if abs(slope - (page if len(marks) > FULL_PAGE else 0)) > STEEP:
        views.append(rotation(turn) @ [[1, -math.tan(slope)], [0, 1]])
    return Part(np.concatenate([marks.origins[span] for span in spans]), views, is_doubtful(marks, members))


def is_hopeless(marks: Marks, members: Integers) -> bool:
    """Whether it is doubtful, and has nothing that reading could prove to be a digit."""
    heights = marks.height[members] * ~(marks.dots | marks.flat)[members]
    speck = marks.size[members].sum() < SMALL * marks.typical
    return bool(speck or heights.max() <= HAIRLINE) and is_doubtful(marks, members)


def is_doubtful(marks: Marks, members: Integers) -> bool:
    """Whether it is mostly doubtful marks, or else has neither characters nor dashes."""
    if np.average(marks.doubtful[members], weights=marks.height[members]) > MOSTLY:
        return True
    flat = marks.flat[members]
    heights = marks.height[members][~flat & ~marks.dots[members]] / marks.typical
    characters = len(heights) > FEW or (heights >= LEAST_HEIGHT).any()
    widths = marks.width[members][flat] / marks.typical
    dashes = len(widths) and (len(marks) <= FEW or DASH[0] < np.median(widths) < DASH[1])
    return not (characters or dashes)


def homography(view: Floats, corner: Floats | None = None) -> Floats:
    """From a levelled line back to its page, if the line's origin is at `corner` of the levelled page."""
    back = np.eye(3)
    back[:2, :2] = np.linalg.inv(view).T
    if corner is not None:
        back[:2, 2] = back[:2, :2] @ corner
    return back
