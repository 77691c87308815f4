"""Knows the usual squared and lined paper at a glance, which spares vetting and straightening it.

What is not plain from the ridges alone is left to paper.py.
"""

from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.reading.tables.meshes import LONE_RULE
from inkdigit.reading.tables.paper import FAINT, LARGE, MARGIN, PALE, count_even, evenly_spaced, is_square
from inkdigit.reading.tables.ridges import Pieces, Ridge, sample

FEWEST_LINES = 8
EDGE = 16  # pixels from the end of a line, or the edge of the picture, that count as at it
HEAVY = 0.15  # of a line: if more is as dark as ink, that is not writing but a heavier rule
IGNORED = 0.5  # times the ink between the lines: with more on them, the writing does not keep to cells
ALL_THE_WAY = 0.8  # of the lines are crossed by a margin


class Rulings(NamedTuple):
    """The long lines that run one way, where they are many and evenly spaced."""

    lines: list[Ridge]  # in order
    squares: int  # the even spaces between them
    pitch: float
    darkness: float
    ignored: bool  # by the writing
    endless: bool  # many leave the picture at both ends


def rulings_among(ridges: list[Ridge], darkness: Raster, ink: float) -> Rulings | None:
    half = max((ridge.length for ridge in ridges), default=0) / 2
    lines = [ridge for ridge in ridges if ridge.length > max(half, LONE_RULE)]
    if len(lines) < FEWEST_LINES:
        return None
    middle = float(np.median([line.middle[0] for line in lines]))
    lines.sort(key=lambda line: float(line.at(middle)))
    spaces = np.diff([line.at(middle) for line in lines])
    if not ((pitch := float(np.median(spaces))) and evenly_spaced(spaces)):
        return None
    crests = Pieces.of(lines)
    on, between = (sample(darkness, crests.along, crests.across + shift) for shift in (0, pitch / 2))
    level = float(np.quantile(on[::5], 0.4))
    crossed, beside = (np.add.reduceat(greys > (level + ink) / 2, crests.starts) for greys in (on, between))
    light = crossed < HEAVY * crests.counts
    ignored = bool(crossed[light].sum() > IGNORED * beside[light].sum())
    leaving = sum(line.along[0] < EDGE and line.along[-1] > darkness.shape[1] - EDGE for line in lines)
    endless = 4 * leaving > len(darkness) / pitch
    return Rulings(lines, count_even(spaces), pitch, level, ignored, endless)


def squares_of(across: Rulings, down: Rulings, ink: float) -> float:
    """The darkness of many faint squares that the writing ignores, or that leave the picture. Or else 0."""
    level = max(across.darkness, down.darkness)
    squared = across.squares * down.squares > LARGE and is_square(across.pitch, down.pitch)
    papery = across.ignored or down.ignored or (across.endless and down.endless)
    return level if squared and papery and level < max(FAINT * ink, PALE) else 0


def without_lined_paper(
    rulings: Rulings, horizontal: list[Ridge], vertical: list[Ridge]
) -> tuple[list[Ridge], list[Ridge]]:
    """Without its margins; and without its lines too, unless columns have been ruled across them."""
    lines = rulings.lines
    middle = max(lines[len(lines) // 2 - 1 :][:3], key=lambda line: line.length)
    (left, right), level = middle.along[[0, -1]], middle.middle[1]
    long = [ridge for ridge in vertical if ridge.length > ALL_THE_WAY * rulings.pitch * rulings.squares]
    margins = [ridge for ridge in long if left - EDGE < ridge.at(level) < right + EDGE]
    places = sorted(float(margin.at(level)) for margin in margins)
    framed = bool(places) and places[0] < left + EDGE and places[-1] > right - EDGE
    if framed or np.diff([left, *places, right]).max() < (1 - MARGIN) * middle.length:
        return horizontal, vertical
    vertical = without(margins, vertical)
    if any(ridge.length > max(LONE_RULE, 2 * rulings.pitch) for ridge in vertical):
        return horizontal, vertical
    return without(lines, horizontal), vertical


def without(some: list[Ridge], ridges: list[Ridge]) -> list[Ridge]:
    return [ridge for ridge in ridges if not any(ridge is each for each in some)]
