"""The writing in a picture."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.imaging.flatten import FlatPage, shrunk
from inkdigit.imaging.photo import ink_strength
from inkdigit.ink.ink import Bitmap, bounds
from inkdigit.ink.line import Line
from inkdigit.reading.layout.ink import marks_in
from inkdigit.reading.layout.marks import Marks
from inkdigit.reading.layout.writing import Cutting, Part, Writing, homography

SEARCH_SIDE = 800  # pixels along a square of the area at which marks are looked for
TINY = 9  # pixels: characters that are lower than this there are looked for again at full size
SPECKS = 50  # more dots than this may be writing that is too small to show its shape
ENOUGH_DETAIL = 64  # pixels of a line's height: a larger one is cut from the reduced page
MARGIN = 0.2  # line heights
BESIDE_TABLES = 0.7  # of the darkest ink on the whole page: what the rest is measured against, at least
HALO = np.ones((5, 5), np.uint8)  # a mark's blurred rim reaches about this far beyond it


class Search(NamedTuple):
    factor: int  # by which the page was reduced
    reduced: Raster
    marks: Marks


def are_tiny(marks: Marks) -> bool:
    several = np.count_nonzero(~marks.dots) > 2 or len(marks) > SPECKS
    return bool(several and marks.typical < TINY)


class PictureWriting(Writing):
    def __init__(
        self, page: FlatPage, scale: float, tables: Sequence[Floats] = (), is_crop: bool = False
    ) -> None:
        """`scale` is the input's units to a pixel, and `tables` are the outlines of what to leave out."""
        super().__init__()
        self.page, self.darkness, self.scale, self.least_peak = page, page.darkness, scale, 0.0
        if tables:
            self.darkness = page.darkness.copy()
            self.least_peak = BESIDE_TABLES * ink_strength(page.darkness[::2, ::2])
            for outline in tables:
                cv2.fillPoly(self.darkness, [outline.round().astype(np.int32)], 0)
        # In a crop, writing and pattern touch, and only the line reader can tell them apart.
        self.crop = Line(Bitmap(page.darkness), np.diag([scale, scale, 1])) if is_crop else None

    @cached_property
    def search(self) -> Search:
        """Made only when it is asked for, which for a crop is seldom."""
        reduction = min(max(1, round(math.sqrt(self.darkness.size) / SEARCH_SIDE)), *self.darkness.shape)
        for factor in dict.fromkeys([reduction, 1]):
            reduced = shrunk(self.darkness, factor)
            marks = marks_in(reduced, self.page, self.least_peak)
            if self.crop or not are_tiny(marks):
                break
        return Search(factor, reduced, marks)

    @cached_property
    def marks(self) -> Marks:
        return self.search.marks

    def is_tiny(self) -> bool:
        return not self.crop and are_tiny(self.marks)

    def may_lie_sideways(self) -> bool:
        height, width = self.darkness.shape
        return not (self.crop and width > height) and super().may_lie_sideways()

    def longest(self, turned: int, count: int) -> list[Line]:
        return [self.crop] if self.crop and not turned else super().longest(turned, count)

    def rows(self, turned: int = 0) -> list[list[Cutting]]:
        return (
            [[Cutting([self.crop], doubtful=False, may_be_blank=True)]]
            if self.crop and not turned
            else super().rows(turned)
        )

    def only_line(self) -> Line | None:
        return self.crop or super().only_line()

    def cut(self, parts: list[Part]) -> list[list[Line]]:
        owners = np.zeros(self.search.reduced.shape, np.uint16)
        for number, part in enumerate(parts, 1):
            owners.ravel()[part.origins] = number
        return [
            [self.line(part, view, owners, number) for view in part.views]
            for number, part in enumerate(parts, 1)
        ]

    def line(self, part: Part, view: Floats, owners: Raster, number: int) -> Line:
        factor, reduced, marks = self.search
        y, x = np.divmod(part.origins, owners.shape[1])
        low, high = bounds(np.column_stack([x, y]) @ view)
        height = high[1] - low[1] + 1
        # Dashes alone are given the room of a character, from which the reader takes its scale.
        margin = math.ceil(max(MARGIN * height, (marks.typical - 3 * height) / 2)) + 1
        corner = np.floor(low + 1e-6) - margin
        size = np.ceil(high - corner).astype(int) + margin + 1
        back = homography(view, corner)
        near = warped(owners, back, size, cv2.INTER_NEAREST)
        own = cv2.dilate((near == number).view(np.uint8), HALO[1:-1, 1:-1])
        foreign = cv2.dilate(((near > 0) & (near != number)).view(np.uint8), HALO) > own
        zoom = factor if height < ENOUGH_DETAIL else 1
        back[:2, 2] *= zoom
        crop = warped(self.darkness if zoom > 1 else reduced, back, zoom * size, cv2.INTER_LINEAR)
        crop[foreign.repeat(zoom, axis=0).repeat(zoom, axis=1)] = 0
        scale = self.scale * factor / zoom
        return Line(Bitmap(crop), np.diag([scale, scale, 1]) @ back)


def warped(raster: Raster, back: Floats, size: Floats, interpolation: int) -> Raster:
    return cv2.warpAffine(raster, back[:2], size.tolist(), flags=interpolation | cv2.WARP_INVERSE_MAP)
