"""Running the page network at the scale and the angle that suit the writing.

A first pass, at any size, tells how high the digits are and which way they face. The page is then scaled
and levelled, and a second pass finds the writing.
"""

import cmath
import math
from functools import reduce
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.surface import Surface
from inkdigit.network.convolution import ConvolutionalNetwork
from inkdigit.segmentation.maps import (
    CELL,
    COARSEST,
    CORE,
    COSINE,
    DIGIT_HEIGHT,
    LEVEL_RULE,
    LOG_HEIGHT,
    SINE,
    UPRIGHT_RULE,
    WORD,
    Maps,
    outputs_for,
)

MARGIN = 8  # pixels of bare paper around the page
SURELY_WRITTEN = 0.9  # the chance of a core that grain does not reach
RIVAL = 0.75  # of the surest core's chance
WORDS_COUNT = 0.2  # of numbers, when the scale is chosen
SMALLER = 0.33  # of the writing is below the usual height: large digits are seen better than tiny ones
NEAR_ENOUGH = 1.25  # a pass is repeated if its digits were further than this factor from the best size,
LEVEL_ENOUGH = math.radians(7)  # or sloped by more than this; the rest is left to dewarping
REPEATS = 3
SKEWS, CLEARLY = np.radians(np.arange(-42, 43, 3)), 1.15  # and how much better than level one must fit
SAMPLED = 2000  # cells


class Sighting(NamedTuple):
    height: float  # of the page's usual digit
    facing: complex  # the mean of the writing's headings, which is short where they disagree
    maps: Maps  # of the pass that saw most of it


def first_pass(surface: Surface, network: ConvolutionalNetwork) -> Sighting | None:
    """None if nothing is written."""
    passes: list[Maps] = []
    for pixels in surface.scales_to_search():
        passes += [maps_of(surface, network, pixel) for pixel in pixels]
        if any(surest(each) > SURELY_WRITTEN for each in passes):
            return sighted(list(filter(shows_writing, passes)))
    if not any(map(shows_writing, passes)):
        return None
    # From too far, a whole number passes for one large character. So of passes alike, the closest counts.
    rivals = [each for each in passes if surest(each) >= RIVAL * max(map(surest, passes))]
    return sighted([min(rivals, key=lambda each: abs(each.cell))])


def surest(maps: Maps) -> float:
    return float(maps.values[..., CORE].max())


def shows_writing(maps: Maps) -> bool:
    """Grain alone makes cores now and then, and the more cells there are, the likelier ones."""
    return surest(maps) > min(0.19 * math.log10(maps.values[..., CORE].size), SURELY_WRITTEN)


def second_pass(surface: Surface, network: ConvolutionalNetwork, first: Sighting, turned: int) -> Sighting:
    """`turned` is the quarter turn, clockwise in degrees, that sets the page upright."""
    quarter, latest = (-1j) ** (turned // 90), first
    for _ in range(REPEATS):
        skew = skew_of(latest, quarter)
        heading = quarter * cmath.rect(1, skew)
        pixel = heading * latest.height / DIGIT_HEIGHT
        misfit = cmath.log(latest.maps.cell / CELL / pixel)
        if abs(misfit.real) < math.log(NEAR_ENOUGH) and abs(misfit.imag) < LEVEL_ENOUGH:
            break
        maps = maps_of(surface, network, pixel)
        latest = sighted([maps]) or latest._replace(maps=maps)
    return latest


def skew_of(sighting: Sighting, quarter: complex) -> float:
    """The angle along which cores and rules bunch most into rows: the peak of their projection profile."""
    height, facing, maps = sighting
    chances = reduce(np.maximum, (maps.values[..., each] for each in (CORE, LEVEL_RULE, UPRIGHT_RULE)))
    ys, xs = np.nonzero(chances > 0.3)
    if not len(xs):
        return 0
    ys, xs = (each[:: len(each) // SAMPLED + 1] for each in (ys, xs))
    downs = (maps.to_page(xs + 1j * ys) / quarter * np.exp(-1j * SKEWS)[:, None]).imag
    bins = (downs - downs.min(axis=1, keepdims=True)) / max(height / 4, abs(maps.cell))
    length = int(bins.max()) + 5  # with room for the smoothing
    places = bins.astype(int) + 2 + length * np.arange(len(SKEWS))[:, None]
    profiles = np.bincount(places.ravel(), np.tile(chances[ys, xs], len(SKEWS)), length * len(SKEWS))
    bunching = np.square(np.convolve(profiles, [1, 2, 1], "same")).reshape(-1, length).sum(axis=1)
    skew = float(SKEWS[bunching.argmax()])
    if skew in SKEWS[[0, -1]]:  # which is no peak, but the flank of a line that runs sideways
        return 0
    # A few numbers can line up by chance, so more is asked unless their own digits lean that way too.
    lead = bunching.max() / bunching[np.abs(SKEWS) < LEVEL_ENOUGH].max()
    return skew if lead > (CLEARLY if cmath.phase(facing**4) * skew > 0.02 else CLEARLY**2) else 0


def maps_of(surface: Surface, network: ConvolutionalNetwork, pixel: complex) -> Maps:
    """`pixel` is the step on the page from one pixel that the network sees to the next on its right."""
    corners = surface.corners / pixel
    size = complex(np.ptp(corners.real), np.ptp(corners.imag))
    excess = max(1, math.sqrt((size.real + COARSEST) * (size.imag + COARSEST) / surface.most_pixels))
    excess = max(excess, (size.real + size.imag) * 4 * COARSEST / surface.most_pixels)
    rows, columns = (
        COARSEST * math.ceil((side / excess + 2 * MARGIN) / COARSEST) for side in (size.imag, size.real)
    )
    pixel *= excess
    origin = complex(surface.corners.mean()) - pixel * complex(columns, rows) / 2
    return Maps(outputs_for(network, surface.view(origin, pixel, (rows, columns))), origin, CELL * pixel)


def sighted(passes: list[Maps]) -> Sighting | None:
    """The usual height and the mean heading, in which a long core counts for more."""
    heights, headings, counts = zip(*map(cores_in, passes), strict=True)
    height, heading, count = (np.concatenate(each) for each in (heights, headings, counts))
    if not len(count):
        return None
    order = np.argsort(height)
    median = height[order[np.searchsorted(count[order].cumsum(), SMALLER * count.sum())]]
    best = passes[int(np.argmax([each.sum() for each in counts]))]
    return Sighting(float(median), complex(heading @ count / count.sum()), best)


def cores_in(maps: Maps) -> tuple[Floats, Floats, Floats]:
    """For each cell of a core: the height and heading there, and how much it counts."""
    least = 0.55 * surest(maps)
    cells = maps.values[maps.values[..., CORE] > max(least, 0.2)].astype(float)
    heights = maps.heights(cells[:, LOG_HEIGHT])
    headings = (cells[:, COSINE] + 1j * cells[:, SINE]) * maps.cell / abs(maps.cell)
    counts = (cells[:, CORE] - least) * (1 - (1 - WORDS_COUNT) * cells[:, WORD])
    return heights, headings, counts * abs(maps.cell) ** 2 / heights**1.5
