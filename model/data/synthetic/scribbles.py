"""Marks that mean nothing. All are long or tangled, because a short random curve often is a digit."""

import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats
from inkdigit.data.synthetic.skeletons import catmull_rom
from inkdigit.ink.ink import Drawing, rotation


def scribble(rng: Generator) -> Drawing:
    kinds = [tangle] * 3 + [meander] * 3 + [coil] * 2 + [swing] * 2 + [jitter, hatching]
    path = kinds[rng.integers(len(kinds))](rng) * (rng.uniform(0.7, 1.4), 1) @ rotation(rng.uniform(0, 7))
    lifts = [0, len(path) // 2] if rng.random() < 0.15 else [0]
    return Drawing(path, lifts)


def through(knots: Floats, rng: Generator) -> Floats:
    path: Floats = catmull_rom((rng.random() < 0.4,) * len(knots)) @ knots
    return path


def tangle(rng: Generator) -> Floats:
    """To and fro between random places."""
    return through(rng.random((rng.integers(6, 20), 2)), rng)


def meander(rng: Generator) -> Floats:
    """A pen that keeps its speed, and turns ever more or less sharply."""
    bends = rng.normal(rng.normal(0, 0.6), 1, rng.integers(5, 25))
    turns = np.interp(np.linspace(0, len(bends) - 1, 120), np.arange(len(bends)), bends)
    return steered(turns * rng.uniform(10, 40) / np.abs(turns).sum())


def coil(rng: Generator) -> Floats:
    """An unsteady pen that now and then winds itself up."""
    count = rng.integers(60, 200)
    return steered(rng.normal(0, 0.06, count).cumsum() + rng.normal(0, rng.uniform(0, 0.35), count))


def steered(turns: Floats) -> Floats:
    headings = turns.cumsum()
    path: Floats = np.column_stack([np.cos(headings), np.sin(headings)]).cumsum(axis=0)
    return path


def swing(rng: Generator) -> Floats:
    """The wrist and the fingers, each swinging at rates of their own."""
    phases = np.linspace(0, 1, 120)[:, None, None] * rng.uniform(4, 32, (2, 3)) + rng.uniform(0, 7, (2, 3))
    path: Floats = (np.sin(phases) * rng.uniform(0.2, 1, (2, 3))).sum(axis=2)
    return path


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
