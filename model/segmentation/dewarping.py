"""Takes skew, perspective and curl out of a page's geometry, so that rows are level and columns upright.

The picture stays as it is. Only points are moved, by a polynomial that is fitted to pairs of points which
should lie level, or one above the other. Its results are in digit heights.
"""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.region import Region

STIFFNESS = np.array([0.01, 0.1, 0.1, 1, 1, 1])  # against each term, so that a few pairs bend nothing
STRAY = 0.3  # digit heights: a pair that misses by this much counts half
RULE_STEP = 8  # points from one of a rule's pairs to the other
NEIGHBOURS_COUNT = 0.3  # of a pair on a rule
SAMPLED = 400  # regions whose neighbours are looked for


@dataclass(frozen=True)
class Dewarping:
    centre: complex
    unit: complex  # on the page, a digit's height along the writing
    reach: float  # digit heights from the centre to the furthest point
    down: Floats  # the factors of the terms that are added to y
    across: Floats  # and to x

    def shift(self, points: Floats) -> Floats:
        x, y = (each.clip(-self.reach, self.reach) / self.reach for each in (points.real, points.imag))
        shift: Floats = terms(y, x) @ self.across + 1j * (terms(x, y) @ self.down)
        return shift

    def from_page(self, points: Floats) -> Floats:
        level = (points - self.centre) / self.unit
        flat: Floats = level + self.shift(level)
        return flat

    def to_page(self, flat: Floats) -> Floats:
        level = flat
        for _ in range(5):  # the shift changes slowly, so this settles at once
            level = flat - self.shift(level)
        points: Floats = self.centre + self.unit * level
        return points

    def headings_at(self, flat: Floats) -> Floats:
        steps = self.to_page(flat + 0.5) - self.to_page(flat - 0.5)
        headings: Floats = steps / np.abs(steps)
        return headings


def terms(along: Floats, across: Floats) -> Floats:
    return np.stack([along, along**2, along * across, along**3, along**2 * across, along * across**2], -1)


def dewarping(regions: list[Region], level: list[Floats], upright: list[Floats], unit: complex) -> Dewarping:
    everything = np.concatenate([*(each.path for each in regions), *level, *upright])
    centre = complex(everything.mean())
    reach = max(float(np.abs(everything - centre).max() / abs(unit)), 1)
    centres = np.array([each.centre for each in regions if each.presence > 0.5], complex)

    def fitted(rules: list[Floats], turn: complex) -> Floats:
        """`turn` makes columns into rows."""
        rules = [(each - centre) / unit for each in rules]
        points = (centres - centre) / unit
        if turn != 1:
            rules, points = [turn * each.conj() for each in rules], turn * points.conj()
        pairs = [np.stack([each[:-RULE_STEP:2], each[RULE_STEP::2]], 1) for each in rules]
        pairs.append(neighbours(points))
        counts = np.ones(sum(map(len, pairs)))
        counts[len(counts) - len(pairs[-1]) :] = NEIGHBOURS_COUNT
        return levelling(np.concatenate(pairs), counts, reach)

    return Dewarping(centre, unit, reach, fitted(level, 1), fitted(upright, 1j))


def neighbours(points: Floats) -> Floats:
    """(pairs, 2): points with the nearest that lies to their right, and not steeply so."""
    if not len(points):
        return np.empty((0, 2), complex)
    firsts = points[:: len(points) // SAMPLED + 1]
    steps = points - firsts[:, None]
    costs = np.where(np.abs(steps.imag) < 0.3 * steps.real, steps.real + 8 * np.abs(steps.imag), np.inf)
    found = np.isfinite(costs.min(axis=1))
    return np.stack([firsts[found], points[costs.argmin(axis=1)[found]]], 1)


def levelling(pairs: Floats, counts: Floats, reach: float) -> Floats:
    """Least squares, reweighted a few times so that false pairs lose their say."""
    both = terms(pairs.real / reach, pairs.imag / reach)
    changes, rises = both[:, 1] - both[:, 0], (pairs[:, 1] - pairs[:, 0]).imag
    factors = np.zeros(len(STIFFNESS))
    for _ in range(min(6, len(pairs))):
        weighted = changes.T * counts / (1 + np.square((rises + changes @ factors) / STRAY))
        factors = np.linalg.solve(
            weighted @ changes + np.diag(STIFFNESS) / min(reach, 1e4), -weighted @ rises
        )
    return factors
