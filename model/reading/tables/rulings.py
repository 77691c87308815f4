"""Knows the usual squared and lined paper at a glance, which spares vetting and straightening it.

What is not plain from the ridges alone is left to paper.py.
"""

from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.reading.tables.meshes import Mesh
from inkdigit.reading.tables.paper import EVEN, FAINT, LARGE, MARGIN, PALE, evenly_spaced, is_square
from inkdigit.reading.tables.ridges import Pieces, Ridge, sample

EDGE = 16  # pixels from the end of a ruling, or the edge of the picture, that count as at it
FEWEST_LINES = 8
HEAVY = 0.15  # of a line: if more is as dark as ink, that is not writing but a heavier rule
IGNORED = 0.5  # times the ink between the lines: with more on them, the writing does not keep to cells


class Rulings(NamedTuple):
    """Evenly spaced lines."""

    squares: int  # the even spaces between them
    pitch: float
    darkness: float
    ignored: bool  # by the writing
    endless: bool  # many leave the picture at both ends

    @staticmethod
    def of(ridges: list[Ridge], darkness: Raster, ink: float) -> "Rulings | None":
        half = max(ridge.length for ridge in ridges) / 2
        ridges = [ridge for ridge in ridges if ridge.length > half]
        if len(ridges) < FEWEST_LINES:
            return None
        spaces = spaces_between(ridges)
        pitch = float(np.median(spaces))
        if not (pitch and evenly_spaced(spaces)):
            return None
        lines = Pieces.of(ridges)
        on, between = (sample(darkness, lines.along, lines.across + shift) for shift in (0, pitch / 2))
        level = float(np.quantile(on[::5], 0.4))
        crossed, beside = (
            np.add.reduceat(greys > (level + ink) / 2, lines.starts) for greys in (on, between)
        )
        light = crossed < HEAVY * lines.counts
        leaving = sum(each.along[0] < EDGE and each.along[-1] > darkness.shape[1] - EDGE for each in ridges)
        return Rulings(
            int(np.sum(np.abs(spaces / pitch - 1) < EVEN)),
            pitch,
            level,
            bool(crossed[light].sum() > IGNORED * beside[light].sum()),
            4 * leaving > len(darkness) / pitch,
        )


def spaces_between(ridges: list[Ridge]) -> Floats:
    middle = np.median([ridge.middle[0] for ridge in ridges])
    return np.diff(np.sort([ridge.at(middle) for ridge in ridges]))


def squares_in(mesh: Mesh, darkness: Raster) -> float:
    """The darkness of many faint squares that the writing ignores, or that leave the picture. Or else 0."""
    if len(mesh.horizontal) * len(mesh.vertical) < LARGE:
        return 0
    ink = float(darkness.max())
    across, down = Rulings.of(mesh.horizontal, darkness, ink), Rulings.of(mesh.vertical, darkness.T, ink)
    if not (
        across and down and across.squares * down.squares > LARGE and is_square(across.pitch, down.pitch)
    ):
        return 0
    level = max(across.darkness, down.darkness)
    papery = across.ignored or down.ignored or (across.endless and down.endless)
    return level if papery and level < max(FAINT * ink, PALE) else 0


def is_lined(mesh: Mesh) -> bool:
    """Many even lines, which only margins cross."""
    if len(mesh.horizontal) < FEWEST_LINES or not evenly_spaced(spaces_between(mesh.horizontal)):
        return False
    ordered = sorted(mesh.horizontal, key=lambda ridge: ridge.middle[1])
    middle = max(ordered[len(ordered) // 2 - 1 :][:3], key=lambda ridge: ridge.length)
    left, right = middle.along[[0, -1]]
    places = sorted(float(ridge.at(middle.middle[1])) for ridge in mesh.vertical)
    framed = bool(places) and places[0] < left + EDGE and places[-1] > right - EDGE
    return (
        not framed
        and len(places) <= 3
        and np.diff([left, *places, right]).max() > (1 - MARGIN) * middle.length
    )
