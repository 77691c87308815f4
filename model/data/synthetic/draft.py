"""A page before it is inked: its strokes, print and rules, and where everything is.

Points are complex numbers, and the usual digit is 1 high.
"""

import math
import random
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.data.synthetic.typesetting import Writing


class Mark(NamedTuple):
    """Lines of one width and darkness, or polygons that are filled."""

    paths: list[Floats]
    width: float
    darkness: float  # 1 is that of the page's pen
    kind: Literal["pen", "print", "rule", "filled"] = "print"


class Core(NamedTuple):
    """A number or a word."""

    path: Floats  # along its middle
    height: float
    is_word: bool


class Line(NamedTuple):
    text: str  # with a space after every number, and a ? for every letter
    centres: Floats  # of each character of the text
    path: Floats
    height: float
    room: tuple[float, float] = (0.8, 0.8)  # digit heights before and after it, up to a rule or a gutter


class RuleStyle(NamedTuple):
    width: float
    darkness: float
    unsteadiness: float = 0
    dash: float = 0  # the length of a dash with its gap; 0 for a solid rule


@dataclass
class Draft:
    width: float
    height: float
    rng: random.Random
    pen: float  # the width of its line
    marks: list[Mark] = field(default_factory=list)
    cores: list[Core] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    rules: list[Floats] = field(default_factory=list)  # those of tables, and not the paper's own
    tints: list[tuple[Floats, float]] = field(default_factory=list)  # polygons, with their darkness
    row_pitch: float = 0  # of its largest table
    first_baseline: float = 0

    def write(
        self, writing: Writing, start: complex, size: float = 1, slant: float = 0, slope: float = 0
    ) -> None:
        """`start` is where its middle begins. A hand's line sways, and grows or shrinks as it goes."""
        rng, by_hand = self.rng, bool(writing.strokes) and not writing.outlines
        sway, phase, pace = (
            rng.choice([0, rng.uniform(0, 0.14)]) * by_hand,
            rng.uniform(0, 6),
            rng.uniform(0.4, 1.2),
        )
        growth = rng.gauss(0, 0.16) / max(writing.end, 3) * by_hand
        slope += rng.gauss(0, 0.035) * by_hand

        def placed(paths: list[Floats]) -> list[Floats]:
            points = np.concatenate(paths)
            along = points.real - writing.end / 2
            down = (points.imag - 0.5) * (1 + growth * along)
            middle = slope * along + sway * np.sin(along * pace + phase)
            moved = start + size * (points.real - slant * down + 1j * (down + middle))
            ends = np.cumsum([len(path) for path in paths]).tolist()
            return [moved[end - len(path) : end] for path, end in zip(paths, ends, strict=True)]

        stretches = [(span.start, span.end) for span in writing.spans] + [(0, writing.end)]
        middles = [
            np.linspace(first, last, 2 + int((last - first) / 1.5)) + 0.5j for first, last in stretches
        ]
        for middle, span in zip(middles, writing.spans, strict=False):
            middle += 0.5j * (1 - span.size)
        strokes, outlines = len(writing.strokes), len(writing.outlines)
        *paths, path, centres = placed(
            [*writing.strokes, *writing.outlines, *middles, np.add(writing.centres, 0.5j)]
        )
        self.marks.append(Mark(paths[:strokes], size * writing.pen, rng.uniform(0.8, 1), "pen"))
        self.marks.append(
            Mark(paths[strokes : strokes + outlines], size * writing.pen * (not strokes), 1, "filled")
        )
        for middle, span in zip(paths[strokes + outlines :], writing.spans, strict=True):
            self.cores.append(Core(middle, size * span.size, span.is_word))
        self.lines.append(Line("".join(writing.symbols), centres, path, size))

    def leave_empty(self, start: complex, length: float) -> None:
        """A place where something might have been written."""
        self.lines.append(Line("", np.empty(0, complex), start + np.array([0, length]), 1))

    def draw(self, start: complex, end: complex, style: RuleStyle) -> Floats:
        """A straight line, or a hand's attempt at one."""
        rng, length = self.rng, abs(end - start)
        if shake := style.unsteadiness:
            start, end = (
                each + complex(rng.gauss(0, 2 * shake), rng.gauss(0, 2 * shake)) for each in (start, end)
            )
        shares = np.linspace(0, 1, 2 + int(length / 2))
        wobble = shake * np.sin(shares * length * rng.uniform(0.15, 0.6) + rng.uniform(0, 6))
        path: Floats = start + (end - start) * (shares + 1j * wobble / max(length, 1))
        paths = [path]
        if style.dash:
            firsts = np.arange(0, 1, style.dash / max(length, style.dash))[:, None]
            filled = [0, rng.choice([0.02, 0.2, 0.55]) * style.dash / max(length, 1)]
            paths = list(np.interp(firsts + filled, shares, path))
        self.marks.append(Mark(paths, style.width, style.darkness, "rule"))
        return path

    def rule(self, start: complex, end: complex, style: RuleStyle) -> None:
        self.rules.append(self.draw(start, end, style))

    def ring(self, centre: complex, across: float, down: float, style: RuleStyle) -> None:
        turns = np.linspace(0, 2 * math.pi, 40) + self.rng.uniform(0, 6)
        path = centre + across * np.cos(turns) + 1j * down * np.sin(turns)
        self.marks.append(Mark([path], style.width, style.darkness))
