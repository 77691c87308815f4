"""The writing in a picture."""

import math

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.imaging.flatten import FlatPage, shrunk
from inkdigit.ink.ink import Bitmap, bounds
from inkdigit.ink.line import Line
from inkdigit.reading.layout.ink import marks_in
from inkdigit.reading.layout.writing import Cutting, Part, Writing, homography

SEARCH_SIDE = 800  # pixels along a square of the area at which marks are looked for
TINY = 9  # pixels: characters that are lower than this there are looked for again at full size
ENOUGH_DETAIL = 64  # pixels of a line's height: a larger one is cut from the reduced page
MARGIN = 0.2  # line heights
CROP_HEIGHT = 100  # pixels: a higher picture is not taken for a line that someone has cut out already
HALO = np.ones((5, 5), np.uint8)  # a mark's blurred rim reaches about this far beyond it


class PictureWriting(Writing):
    def __init__(self, page: FlatPage, scale: float) -> None:
        """`scale` is the input's units to a pixel."""
        self.darkness, self.scale = page.darkness, scale
        for self.factor in dict.fromkeys([max(1, round(math.sqrt(page.darkness.size) / SEARCH_SIDE)), 1]):
            self.reduced = shrunk(page.darkness, self.factor)
            self.marks = marks_in(self.reduced, page.paper)
            if not self.is_tiny():
                break

    def is_tiny(self) -> bool:
        marks = self.marks
        return np.count_nonzero(~marks.doubtful) > 2 and marks.typical < TINY

    def rows(self, turned: int = 0) -> list[list[Cutting]]:
        whole = None if turned else self.as_one_crop()
        return [[Cutting([whole], doubtful=False)]] if whole else super().rows(turned)

    def only_line(self) -> Line | None:
        return self.as_one_crop() or super().only_line()

    def as_one_crop(self) -> Line | None:
        """In a field cut from a form, writing and pattern touch, and only the line reader can part them."""
        height = len(self.darkness)
        if height > CROP_HEIGHT or not len(self.marks) or self.marks.typical < 0.3 * height:
            return None
        return Line(Bitmap(self.darkness), np.diag([self.scale, self.scale, 1]))

    def cut(self, parts: list[Part]) -> list[list[Line]]:
        owners = np.zeros(self.reduced.shape, np.uint16)
        for number, part in enumerate(parts, 1):
            owners.ravel()[part.origins] = number
        return [
            [self.line(part, view, owners, number) for view in part.views]
            for number, part in enumerate(parts, 1)
        ]

    def line(self, part: Part, view: Floats, owners: Raster, number: int) -> Line:
        y, x = np.divmod(part.origins, owners.shape[1])
        low, high = bounds(np.column_stack([x, y]) @ view)
        height = high[1] - low[1] + 1
        margin = math.ceil(MARGIN * height) + 1
        corner = np.floor(low + 1e-6) - margin
        size = np.ceil(high - corner).astype(int) + margin + 1
        back = homography(view, corner)
        near = warped(owners, back, size, cv2.INTER_NEAREST)
        own = cv2.dilate((near == number).view(np.uint8), HALO[1:-1, 1:-1])
        foreign = cv2.dilate(((near > 0) & (near != number)).view(np.uint8), HALO) > own
        zoom = self.factor if height < ENOUGH_DETAIL else 1
        back[:2, 2] *= zoom
        crop = warped(self.darkness if zoom > 1 else self.reduced, back, zoom * size, cv2.INTER_LINEAR)
        crop[foreign.repeat(zoom, axis=0).repeat(zoom, axis=1)] = 0
        scale = self.scale * self.factor / zoom
        return Line(Bitmap(crop), np.diag([scale, scale, 1]) @ back)


def warped(raster: Raster, back: Floats, size: Floats, interpolation: int) -> Raster:
    return cv2.warpAffine(raster, back[:2], size.tolist(), flags=interpolation | cv2.WARP_INVERSE_MAP)
