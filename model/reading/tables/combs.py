"""Combs on forms: a base line with evenly spaced teeth, between which one digit each is written."""

from itertools import compress

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.reading.tables.grid import Grid, Rule, rules_from
from inkdigit.reading.tables.ridges import STRIP, Pieces, Ridge, sample
from inkdigit.reading.tables.vetting import BESIDE, as_rule, band, half_width

FEWEST = 4  # boxes in a comb; fewer could be evenly spaced by chance
NARROWEST = 14  # pixels across a box
SHORTEST_COMB = FEWEST * NARROWEST
TOOTH = 0.45  # of the base line's darkness, that a tooth has
DARKEST_TOOTH = 1.7  # likewise, at most
FAINTEST = 20  # grey levels of the base line
SHORTEST_TOOTH = 2  # pixels beyond the base line's edge
ABOVE_A_COMB = 1.3  # of a box's width: the height that is written in
PROBES = np.linspace(0, 1, 32)
FORESHORTENINGS = np.linspace(-0.24, 0.24, 25)[:, None]  # how much narrower perspective makes the last box


def teeth(darkness: Raster, base: Rule) -> Floats | None:
    """The x of each of the evenly spaced teeth that stand on a rule from end to end, if there are such."""
    first, last = np.flatnonzero(base.drawn)[[0, -1]]
    along = np.arange(max(0, first - 2 * STRIP), min(last + 2 * STRIP, len(base.course)))
    pixels = band(darkness, along, base.course[along])
    foot = BESIDE - min(half_width(np.median(pixels, axis=1), 0.3) - 1, BESIDE - SHORTEST_TOOTH)
    standing = cv2.dilate(pixels[foot - SHORTEST_TOOTH : foot], np.ones((1, 2), np.uint8)).min(axis=0)
    inked = standing > max(TOOTH * np.median(pixels[BESIDE]), 8)
    starts, ends = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2).T
    if (
        len(starts) <= FEWEST
        or starts[0] > 5 * STRIP
        or ends[-1] < len(along) - 5 * STRIP
        or inked.mean() > 0.5
    ):
        return None
    middles = (starts + ends) / 2 - 1
    left, right = middles[0], middles[-1]
    fewest = max(FEWEST, len(starts) // 3)  # the writing touches the line too, but not everywhere
    near = cv2.dilate(inked[None].view(np.uint8), np.ones((1, 3), np.uint8))[0]
    for count in range(min(len(starts) - 1, int((right - left) / NARROWEST)), fewest - 1, -1):
        share = np.arange(count + 1) / count
        places = left + (right - left) * share * (1 + FORESHORTENINGS * (1 - share))
        fitting = places[near[(places + 1).astype(int)].all(axis=1)]
        if len(fitting):
            even = fitting[len(fitting) // 2]
            nearest = middles[np.abs(middles - even[:, None]).argmin(axis=1)]
            exact: Floats = np.where(np.abs(nearest - even) < 2.5, nearest, even)
            return exact + int(along[0])
    return None


def turning_up(darkness: Raster, ridges: list[Ridge]) -> list[Ridge]:
    """A quick first test of all at once: a comb has a tooth at both ends, and bare paper beneath it."""
    ridges = [ridge for ridge in ridges if ridge.length >= SHORTEST_COMB]
    if not ridges:
        return []
    pieces = Pieces.of(ridges)
    probes = pieces.starts[:, None] + 1 + (PROBES * (pieces.counts[:, None] - 3)).astype(int)
    x, y = pieces.along[probes], pieces.across[probes]
    on = np.sort(sample(darkness, x, y))
    under = np.sort(np.maximum(sample(darkness, x, y + 6), sample(darkness, x, y + 10)))
    bare = on[:, len(PROBES) // 8] >= 2.0 * under[:, len(PROBES) * 3 // 4] + TOOTH * FAINTEST
    x, y = x[:, [0, -1], None] + np.arange(-4 * STRIP, 4 * STRIP), y[:, [0, -1], None] - SHORTEST_TOOTH - 2.5
    toothed = sample(darkness, x, y).max(axis=2).min(axis=1) >= 0.7 * TOOTH * on[:, len(PROBES) // 2]
    return list(compress(ridges, bare & toothed))


def comb_on(darkness: Raster, ridge: Ridge) -> Grid | None:
    """A comb that has no frame."""
    if (vetted := as_rule(darkness, ridge, ridge.along[[1, -2]])) is None or vetted.strength < FAINTEST:
        return None
    (base,) = rules_from([vetted], darkness.shape[1])
    if (places := teeth(darkness, base)) is None:
        return None
    slope = np.polyfit(ridge.along, ridge.across, 1)[0]
    top = base.shifted(-ABOVE_A_COMB * float(np.diff(places).mean()))
    return combed(darkness, top, base, places, np.full(len(places), -slope))


def with_teeth(darkness: Raster, grid: Grid) -> Grid:
    """A framed row, divided at its teeth if those are even. That overrules a 1 that looks like a divider."""
    top, base = grid.horizontal
    places, (x, y) = teeth(darkness, base), grid.junctions
    if places is None or (np.abs(x[1, :, None] - places).min(axis=1) < STRIP).mean() < 0.7:
        return grid
    leans = (x[1] - x[0]) / (y[1] - y[0])
    return combed(darkness, top, base, places, np.interp(places, x[1, [0, -1]], leans[[0, -1]])) or grid


def combed(darkness: Raster, top: Rule, base: Rule, places: Floats, leans: Floats) -> Grid | None:
    """None if the teeth are not straight and thin, as the feet of evenly spaced digits are not."""
    feet, y = base.course[places.astype(int)], np.arange(len(darkness))
    courses = places[:, None] + leans[:, None] * (y - feet[:, None])
    rise = np.arange(round((base.course - top.course)[int(places[0])]) + 2)
    pixels = np.array(
        [
            band(darkness.T, foot - rise, x - lean * rise, 1).max(axis=0)
            for x, foot, lean in zip(places, feet, leans, strict=True)
        ]
    )
    heights = np.cumprod(pixels > TOOTH * np.median(pixels[:, SHORTEST_TOOTH + 2]), axis=1).sum(axis=1)
    height = np.median(heights)
    alike = np.median(pixels[:, SHORTEST_TOOTH + 2]) < DARKEST_TOOTH * base.strength
    if not alike or (np.abs(heights - height) <= 2 + 0.15 * height).mean() < 0.6:
        return None
    heights[1:-1] = np.where(heights[1:-1] >= len(rise) - 2, heights[1:-1], height)
    drawn = (y >= (feet - heights)[:, None]) & (y <= feet[:, None])
    return Grid([top, base], [Rule(*each, base.strength) for each in zip(courses, drawn, strict=True)])
