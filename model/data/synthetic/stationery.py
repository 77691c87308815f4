"""What lies behind and around the writing on real paper: squares, patterns, stamps and specks."""

import cmath
import random

import cv2
import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats
from inkdigit.data.synthetic.draft import Draft, Mark, RuleStyle
from inkdigit.data.synthetic.texts import heading
from inkdigit.data.synthetic.typesetting import Printer, typeset

SWATCH = (640, 640)  # pixels; a page takes a random window of it


class Swatches:
    """Textures that are made once and cut up for many pages."""

    def __init__(self, rng: Generator) -> None:
        self.patterns = [security_pattern(rng) for _ in range(12)]
        self.grain = rng.standard_normal(SWATCH, np.float32)
        self.clouds = [cloud(rng, size) for size in (3, 6, 14, 40, 200)]
        self.woods = [wood(rng) for _ in range(8)]


def window(swatch: Floats, shape: tuple[int, ...], rng: random.Random) -> Floats:
    top, left = (rng.randint(0, whole - part) for whole, part in zip(SWATCH, shape, strict=True))
    return swatch[top : top + shape[0], left : left + shape[1]]


def cloud(rng: Generator, size: int) -> Floats:
    coarse = rng.standard_normal((SWATCH[0] // size + 1, SWATCH[1] // size + 1), np.float32)
    return cv2.resize(coarse, SWATCH[::-1], interpolation=cv2.INTER_CUBIC)


def wood(rng: Generator) -> Floats:
    """Streaks that run level or upright."""
    rows, columns = (SWATCH[0] // rng.integers(*sizes) for sizes in ((2, 9), (40, 300)))
    streaks = cv2.resize(
        rng.standard_normal((rows, columns), np.float32), SWATCH, interpolation=cv2.INTER_CUBIC
    )
    return streaks if rng.random() < 0.6 else streaks.T


def security_pattern(rng: Generator) -> Floats:
    """The fine waves of a cheque, from 0 to 1. Two sets of them make a mesh, or dots."""
    y, x = np.indices(SWATCH, np.float32)

    def waves() -> Floats:
        tilt = float(rng.normal(0, 0.25 if rng.random() < 0.7 else 1.2))
        sway = rng.uniform(0, 4) * np.sin(x / rng.uniform(4, 30) + y / rng.uniform(15, 60))
        place = y * float(np.cos(tilt)) + x * float(np.sin(tilt)) + sway + 2 * cloud(rng, 60)
        ridges: Floats = (0.5 + 0.5 * np.sin(2 * np.pi * place / rng.uniform(2.6, 8))) ** rng.uniform(1, 4)
        return ridges

    chance = rng.random()
    return waves() if chance < 0.55 else np.maximum(waves(), waves()) if chance < 0.85 else waves() * waves()


def rule_paper(draft: Draft) -> None:
    """Lines or squares, which are no rules of a table."""
    rng = draft.rng
    squared = rng.random() < 0.78
    pitch = rng.uniform(0.7, 1.9) if squared else rng.uniform(1.2, 2.6)
    phase = -rng.uniform(4, 6)
    if draft.row_pitch and rng.random() < 0.75:  # most people keep to the paper's lines
        pitch = draft.row_pitch / (1 + (squared and draft.row_pitch > rng.uniform(1.6, 2.1)))
        phase = draft.first_baseline - pitch * (6 + draft.first_baseline // pitch)
    palest_rule = min((mark.darkness for mark in draft.marks if mark.kind == "rule"), default=1)
    style = RuleStyle(
        rng.uniform(0.025, 0.08),
        palest_rule * min(0.4 + 9 * draft.pen, 1.2) * rng.uniform(0.1, rng.choice([0.45, 0.7])),
    )
    down, across = (
        np.arange(phase, draft.height + 4, pitch),
        np.arange(-rng.uniform(4, 6), draft.width + 4, pitch),
    )
    paths = [np.linspace(-4, draft.width + 4, 8) + 1j * y for y in down]
    paths += [x + 1j * np.linspace(-4, draft.height + 4, 8) for x in across] * squared
    draft.marks.insert(0, Mark(paths, style.width, style.darkness))


def anywhere(draft: Draft) -> complex:
    return complex(draft.rng.uniform(0, draft.width), draft.rng.uniform(0, draft.height))


def stamp(draft: Draft, darkness: float) -> None:
    """Rings around slanting words: a stamp, or a watermark if it is pale."""
    rng, centre, radius = draft.rng, anywhere(draft), draft.rng.uniform(1.5, 4)
    for share in (1, rng.uniform(0.7, 0.95)):
        draft.ring(centre, share * radius, share * radius, RuleStyle(rng.uniform(0.04, 0.2), darkness))
    turn, printer = cmath.rect(1, rng.uniform(-0.9, 0.9)), Printer(rng)
    for row in range(-1, rng.randint(0, 2)):
        words = typeset(heading(rng), printer)
        size = min(1.5 * radius / words.end, 0.3 * radius)
        outlines = [centre + turn * size * (each - words.end / 2 + 1.5j * row) for each in words.outlines]
        draft.marks.append(Mark(outlines, size * printer.pen, darkness, "filled"))


def show_through(draft: Draft) -> None:
    """The page's own writing serves as that of its back: mirrored, moved and pale."""
    darkness, shift = draft.rng.uniform(0.06, 0.3), draft.width + 1j * draft.rng.uniform(-2, 2)
    for mark in draft.marks[:60]:
        mirrored = [shift - path.conjugate() for path in mark.paths]
        draft.marks.append(Mark(mirrored, 1.5 * mark.width, darkness * mark.darkness, mark.kind))


def soil(draft: Draft) -> None:
    """Specks, slips of the pen and punched holes."""
    rng = draft.rng
    for _ in range(rng.randint(1, 12)):
        start, reach = anywhere(draft), rng.choice([0.01, 0.01, 0.1])
        path = start + np.array([0, complex(rng.gauss(0, reach), rng.gauss(0, reach))])
        draft.marks.append(Mark([path], rng.uniform(0.02, 0.07), rng.uniform(0.2, 0.7)))
    if rng.random() < 0.3:  # a brace, an arrow or a curve
        path = (
            anywhere(draft)
            + np.cumsum(np.exp(1j * np.cumsum([rng.uniform(0, 6), *(rng.gauss(0, 0.15) for _ in range(12))])))
            / 2
        )
        draft.marks.append(Mark([path], rng.uniform(0.04, 0.08), rng.uniform(0.5, 1)))
    if rng.random() < 0.3:
        x, pitch = rng.choice([0, draft.width]) + rng.gauss(0, 0.3), rng.uniform(1.5, 9)
        holes = [
            np.array([0, 0.01]) + complex(x, y) for y in np.arange(rng.uniform(0, 3), draft.height, pitch)
        ]
        draft.marks.append(Mark(holes, rng.uniform(0.5, 1.2), rng.uniform(0.4, 1)))


def add_stationery(draft: Draft) -> None:
    rng = draft.rng
    if rng.random() < 0.12:
        show_through(draft)
    if rng.random() < (0.27 if draft.rules else 0.7 if draft.row_pitch else 0.35):
        rule_paper(draft)
    if rng.random() < 0.08:
        stamp(draft, rng.uniform(0.3, 0.9))
    if rng.random() < 0.07:
        pale = rng.uniform(0.1, 0.35)
        for _ in range(min(12, 1 + int(draft.width * draft.height / 30))):
            stamp(draft, pale)
    if rng.random() < 0.35:
        soil(draft)
