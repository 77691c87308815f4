"""Which ridges belong together: in a table, each rule meets most of the rules that run the other way."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats, Mask, Raster
from inkdigit.reading.tables.combs import SHORTEST_COMB
from inkdigit.reading.tables.ridges import STRIP, Ridge
from inkdigit.reading.tables.vetting import as_rule

SHORT_BY = 0.03  # of its length: how far a rule drawn by hand may stop short of the one that it meets
MOST_SHORT_BY = 16  # pixels
FIRST_SHARE = 0.35  # less than most, since the first rule also meets the strokes that touch it
LONE_RULE = 100  # pixels: a rule that meets only one other is at least this long
PARALLEL = 3.5  # pixels by which the sides of a box are further apart at one end
CLEAR = 0.7  # of a small mesh's length has bare paper on both sides
ALIKE = 0.45  # of the darkness of a small mesh's rules one way, that those the other way have
ASKEW = 0.2  # radians by which its corners may differ from right angles
MANY = 4  # long rules each way are no chance
CREASE = 0.15  # of the darkness of the other rules: anything lighter is a fold in the paper
STROKE = 1.8  # times the darkness of the long rules: a short ridge that is darker is writing
ROUNDS = 6


@dataclass(frozen=True)
class Mesh:
    horizontal: list[Ridge]
    vertical: list[Ridge]

    def is_credible(self) -> bool:
        """Strokes of writing can form a small mesh too, with each other or with a pattern in the paper."""
        families = self.horizontal, self.vertical
        if (
            min(map(len, families)) >= MANY
            and min(np.median([r.length for r in each]) for each in families) > LONE_RULE
        ):
            return True
        ridges = self.horizontal + self.vertical
        clear = np.average([ridge.clear for ridge in ridges], weights=[ridge.length for ridge in ridges])
        lighter, darker = sorted(np.median([ridge.strength for ridge in each]) for each in families)
        askew = abs(sum(np.median([ridge.slope for ridge in each]) for each in families))
        reach = min(max(ridge.length for ridge in each) for each in families) / LONE_RULE
        alike = lighter > ALIKE * darker or reach > 1.3  # the rule under a heading may be a heavy one
        return bool(reach > 2 or (clear > CLEAR and alike and askew < ASKEW))


class Family:
    """The ridges that run one way, and what is known of them so far."""

    def __init__(self, ridges: list[Ridge], darkness: Raster) -> None:
        self.ridges, self.darkness = list(ridges), darkness
        self.length = np.array([ridge.length for ridge in ridges])
        self.free = np.ones(len(ridges), bool)  # neither in a table nor found to be writing
        self.vetted = np.zeros(len(ridges), bool)
        self.start, self.end = np.array([ridge.along[[0, -1]] for ridge in ridges]).T[..., None]
        along = np.arange(0, darkness.shape[1], STRIP)
        self.courses = np.array([ridge.at(along) for ridge in ridges], np.float32)

    def across(self, along: Floats) -> Floats:
        """Where each ridge is at the places in its row of `along`."""
        strips = np.minimum((along / STRIP).astype(int), self.courses.shape[1] - 1)
        return np.take_along_axis(self.courses, strips, axis=1)

    def reaches(self, along: Floats) -> Mask:
        slack = np.minimum(SHORT_BY * self.length + STRIP, MOST_SHORT_BY)[:, None]
        within: Mask = (along > self.start - slack) & (along < self.end + slack)
        return within

    def vet(self, chosen: Mask, junctions: Floats, meets: Mask, clear: float = 0) -> bool:
        """Whether all the chosen are rules. Those that are writing are set aside."""
        for index in np.flatnonzero(chosen & ~self.vetted):
            rule = as_rule(self.darkness, self.ridges[index], junctions[index, meets[index]])
            self.ridges[index], self.free[index] = (
                rule or self.ridges[index],
                bool(rule and rule.clear >= clear),
            )
        self.vetted |= chosen
        return bool(self.free[chosen].all())

    def take(self, chosen: Mask) -> list[Ridge]:
        taken = [self.ridges[index] for index in np.flatnonzero(chosen & self.free)]
        self.free &= ~chosen
        return alike(taken)


def find_meshes(darkness: Raster, horizontal: list[Ridge], vertical: list[Ridge]) -> Iterator[Mesh]:
    """The largest first."""
    if not (horizontal and vertical):
        return
    rows, columns = Family(horizontal, darkness), Family(vertical, darkness.T)
    y = rows.across(np.tile(columns.courses.mean(axis=1), (len(rows.ridges), 1)))
    x = columns.across(y.T).T
    y = rows.across(x)
    meets = rows.reaches(x) & columns.reaches(y.T).T
    for family, its_meets in (rows, meets), (columns, meets.T):
        family.free &= its_meets.sum(axis=1) >= np.where(family.length < LONE_RULE, 2, 1)
    for seed in np.argsort(-(meets @ (columns.length * columns.free)) * rows.length):
        while rows.free[seed]:
            across, down = mutual(
                meets & rows.free[:, None] & columns.free, seed, rows.length, columns.length
            )
            if not (across.any() and down.any()):
                break
            if columns.vet(down, y.T, meets.T & across) and rows.vet(across, x, meets & down):
                partly_across = rows.free & partly(meets[:, down], columns.courses[down])
                partly_down = columns.free & partly(meets.T[:, across], rows.courses[across])
                rows.vet(partly_across & ~across, x, meets & down, CLEAR)
                columns.vet(partly_down & ~down, y.T, meets.T & across, CLEAR)
                mesh = Mesh(rows.take(across | partly_across), columns.take(down | partly_down))
                if mesh.is_credible():
                    yield mesh


def may_be_rules(left: Floats, right: Floats) -> Mask:
    """Of horizontal ridges, by their tips: one too short for a comb must face another, as in a box."""
    length = right[:, 0] - left[:, 0]
    short = np.flatnonzero(length < SHORTEST_COMB)
    tips = np.hstack([left, right], dtype=np.float32).T
    left_shift, apart, right_shift, apart_at_right = np.abs(tips[:, short, None] - tips[:, None])
    facing = np.maximum(left_shift, right_shift) <= 2 * STRIP + 0.1 * apart
    facing &= (apart > 2 * STRIP) & (apart < 2.5 * length) & (np.abs(apart - apart_at_right) < PARALLEL)
    possible: Mask = length >= SHORTEST_COMB
    possible[short] = facing.any(axis=1)
    return possible


def alike(ridges: list[Ridge]) -> list[Ridge]:
    """Without creases, which are much lighter than the rules, and strokes, which are short and darker."""
    usual = sorted(ridge.strength for ridge in ridges)[len(ridges) // 2]
    long = min(0.7 * max(ridge.length for ridge in ridges), 2 * LONE_RULE)
    darkest = max(ridge.strength for ridge in ridges if ridge.length >= long)
    usual = min(usual, darkest)
    return [
        ridge
        for ridge in ridges
        if usual * (CREASE if ridge.clear > CLEAR else ALIKE) <= ridge.strength <= STROKE * darkest
    ]


def partly(meets: Mask, courses: Floats) -> Mask:
    """Beside merged cells, a rule meets only a few of these others, or only the two of the frame."""
    places = courses.mean(axis=1)
    framed = meets[:, places.argmin()] & meets[:, places.argmax()] & (len(places) > 2)
    some: Mask = framed | (meets.sum(axis=1) > 2)
    return some


def mutual(meets: Mask, seed: int, row_lengths: Floats, column_lengths: Floats) -> tuple[Mask, Mask]:
    """From one horizontal rule, the rules of both ways that each meet most of the other way's, by length."""
    down, share = meets[seed], FIRST_SHARE
    for _ in range(ROUNDS):
        across = meets[:, down] @ column_lengths[down] > share * column_lengths[down].sum()
        before, down = down, row_lengths[across] @ meets[across] > 0.55 * row_lengths[across].sum()
        if (down == before).all():
            break
        share = 0.5
    if across.sum() == 1 and (long := down & (column_lengths >= LONE_RULE)).any():
        return across, long  # without the strokes that touch a lone rule
    return across, down
