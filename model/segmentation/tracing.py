"""From the page network's maps to regions and rules: each is a connected component of its map."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.common.errors import require
from inkdigit.ink.region import Region
from inkdigit.segmentation import maps as outputs
from inkdigit.segmentation.maps import CORE_HEIGHT, CORE_INSET, Maps

LEVELS = (0.2, 0.45, 0.62)  # chances of a core. What is only possible is read too, and then judged
CLEAR_RULE = 0.75  # the chances across a rule add up to at least this, along most of it
SHORTEST_RULE = 4  # cells: about a digit's height
KNOT = 2  # digit heights between the points of a region's path
MAX_REGIONS = 10_000


class Component(NamedTuple):
    """Each array has a value for each column of cells that it reaches into."""

    path: Floats  # the centre of its mass there
    mass: Floats
    means: Floats  # of all outputs, over the whole of it


def components(labels: Integers, chances: Floats, values: Floats) -> Iterator[Component]:
    ys, xs = np.nonzero(labels)
    if not len(ys):
        return
    keys = labels[ys, xs].astype(np.int64) * labels.shape[1] + xs
    order = np.argsort(keys, kind="stable")
    ys, xs, keys = ys[order], xs[order], keys[order]
    columns = np.flatnonzero(np.diff(keys, prepend=-1))
    firsts = np.flatnonzero(np.diff(keys[columns] // labels.shape[1], prepend=-1))
    weights = chances[ys, xs].astype(float)
    mass = np.add.reduceat(weights, columns)
    path = xs[columns] + 0.5 + 1j * (np.add.reduceat(weights * ys, columns) / mass + 0.5)
    means = np.add.reduceat(values[ys, xs] * weights[:, None], columns[firsts])
    means /= np.add.reduceat(mass, firsts)[:, None]
    means[:, outputs.CORE] = np.maximum.reduceat(weights, columns[firsts])
    for first, end, mean in zip(firsts, [*firsts[1:], len(mass)], means, strict=True):
        yield Component(path[first:end], mass[first:end], mean)


def labelled(chances: Floats, least: float, neighbours: int = 4) -> Integers:
    return cv2.connectedComponents((chances > least).view(np.uint8), connectivity=neighbours)[1]


def regions_in(maps: Maps) -> list[Region]:
    chances = np.ascontiguousarray(maps.values[..., outputs.CORE])
    # A patch of cells is one region, unless it holds several that are likelier. Those are looked at in turn.
    labels, wanted = np.zeros(chances.shape, np.int32), np.ones(chances.shape, bool)
    levels = [labelled(chances, least) for least in LEVELS]
    message = f"A page may hold at most {MAX_REGIONS:,} numbers and words."
    require(max(each.max() for each in levels) <= MAX_REGIONS, message, "too_many_marks")
    for number, patches in enumerate(levels):
        whole = np.arange(patches.max() + 1) > 0
        for higher in levels[number + 1 :]:
            owners = np.zeros(higher.max() + 1, int)
            owners[higher] = patches
            whole &= np.bincount(owners[1:], minlength=len(whole)) <= 1
        taken = wanted & whole[patches]
        labels[taken], wanted[taken] = patches[taken] + number * MAX_REGIONS, False
    return [region_of(core, maps) for core in components(labels, chances, maps.values)]


def region_of(core: Component, maps: Maps) -> Region:
    height = float(maps.heights(core.means[outputs.LOG_HEIGHT]))
    cells = height / abs(maps.cell)
    xs, ys = core.path.real, core.path.imag
    # A column at either end is as much a part of the core as its mass is full.
    ends = np.minimum(core.mass[[0, -1]] / (CORE_HEIGHT * cells), 1) - 0.5 + CORE_INSET * cells
    knots = np.linspace(xs[0] - ends[0], xs[-1] + ends[1], 2 + int(len(xs) / cells / KNOT))
    # Around each knot, the straight line that fits best; the prior of a level one steadies short cores.
    offsets = (xs - knots[:, None]) / cells
    weights = core.mass * np.exp(-np.square(offsets / KNOT))
    weights /= weights.sum(axis=1, keepdims=True)
    mean_x, mean_y = (weights * offsets).sum(axis=1), weights @ ys
    centred = offsets - mean_x[:, None]
    slopes = (weights * centred) @ ys / ((weights * centred**2).sum(axis=1) + 0.15)
    path = maps.to_page(knots + 1j * (mean_y - slopes * mean_x))
    presence, wordiness = core.means[[outputs.CORE, outputs.WORD]].tolist()
    return Region(path, height, maps.cell / abs(maps.cell), presence, wordiness)


def rules_in(maps: Maps) -> tuple[list[Floats], list[Floats]]:
    """The paths of the level rules, and of the upright ones, which are traced in the transposed map."""

    def traced(chances: Floats) -> list[Floats]:
        found = components(labelled(chances, 0.3, 8), chances, chances[..., None])
        return [
            each.path for each in found if len(each.path) >= SHORTEST_RULE and each.mass.mean() > CLEAR_RULE
        ]

    level = traced(np.ascontiguousarray(maps.values[..., outputs.LEVEL_RULE]))
    upright = traced(np.ascontiguousarray(maps.values[..., outputs.UPRIGHT_RULE].T))
    return [maps.to_page(path) for path in level], [maps.to_page(1j * path.conj()) for path in upright]
