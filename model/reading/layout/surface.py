"""What the writing lies on: how bright and how rough the page is, block by block."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Mask, Raster
from inkdigit.imaging.flatten import FlatPage, twists
from inkdigit.ink.rasters import quantile
from inkdigit.reading.layout.marks import Marks

BLOCK = 8  # pixels along a block
SHADE, DESK = 0.7, 0.3  # of the lit paper: a darker background may be the desk, or most likely is
ROUGHEST = 3  # times the grain of the lighter half of the pixels, which has no ink
ROUGH = 4  # of 255: the least grain of a desk
UNLIKE = 0.5  # the logarithm of a ratio of heights, at which a mark is unlike the other writing


def light_on(blocks: Raster, page: FlatPage) -> Floats:
    """As a share of the lit paper's."""
    return cv2.resize(page.paper, blocks.shape[::-1]) / max(quantile(page.paper[::4], 0.95), 1)


@dataclass(frozen=True)
class Surface:
    light: Floats  # as a share of the lit paper's
    lit: Mask  # where the sheet surely is
    desk_grain: Raster  # paper in the shade is smooth, but wood and cloth are not
    fine_grain: float  # about the standard deviation of bare paper's darkness, even on squared paper
    most_grain: float  # what seems rougher than this is dense writing

    @staticmethod
    def of(darkness: Raster, page: FlatPage) -> Surface:
        blocks, most = darkness[::BLOCK, ::BLOCK], ROUGHEST * page.grain
        light = light_on(blocks, page)
        lit = cv2.erode((light > SHADE).view(np.uint8), np.ones((3, 3), np.uint8)) > 0
        lit |= not lit.any()
        grain = min(max(1, quantile(twists(darkness, BLOCK)[lit], 0.6)), most)
        return Surface(light, lit, np.zeros_like(blocks), grain, most)

    def with_desk(self, darkness: Raster) -> Surface:
        """For a page whose rulings are gone, since squares in the shade are as rough as a desk."""
        texture = cv2.dilate(cv2.medianBlur(darkness[::BLOCK, ::BLOCK], 11), np.ones((9, 9), np.uint8))
        return replace(self, desk_grain=cv2.addWeighted(texture, 1, texture, 0, -self.fine_grain) * ~self.lit)

    def grain(self, darkness: Raster) -> float:
        """As `fine_grain`, but it also sees coarse mottle, and so the rulings must be gone."""
        spread = quantile(darkness[::BLOCK, ::BLOCK][self.lit], 0.72) / 0.58  # as for a normal distribution
        return min(max(self.fine_grain, spread), self.most_grain)

    def around(self, marks: Marks, values: Floats) -> Floats:
        """(4, marks): the blocks' values just outside the corners of each mark."""
        reach = BLOCK + np.minimum(marks.height[:, None] / 2, 2 * BLOCK)
        corners = np.array([marks.low - reach, marks.high + reach]) // BLOCK
        x, y = corners.clip(0, np.array(values.shape[::-1]) - 1).astype(int).transpose(2, 0, 1)
        found: Floats = values[y[:, None], x[None]]
        return found.reshape(4, -1)

    def is_beside_the_sheet(self, marks: Marks, slight: Mask, cut: Mask) -> Mask:
        """On a desk; or unlike the other writing, and in the shade or `cut` by the picture's edge."""
        light = self.around(marks, self.light)
        darkest, lightest = light.min(axis=0), light.max(axis=0)
        rough = self.around(marks, self.desk_grain).max(axis=0) > max(2 * self.fine_grain, ROUGH)
        desk = (darkest < DESK) | ((darkest < SHADE) & (rough | (darkest < SHADE * lightest)))
        exposed = cut | (darkest < SHADE)
        # All of the writing may lie in the shade, or have been cropped tightly.
        models = ~slight & ~desk & ~exposed if (~slight & ~exposed).any() else ~slight & ~desk
        usual = np.median(marks.height[models]) if models.any() else 1
        unlike = (np.abs(np.log(marks.height / usual)) > UNLIKE) | (
            cut & (np.count_nonzero(~slight & ~desk) < 2)
        )
        beside: Mask = desk | (exposed & unlike)
        return beside
