"""From synthesised pages to the batches that the page network is trained on."""

import math
import random
from collections.abc import Iterator
from itertools import batched, islice

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.data.synthetic.draft import Core
from inkdigit.data.synthetic.pages import Setup, SyntheticPage, synthetic_pages, usual_turn
from inkdigit.network.losses import MapTargets
from inkdigit.segmentation import maps
from inkdigit.segmentation.maps import CELL, CORE_HEIGHT, CORE_INSET

SIDE = 256  # pixels
SUBPIXEL = 4  # bits of OpenCV's coordinates
# What each output counts for. Cores are few, and the last three outputs are learned only inside them.
IMPORTANCE = np.array([1, 0.8, 0.7, 0.9, 4, 0.8, 2], np.float32)


def any_setup(rng: random.Random) -> Setup:
    """Most pages are as the second pass sees them: level, and with digits near the best size."""
    size, turn = maps.DIGIT_HEIGHT * math.exp(rng.gauss(0, 0.2)), usual_turn(rng)
    if rng.random() < 0.25:
        size = math.exp(rng.uniform(math.log(4.5), math.log(rng.choice([40, 40, 150]))))
    if rng.random() < 0.24:
        turn = rng.choice([0, 0, 0, 1, 2, 3]) * math.pi / 2 + rng.gauss(0, rng.choice([0.05, 0.45, 0.45]))
    return Setup((SIDE, SIDE), size, turn, rng.choice([0.15, 0.5, 1.5]))


def page_batches(seed: tuple[int, ...], count: int, size: int) -> Iterator[tuple[Floats, MapTargets]]:
    """Each page is shown twice, since making one takes nearly as long as learning from it."""
    rng = random.Random(repr(seed))
    pages = islice(synthetic_pages(seed, any_setup), math.ceil(count * size / 2))
    examples = [example_of(page, rng) for page in pages]
    for batch in batched(
        [*examples, *rng.sample(examples, len(examples))][: count * size], size, strict=True
    ):
        inputs, values, importance = map(np.array, zip(*batch, strict=True))
        yield inputs[..., None], MapTargets(values, importance)


def example_of(page: SyntheticPage, rng: random.Random) -> tuple[Floats, Floats, Floats]:
    shown = np.ones_like(page.darkness)
    if page.lines and rng.random() < 0.14:
        page, shown = cut_out(page, rng)
    planes = np.zeros((maps.OUTPUTS, SIDE, SIDE), np.float32)
    for core in page.cores:
        if core.height < maps.TALLEST:
            band = [pixels(band_around(core))]
            known = (1, core.is_word, 0, 0, math.log(core.height / maps.DIGIT_HEIGHT))
            for plane, value in zip(planes, known, strict=False):
                cv2.fillPoly(plane, band if value else [], float(value), shift=SUBPIXEL)
    for rule in page.rules:
        run = rule[-1] - rule[0]
        plane = planes[maps.LEVEL_RULE if abs(run.real) > abs(run.imag) else maps.UPRIGHT_RULE]
        cv2.polylines(plane, [pixels(rule)], False, 1, CELL, shift=SUBPIXEL)
    planes[[maps.LEVEL_RULE, maps.UPRIGHT_RULE]] *= shown
    cells = (SIDE // CELL,) * 2
    values = np.dstack([cv2.resize(plane, cells, interpolation=cv2.INTER_AREA) for plane in planes])
    inside = values[..., [maps.CORE]]
    values[..., [maps.WORD, maps.LOG_HEIGHT]] /= np.maximum(inside, 1e-6)
    values[..., [maps.COSINE, maps.SINE]] = page.heading.real, page.heading.imag
    importance = np.where(
        np.isin(range(maps.OUTPUTS), [maps.CORE, maps.LEVEL_RULE, maps.UPRIGHT_RULE]), 1, inside
    )
    # Or a few large cores would outweigh many small ones.
    importance *= min(1, 1.5 * maps.DIGIT_HEIGHT / max((each.height for each in page.cores), default=1))
    darkness = page.darkness * shown
    return maps.levels_for(darkness)[darkness], values, importance * IMPORTANCE


def band_around(core: Core) -> Floats:
    """The outline of a core. That of a 1 or a point is as long as it is high."""
    length = abs(run := core.path[-1] - core.path[0])
    along, middle = run / length if length else 1, core.path.mean()
    half = max(length / 2 - CORE_INSET * core.height, CORE_HEIGHT * core.height / 2)
    offsets = (core.path - middle) / along
    path = middle + along * (np.linspace(-half, half, len(offsets)) + 1j * offsets.imag)
    up = 0.5j * CORE_HEIGHT * core.height * along
    return np.concatenate([path - up, path[::-1] + up])


def cut_out(page: SyntheticPage, rng: random.Random) -> tuple[SyntheticPage, Raster]:
    """A few lines with little paper around them, as in pictures of single cells, and what is left to see."""
    shown, cores = np.zeros_like(page.darkness), []
    for line in rng.sample(page.lines, min(len(page.lines), 12)):
        low, high = (line.height * complex(rng.uniform(0.05, 1.2), rng.uniform(0.55, 1.2)) for _ in range(2))
        level = line.path / page.heading
        (left, top), (right, bottom) = (
            (level[0].real - low.real, level.imag.min() - low.imag),
            (level[-1].real + high.real, level.imag.max() + high.imag),
        )
        frame = (
            np.array([left, right, right, left]) + 1j * np.array([top, top, bottom, bottom])
        ) * page.heading
        cv2.fillPoly(shown, [pixels(frame)], 1, shift=SUBPIXEL)
    for core in page.cores:
        x, y = pixels(core.path).T.clip(0, (SIDE << SUBPIXEL) - 1) >> SUBPIXEL
        if shown[y, x].all():
            cores.append(core)
        elif shown[y, x].any():  # what is cut through is taken away
            cv2.polylines(shown, [pixels(core.path)], False, 0, round(core.height), shift=SUBPIXEL)
    return page._replace(cores=cores), shown


def pixels(points: Floats) -> Floats:
    return np.array((points - (0.5 + 0.5j)).view(float).reshape(-1, 2) * 2**SUBPIXEL, np.int32)
