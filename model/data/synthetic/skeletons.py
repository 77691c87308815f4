"""Reads the pen paths in digits.txt and others.txt, and turns each into a spline."""

import itertools
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from inkdigit.common.arrays import Floats

POINTS_PER_SPAN = 5


@dataclass(frozen=True)
class Stroke:
    knots: Floats  # (knots, 2), in a box 1 high
    spline: Floats  # (points, knots): `spline @ knots` is the curve, however the knots are moved


type Skeleton = list[Stroke]


@cache
def catmull_rom(corners: tuple[bool, ...]) -> Floats:
    """The matrix of a curve through all knots, smooth but for the corners."""
    knot = np.eye(len(corners))
    t = np.linspace(0, 1, POINTS_PER_SPAN, endpoint=False)[:, None]
    hermite = np.hstack([2 * t**3 - 3 * t**2 + 1, t**3 - 2 * t**2 + t, 3 * t**2 - 2 * t**3, t**3 - t**2])
    spans = []
    for start, end in itertools.pairwise(range(len(corners))):
        chord = knot[end] - knot[start]
        leaving = chord if start == 0 or corners[start] else (knot[end] - knot[start - 1]) / 2
        arriving = chord if end == len(corners) - 1 or corners[end] else (knot[end + 1] - knot[start]) / 2
        spans.append(hermite @ [knot[start], leaving, knot[end], arriving])
    return np.vstack([*spans, knot[-1]])


def parse_stroke(text: str) -> Stroke:
    knots = np.array([word.rstrip("!").split(",") for word in text.split()], float) / 100
    return Stroke(knots, catmull_rom(tuple(word.endswith("!") for word in text.split())))


def variants(path: str) -> list[Skeleton]:
    """One skeleton for each way of choosing among the (a|b) groups."""
    choices = [piece.split("|") for piece in re.split(r"[()]", path)]
    return [list(map(parse_stroke, " ".join(choice).split(";"))) for choice in itertools.product(*choices)]


@cache
def styles(file: str) -> dict[str, list[list[Skeleton]]]:
    """For each character, the variants of each of its lines."""
    found: dict[str, list[list[Skeleton]]] = {}
    for line in (files("inkdigit.data.synthetic") / file).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            character, path = line.split(": ")
            found.setdefault(character, []).append(variants(path))
    return found
