"""A simulated hand: it never follows a skeleton the same way twice. Strokes are (points, 2), about 1 high."""

import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats
from inkdigit.data.synthetic.skeletons import Skeleton, Stroke
from inkdigit.ink.ink import Drawing, rotation


def write(skeleton: Skeleton, rng: Generator) -> Drawing:
    path = pen_path(skeleton, rng)
    return Drawing(tremble(lean(path.points, rng), rng), path.starts)


def pen_path(skeleton: Skeleton, rng: Generator) -> Drawing:
    """The character alone, before it takes on a writer's slant and width."""
    sloppiness = rng.uniform(0.4, 1.5)
    strokes = [follow(stroke, sloppiness, rng) for stroke in skeleton]
    if len(strokes) > 1 and rng.random() < 0.06:  # a fast hand does not lift the pen
        strokes[:2] = [np.vstack(strokes[:2])]
    drawing = Drawing.of(strokes)
    return Drawing(warp(drawing.points, sloppiness, rng), drawing.starts)


def follow(stroke: Stroke, sloppiness: float, rng: Generator) -> Floats:
    noise = rng.normal(0, sloppiness, (len(stroke.knots) + 2, 2))
    # Neighbouring knots share part of their error, and the whole stroke lands a little off.
    points: Floats = stroke.spline @ (stroke.knots + 0.038 * (noise[1:-1] + noise[2:]) + 0.04 * noise[0])
    if len(points) > 10 and rng.random() < 0.25:  # speed rounds the corners
        points[2:-2] = (points[:-4] + points[1:-3] + points[2:-2] + points[3:-1] + points[4:]) / 5
    return finish(finish(points[::-1], rng)[::-1], rng)


def finish(points: Floats, rng: Generator) -> Floats:
    """End the stroke early, late, or with the hook of a pen that is already moving on."""
    chance = rng.random()
    if chance < 0.2 and len(points) > 15:
        to_go = np.hypot(*np.diff(points[:-6:-1], axis=0).T).cumsum()
        return points[: len(points) - np.searchsorted(to_go, rng.uniform(0.05, 0.3))]
    if 0.2 <= chance < 0.35:
        heading = points[-1] - points[-2]
        return np.vstack([points, points[-1] + heading * rng.uniform(0, 0.14) / (np.hypot(*heading) + 1e-9)])
    if 0.35 <= chance < 0.47:
        return np.vstack([points, points[-1] + rng.normal(0, 0.065, 2)])
    if 0.47 <= chance < 0.54:
        return np.vstack([points, tail(points, rng)])
    return points


def tail(points: Floats, rng: Generator) -> Floats:
    """The curl that a pen drags behind it when it is lifted too slowly."""
    across, down = points[-1] - points[-2]
    headings = np.arctan2(down, across) + np.linspace(0.3, 1, 5) * rng.uniform(-3.2, 3.2)
    steps = np.column_stack([np.cos(headings), np.sin(headings)]) * rng.uniform(0.02, 0.06)
    curl: Floats = points[-1] + steps.cumsum(axis=0)
    return curl


def warp(points: Floats, strength: float, rng: Generator) -> Floats:
    """Bend the paper with a few long waves, which makes heads, loops and tails larger or smaller."""
    waves = np.sin(points @ rng.normal(0, 3.0, (2, 4)) + rng.uniform(0, 2 * np.pi, 4))
    warped: Floats = points + waves @ rng.normal(0, 0.028 * strength, (4, 2))
    return warped


def lean(points: Floats, rng: Generator) -> Floats:
    width, slant, angle = np.exp(rng.normal(0.03, 0.24)), rng.normal(-0.1, 0.2), rng.normal(0, 0.11)
    leaning: Floats = points @ ([[width, 0], [slant, 1]] @ rotation(angle))
    return leaning


def tremble(points: Floats, rng: Generator) -> Floats:
    """What a mouse, a finger or a coarse tablet adds."""
    chance = rng.random()
    if chance < 0.12:
        return points + rng.normal(0, rng.uniform(0.004, 0.016), points.shape)
    if chance < 0.2:
        grid = rng.uniform(0.03, 0.1)
        snapped: Floats = np.round(points / grid) * grid
        return snapped
    return points
