"""Resamples a table so that its rules are rows and columns of pixels, which undoes perspective and curl."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Mask, Raster
from inkdigit.reading.tables.grid import Grid, Rule, followed, usual

MARGIN = 0.5  # of a usual cell is kept around the table, for writing that crosses the frame


@dataclass(frozen=True)
class Ruling:
    """The rules that run one way, in the straight picture."""

    places: Integers  # for horizontal rules, their y
    drawn: Mask  # (rules, pixels along them)


@dataclass(frozen=True)
class Straight:
    darkness: Raster
    rows: Ruling
    columns: Ruling
    page_x: Floats  # where each pixel came from
    page_y: Floats
    page_shape: tuple[int, ...]

    def on_page(self, x: Integers, y: Integers) -> Floats:
        at = y.clip(0, len(self.darkness) - 1), x.clip(0, self.darkness.shape[1] - 1)
        return np.stack([self.page_x[at], self.page_y[at]], axis=-1)


def straightened(darkness: Raster, grid: Grid) -> Straight:
    (horizontal, down), (vertical, along) = with_margins(grid), with_margins(grid.transposed)
    wider = Grid(horizontal, vertical)
    x, y = wider.junctions
    ys, rows = sampled(wider.horizontal, x, along, down)
    xs, columns = sampled(wider.vertical, y.T, down, along)
    page_x, page_y = xs.T @ blend(along).T, blend(down) @ ys
    pixels = cv2.remap(darkness, page_x, page_y, cv2.INTER_LINEAR)
    return Straight(pixels, rows, columns, page_x, page_y, darkness.shape)


def with_margins(grid: Grid) -> tuple[list[Rule], Integers]:
    """The horizontal rules between two more that bound the straight picture, and their places in it."""
    heights, rules = grid.heights, grid.horizontal
    margin = round(MARGIN * usual(heights)) + 2
    places = np.cumsum([0, margin, *np.maximum(heights.round(), 1), margin]).astype(int)
    return [rules[0].shifted(-margin), *rules, rules[-1].shifted(margin)], places


def sampled(rules: list[Rule], junctions: Floats, along: Integers, places: Integers) -> tuple[Floats, Ruling]:
    """The rules' courses at each pixel along the straight picture, and the rules as it has them."""
    on_page = junctions @ blend(along).T
    courses, drawn = np.array([rule.course for rule in rules]), np.array([rule.drawn for rule in rules])
    return followed(courses, on_page).astype(np.float32), Ruling(places[1:-1], followed(drawn, on_page)[1:-1])


def blend(places: Integers) -> Floats:
    """(pixels, places): the weights that interpolate linearly between the places."""
    between = np.interp(np.arange(places[-1] + 1), places, np.arange(len(places)))
    weights: Floats = (1 - np.abs(between[:, None] - np.arange(len(places)))).clip(0).astype(np.float32)
    return weights
