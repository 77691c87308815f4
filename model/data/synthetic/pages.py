"""Synthesised pages, of which it is known where everything is. The page and line networks learn from them."""

import math
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.data.synthetic import camera, lens
from inkdigit.data.synthetic.draft import Core, Draft, Line
from inkdigit.data.synthetic.layouts import PAGES, fill, note, nothing, puzzle
from inkdigit.data.synthetic.scribe import Scribe
from inkdigit.data.synthetic.stationery import Swatches, add_stationery, window
from inkdigit.data.synthetic.typesetting import PENS
from inkdigit.imaging.flatten import darkness
from inkdigit.ink.region import box_around

LEGIBLE, CLEAR = 0.45, 0.62  # the least correlation of the ink with what is seen of it: on a page, in a line


class SyntheticPage(NamedTuple):
    """Points are complex numbers, in pixels."""

    darkness: Raster
    heading: complex
    cores: list[Core]
    lines: list[Line]
    rules: list[Floats]


class Setup(NamedTuple):
    shape: tuple[int, int]
    size: float  # pixels of a digit's height
    turn: float  # radians
    crowding: float  # the more, the less of the page stays bare
    notes: float = 0  # a share of further pages that hold only free writing


def synthetic_pages(
    seed: tuple[int, ...], set_up: Callable[[random.Random], Setup]
) -> Iterator[SyntheticPage]:
    arrays = np.random.default_rng(seed)
    rng = random.Random(arrays.random())  # for single numbers, Python's generator is ten times as fast
    scribe, swatches = Scribe(arrays), Swatches(arrays)
    while True:
        if page := synthetic_page(set_up(rng), scribe, swatches, rng):
            yield page


def synthetic_page(
    setup: Setup, scribe: Scribe, swatches: Swatches, rng: random.Random
) -> SyntheticPage | None:
    """None if the camera has left too little of the writing."""
    (height, width), size = setup.shape, setup.size
    (layouts,) = rng.choices(list(PAGES), list(PAGES.values()))
    layouts = (note,) if rng.random() < setup.notes else layouts
    on_canvas = rng.random() < (0.5 if layouts == (note,) else 0.05)
    on_desk = not on_canvas and rng.random() < (0.4 if layouts == (nothing,) else 0.12)
    share = rng.uniform(0.55, 0.85) if on_desk else 1
    draft = Draft(min(share * width / size, 40), min(share * height / size, 36), rng, rng.choice(PENS))
    fill(draft, scribe, layouts, setup.crowding)
    if not on_canvas:
        add_stationery(draft)
    view = camera.any_view(draft, setup.shape, size, setup.turn, flat=on_canvas or rng.random() < 0.4)
    pen, rest = camera.inked(draft, view, setup.shape, on_canvas)

    def landed[T: (Core, Line)](each: T) -> T:
        return each._replace(
            path=view(each.path), height=each.height * size / float(view.depth(each.path[0]))
        )

    cores, rules = [landed(core) for core in draft.cores], [view(rule) for rule in draft.rules]
    lines = [landed(line)._replace(centres=view(line.centres)) for line in draft.lines]
    if on_canvas:
        return SyntheticPage(
            cv2.convertScaleAbs(cv2.max(pen, rest), alpha=1.34), view.heading, cores, lines, rules
        )
    ink = cv2.max(pen, rest)
    lone_print = puzzle in layouts and not pen.any()
    if rng.random() < (0.7 if lone_print else 0.05):
        most = 0.85 * lens.LEGIBLE_ALONE if lone_print else 0.8 * lens.LEGIBLE_IN_A_ROW
        pen, rest = camera.out_of_focus(pen, rest, min(size * rng.uniform(lens.SHARP, most), 6), rng)
    grey = camera.photographed(pen, rest, size, swatches, rng)
    if not cores:  # where nothing is written, the grain is all that shows
        grey = cv2.add(
            grey,
            rng.uniform(0, 1) ** 2
            * 40
            * window(rng.choice([swatches.grain, *swatches.clouds[:3]]), grey.shape, rng),
            dtype=cv2.CV_8U,
        )
    if on_desk:
        frame = np.array([0, draft.width, draft.width + 1j * draft.height, 1j * draft.height])
        points = np.concatenate(
            [view(frame), *(core.path + 1j * side * size for core in cores for side in (-1, 1)), *rules]
        )
        grey = camera.on_a_desk(grey, hull(points, setup.shape, round(size)), swatches, rng)
    if rng.random() < 0.6:
        grey = camera.compressed(grey, rng.randint(50, 95))
    seen = darkness(grey)
    if cores and correlation(seen[::3], ink[::3]) < LEGIBLE:
        return None
    clear = [line for line in lines if not line.text or is_clear(line, seen, ink)]
    if len(clear) < 0.6 * len(lines):
        return None
    return SyntheticPage(seen, view.heading, cores, clear, rules)


def is_clear(line: Line, seen: Raster, ink: Raster) -> bool:
    left, top, width, height = box_around(line.path)
    reach = 0.45 * line.height
    xs, ys = (
        slice(max(0, int(start - reach)), max(1, int(start + length + reach)))
        for start, length in ((left, width), (top, height))
    )
    return not seen[ys, xs].size or correlation(seen[ys, xs], ink[ys, xs]) > CLEAR


def correlation(one: Raster, other: Raster) -> float:
    first, second = (each.ravel() - np.float32(each.sum() / max(each.size, 1)) for each in (one, other))
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1))


def hull(points: Floats, shape: tuple[int, int], margin: int) -> Raster:
    outline = cv2.convexHull(points.view(float).reshape(-1, 2).astype(np.int32))
    filled = cv2.fillConvexPoly(np.zeros(shape, np.uint8), outline, 1)
    return cv2.polylines(filled, [outline], True, 1, max(1, 2 * margin))


def usual_turn(rng: random.Random) -> float:
    return math.radians(rng.gauss(0, 2.5))
