"""From a page or a drawing to the surface that the networks look at."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Mask
from inkdigit.common.errors import require
from inkdigit.imaging.flatten import darkness
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing
from inkdigit.ink.rasters import above
from inkdigit.ink.region import Region
from inkdigit.ink.surface import Pad, Paper, Surface
from inkdigit.ink.taps import FINEST, is_tap, without_stray_taps
from inkdigit.network.convolution import ConvolutionalNetwork
from inkdigit.segmentation.passes import Sighting, first_pass, second_pass

MAX_STROKES = 5000
LEGIBLE = 14  # pixels of a digit's height: with fewer, a finer copy of the page is worth its cost


def surveyed(page: Page | Drawing, network: ConvolutionalNetwork) -> tuple[Surface, Sighting | None]:
    """With what the page network has seen on it."""
    if isinstance(page, Drawing):
        require(
            len(page.starts) <= MAX_STROKES,
            f"A page may hold at most {MAX_STROKES:,} strokes.",
            "too_many_marks",
        )
        pad = Pad(without_stray_taps(page))
        return pad, None if only_taps(pad) else as_it_lies(pad, network)
    while True:
        paper = Paper(darkness(page.grey), page.scale)
        sighting = as_it_lies(paper, network)
        too_small = sighting.height < LEGIBLE * page.scale if sighting else paper.has_ink()
        if not (too_small and (finer := page.finer())):
            return paper, sighting
        page = finer


def as_it_lies(surface: Surface, network: ConvolutionalNetwork) -> Sighting | None:
    first = first_pass(surface, network)
    return first and second_pass(surface, network, first, 0)


def only_taps(pad: Pad) -> bool:
    return all(map(is_tap, pad.drawing.strokes))


def with_unclaimed(surface: Surface, regions: list[Region], height: float) -> list[Region]:
    """Adds a region for each stroke that lies in none and is no rule or frame: it was made on purpose."""
    if not isinstance(surface, Pad):
        return regions if regions or not isinstance(surface, Paper) else all_the_ink(surface)
    found: list[Region] = []
    height = height or max(surface.spans.max(), abs(surface.corners[2] - surface.corners[0]) / 10)
    height = max(height, FINEST * (1 + np.abs(surface.corners).max()))
    low, high = surface.low @ [1, 1j], surface.high @ [1, 1j]
    sizes, middles = high - low, (low + high) / 2
    straight = np.minimum(sizes.real, sizes.imag) < 0.25 * surface.spans
    free = ~(straight & (surface.spans > 1.5 * height)) & (surface.spans > 0.25 * height) | (not regions)
    for region in (each for each in regions if each.presence > 0.5):
        offsets = region.centre - middles
        frames = (abs(offsets.real) < sizes.real / 2) & (abs(offsets.imag) < sizes.imag / 2)
        free &= ~covers(region, middles) & ~frames
    wordiness = 0.5 if regions else float(only_taps(surface))
    while free.any():
        stroke = int(np.argmax(free * (surface.spans + 1e-300)))
        reach = np.array([-0.5, 0.5]) * sizes[stroke].real
        found.append(Region(middles[stroke] + reach, max(sizes[stroke].imag, height), 1, 0.6, wordiness))
        free &= ~covers(found[-1], middles)
        # Or a faint region would have the stroke read twice.
        regions = [each for each in regions if each.presence > 0.5 or not covers(each, middles)[stroke]]
    return regions + found


def all_the_ink(paper: Paper) -> list[Region]:
    """Where the page network has found nothing, the line network still gets a look."""
    darkness = paper.halvings[0]
    left, top, width, height = cv2.boundingRect(above(darkness, darkness.max() / 2))
    path = (left + np.array([0, width]) + 1j * (top + height / 2)) * paper.unit
    return (
        [Region(path, height * paper.unit, presence=0.2)]
        if paper.has_ink() and 8 < height < 4 * width
        else []
    )


def covers(region: Region, points: Floats) -> Mask:
    path, level = region.path / region.heading, points / region.heading
    beside = np.maximum(path[0].real - level.real, level.real - path[-1].real) < 0.6 * region.height
    inside: Mask = beside & (np.abs(level.imag - np.interp(level.real, path.real, path.imag)) < region.height)
    return inside
