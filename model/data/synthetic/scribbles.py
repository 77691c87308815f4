"""Marks that mean nothing. All are long or tangled, because a short random curve often is a digit."""

import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats
from inkdigit.data.synthetic.skeletons import catmull_rom
from inkdigit.ink.ink import Drawing, rotation


def scribble(rng: Generator) -> Drawing:
    kinds = [tangle, tangle, meander, meander, meander, jitter, hatching]
    path = kinds[rng.integers(len(kinds))](rng) * (rng.uniform(0.7, 1.4), 1) @ rotation(rng.uniform(0, 7))
    lifts = [0, len(path) // 2] if rng.random() < 0.15 else [0]
    return Drawing(path, lifts)


def through(knots: Floats, rng: Generator) -> Floats:
    return catmull_rom((rng.random() < 0.4,) * len(knots)) @ knots


def tangle(rng: Generator) -> Floats:
    """To and fro between random places."""
    return through(rng.random((rng.integers(7, 22), 2)), rng)


def meander(rng: Generator) -> Floats:
    """A pen that keeps its speed, and turns ever more or less sharply."""
    turns = np.interp(np.linspace(0, 1, 120), *random_profile(rng))
    headings = (turns * rng.uniform(10, 40) / np.abs(turns).sum()).cumsum()
    path: Floats = np.column_stack([np.cos(headings), np.sin(headings)]).cumsum(axis=0)
    return path


def random_profile(rng: Generator) -> tuple[Floats, Floats]:
    count = rng.integers(5, 25)
    return np.linspace(0, 1, count), rng.normal(rng.normal(0, 0.6), 1, count)


def jitter(rng: Generator) -> Floats:
    """A random walk."""
    return through(rng.normal(size=(rng.integers(14, 50), 2)).cumsum(axis=0), rng)


def hatching(rng: Generator) -> Floats:
    """Zigzags, as when something is crossed out."""
    steps = np.arange(rng.integers(7, 18))
    knots = np.column_stack([steps / len(steps) * rng.uniform(0.5, 2), steps % 2])
    return through(knots + rng.normal(0, 0.1, knots.shape), rng)


def blot(rng: Generator) -> Drawing:
    """A dot or a patch of shading: a spiral that is wound so tightly that the pen fills it."""
    if rng.random() < 0.4:
        return Drawing.of([rng.normal(size=(1, 2))])
    turns = np.linspace(0, 1, 200)
    spiral = turns * np.exp(2j * np.pi * rng.uniform(6, 14) * turns)
    return Drawing.of([np.column_stack([spiral.real * rng.uniform(0.8, 1.6), spiral.imag])])
