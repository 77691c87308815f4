"""Regions as they lie on the dewarped page, in digit heights."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from inkdigit.ink.region import Region
from inkdigit.segmentation.dewarping import Dewarping

ENOUGH = 8


class Item(NamedTuple):
    left: float
    right: float
    first_y: float  # where it starts
    last_y: float
    height: float
    region: Region

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.first_y + self.last_y) / 2

    @property
    def is_number(self) -> bool:
        return self.region.presence > 0.5 and not self.region.is_word


def items_of(regions: list[Region], flat: Dewarping) -> list[Item]:
    """Where a page has enough regions to show how it lies, they take their headings from it."""
    ends = flat.from_page(np.array([(each.path[0], each.path[-1]) for each in regions]))
    if len(regions) >= ENOUGH:
        headings = flat.headings_at(ends.mean(axis=1)).tolist()
        regions = [
            replace(region, heading=heading) for region, heading in zip(regions, headings, strict=True)
        ]
    return [
        Item(first.real, last.real, first.imag, last.imag, region.height / abs(flat.unit), region)
        for (first, last), region in zip(ends.tolist(), regions, strict=True)
    ]


def from_the_left(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.left)


def numbers_among(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.is_number]


def mean_y(items: list[Item]) -> float:
    counted = numbers_among(items) or items
    return sum(item.y for item in counted) / len(counted)
