"""A page as registration sees it: small, evenly lit, and without the desk around it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.imaging.page import Page

GLANCE_SIDE = 200  # pixels along a square of the area at which the sheet is looked for
SMALLEST_SIDE = 64  # pixels; optical flow needs some
WIDEST_INK = 0.05  # of the side: what is dark and wider is a desk, a hand or a shadow
DESK = 0.45  # of the paper's brightness: what is darker is not paper
THIN = 7  # pixels across the lines that set the contrast; a black bar would leave faint print faint
FAINTEST_PRINT = 40  # of 255: contrast is raised no further, so that bare paper stays bare
GRAIN = 4  # of 255: how far bare paper varies
INKED = 128
SPECKS = 0.001  # the share of a blank page that may be inked


@dataclass(frozen=True)
class Sketch:
    darkness: Raster  # at full contrast, and 0 off the paper
    paper: Raster  # the paper's brightness, and 0 off it
    origin: Floats  # of its top left corner, in the page's own units
    scale: float  # those units to one of its pixels

    def places_of(self, points: Floats) -> Floats:
        """From the page's own units to its pixels."""
        return np.asarray((points - self.origin) / self.scale, np.float32)

    @property
    def to_page(self) -> Floats:
        """The way back, as a homography."""
        return np.array([[self.scale, 0, self.origin[0]], [0, self.scale, self.origin[1]], [0, 0, 1]])

    def warped(self, homography: Floats, onto: Sketch, flow: Floats | None = None) -> Sketch:
        """Laid over another sketch, from which the flow and then the homography lead to this one."""
        places = pixel_grid(onto.darkness) + 0.5
        if flow is not None:
            places += cv2.resize(flow, onto.darkness.shape[::-1])
        xs, ys = cv2.split(cv2.perspectiveTransform(places, homography) - 0.5)
        darkness = cv2.remap(self.darkness, xs, ys, cv2.INTER_LINEAR)
        return Sketch(darkness, cv2.remap(self.paper, xs, ys, cv2.INTER_NEAREST), onto.origin, onto.scale)


def sketch_of(page: Page, side: float) -> Sketch:
    """The sheet alone, with the area of a square of this side."""
    left, top, right, bottom = sheet_in(page.grey)
    sheet = page.grey[top:bottom, left:right]
    zoom = side / math.sqrt(sheet.size)
    grey = resized(sheet, zoom)
    missing = [max(0, SMALLEST_SIDE - length) for length in grey.shape]
    grey = cv2.copyMakeBorder(grey, 0, missing[0], 0, missing[1], cv2.BORDER_REPLICATE)
    paper = paper_under(grey)
    darkness = cv2.divide(cv2.subtract(paper, grey), paper, scale=255)  # shade dims ink and paper alike
    lines = cv2.morphologyEx(darkness, cv2.MORPH_TOPHAT, square(THIN))
    gain = 255 / max(float(np.quantile(lines[::2, ::2], 0.995)), FAINTEST_PRINT)
    grain = GRAIN + cv2.mean(darkness.clip(0, 3 * GRAIN), paper)[0]
    darkness = cv2.addWeighted(darkness, gain, darkness, 0, -gain * grain)
    return Sketch(darkness, paper, np.array([left, top]) * page.scale, page.scale / zoom)


def sheet_in(grey: Raster) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of all that may be paper."""
    small = resized(grey, GLANCE_SIDE / math.sqrt(grey.size))
    x, y, width, height = cv2.boundingRect(cv2.morphologyEx(paper_under(small), cv2.MORPH_OPEN, square(THIN)))
    if not width:
        return 0, 0, grey.shape[1], grey.shape[0]
    steps = np.divide(grey.shape, small.shape)[[1, 0, 1, 0]]
    edges = np.array([x - 2, y - 2, x + width + 2, y + height + 2]) * steps
    left, top, right, bottom = edges.clip(0).astype(int).tolist()
    return left, top, right, bottom


def paper_under(grey: Raster) -> Raster:
    """The page without its ink, and 0 where it is too dark to be paper."""
    width = int(WIDEST_INK * math.sqrt(grey.size)) | 1
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, square(width))
    is_lit = (paper > DESK * np.quantile(paper[::4, ::4], 0.95)).astype(np.uint8)
    on_paper: Raster = paper * cv2.erode(is_lit, square(3))
    return on_paper


def is_blank(page: Page) -> bool:
    return bool(np.mean(sketch_of(page, 2 * GLANCE_SIDE).darkness > INKED) < SPECKS)


def square(side: int) -> Raster:
    return np.ones((side, side), np.uint8)


def pixel_grid(raster: Raster) -> Floats:
    """(rows, columns, 2): each pixel's x and y."""
    return cv2.merge(np.meshgrid(*(np.arange(length, dtype=np.float32) for length in raster.shape[::-1])))


def resized(raster: Raster, zoom: float) -> Raster:
    size = [max(1, round(length * zoom)) for length in raster.shape[::-1]]
    return cv2.resize(raster, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)
