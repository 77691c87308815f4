"""A page as registration sees it: small, evenly lit, and without the desk around it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.imaging.flatten import flatten
from inkdigit.imaging.page import Page

DESK = 0.5  # of the paper's brightness: what is darker, over a wide area, is not paper
FAINTEST_PRINT = 40  # of 255: contrast is raised no further, so that bare paper stays bare
SPECKS = 0.001  # the share of a blank page that may be dark
GLANCE_SIDE = 400  # pixels
SMALLEST_SIDE = 64  # pixels; optical flow needs some


@dataclass(frozen=True)
class Sketch:
    darkness: Raster  # at full contrast, and 0 off the paper
    paper: Raster  # the paper's brightness, and 0 off it
    scale: float  # the page's own units to one of these pixels

    def warped(self, homography: Floats, onto: Sketch, flow: Floats | None = None) -> Sketch:
        """Laid over another sketch, from which the flow and then the homography lead to this one."""
        places = pixel_grid(onto.darkness) + 0.5
        if flow is not None:
            places += cv2.resize(flow, onto.darkness.shape[::-1])
        xs, ys = cv2.split(cv2.perspectiveTransform(places, homography) - 0.5)
        darkness = cv2.remap(self.darkness, xs, ys, cv2.INTER_LINEAR)
        return Sketch(darkness, cv2.remap(self.paper, xs, ys, cv2.INTER_NEAREST), onto.scale)


def sketch_of(page: Page, side: float) -> Sketch:
    zoom = side / math.sqrt(page.grey.size)
    grey = resized(page.grey, zoom)
    missing = [max(0, SMALLEST_SIDE - length) for length in grey.shape]
    grey = cv2.copyMakeBorder(grey, 0, missing[0], 0, missing[1], cv2.BORDER_REPLICATE)
    flat = flatten(grey)
    paper = cv2.resize(flat.paper, grey.shape[::-1])
    lit = (paper > DESK * np.quantile(paper[::8, ::8], 0.95)).astype(np.uint8)
    on_paper = cv2.erode(lit, np.ones((7, 7), np.uint8))
    darkness = flat.darkness * on_paper
    gain = 255 / max(float(np.quantile(darkness[::2, ::2], 0.995)), FAINTEST_PRINT)
    darkness = cv2.addWeighted(darkness, gain, darkness, 0, -gain * flat.grain)
    return Sketch(darkness, paper * on_paper, page.scale / zoom)


def pixel_grid(raster: Raster) -> Floats:
    """(rows, columns, 2): each pixel's x and y."""
    return np.dstack(np.meshgrid(*(np.arange(length, dtype=np.float32) for length in raster.shape[::-1])))


def resized(raster: Raster, zoom: float) -> Raster:
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    size = [max(1, round(length * zoom)) for length in raster.shape[::-1]]
    return cv2.resize(raster, size, interpolation=method)


def is_blank(page: Page) -> bool:
    return bool(np.mean(sketch_of(page, GLANCE_SIDE).darkness > 128) < SPECKS)
