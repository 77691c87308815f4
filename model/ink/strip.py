"""A line's ink as the line network sees it: a grey strip of a standard height, and its features."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.ink import Drawing, Ink, bounds

HEIGHT = 40  # pixels
STEP = 4  # pixels along the side of a cell of features
WIDTH_STEP = 8  # pixels: widths are rounded up to this, so that more strips can share a batch
ROWS = HEIGHT // STEP
CHANNELS = 9  # eight directions of edges, and darkness
BODY = 24  # pixels of the strip that the middle nine tenths of the writing take up
MARGIN = 10  # pixels of paper before and after the line
TALLEST_PICTURE = 72  # pixels; a taller picture of a line is shrunk first
WIDEST_PICTURE = 30_000  # pixels; OpenCV remaps no more than 32,767
FAINTEST_INK = 36  # of 255: contrast is not raised further, so that bare paper stays bare
PALE = 80  # of 255: the band is measured on what is darker than this
DRAWING_HEIGHT = 52  # pixels
DRAWING_PEN = 2  # OpenCV's thickness, which is three pixels
LONGEST = 400  # line heights; a longer line is squeezed


@dataclass(frozen=True)
class Picture:
    """Ink from 0 to 255, with `pixel = (point − origin) × scale` for a point of its line."""

    darkness: Raster
    scale: float = 1
    origin: tuple[float, float] = (0, 0)

    def to_line(self, left: float, top: float, right: float, bottom: float) -> tuple[float, ...]:
        x, y = self.origin
        return x + left / self.scale, y + top / self.scale, x + right / self.scale, y + bottom / self.scale


@dataclass(frozen=True)
class Band:
    """Where the writing runs through a picture."""

    middle: Floats  # y at each x: hands drift up and down
    height: float  # of the middle nine tenths of the writing

    @property
    def zoom(self) -> float:
        return BODY / self.height

    def to_strip(self, x: Floats) -> Floats:
        return x * self.zoom + MARGIN

    def to_picture(self, x: Floats) -> Floats:
        return (x - MARGIN) / self.zoom


class Framed(NamedTuple):
    picture: Picture
    band: Band

    def strip(self, rise: float = 0, stretch: float = 1) -> Raster:
        """The band, straightened and scaled. `rise`, in pixels, and `stretch` frame it differently."""
        darkness, band = self.picture.darkness, self.band
        width = WIDTH_STEP * math.ceil((darkness.shape[1] * band.zoom + 2 * MARGIN) / WIDTH_STEP)
        xs = band.to_picture(np.arange(width, dtype=np.float32) + 0.5) - 0.5
        middle = band.middle[xs.astype(int).clip(0, len(band.middle) - 1)]
        down = (np.arange(HEIGHT, dtype=np.float32) + (0.5 - HEIGHT / 2 + rise)) / (band.zoom * stretch) - 0.5
        if band.zoom < 0.8:  # or thin lines would fall between the samples
            darkness = cv2.GaussianBlur(darkness, (5, 5), 0.4 / band.zoom)
        return cv2.remap(darkness, np.tile(xs, (HEIGHT, 1)), middle + down[:, None], cv2.INTER_LINEAR)


def framed(ink: Ink) -> Framed:
    picture = drawn(ink) if isinstance(ink, Drawing) else contrasted(ink.darkness)
    return Framed(picture, band_of(picture.darkness))


def drawn(drawing: Drawing) -> Picture:
    low, high = bounds(drawing.points)
    width, height = (high - low).tolist()
    # A lone dash has no height to go by.
    reach = np.maximum.reduceat(drawing.points, drawing.starts) - np.minimum.reduceat(
        drawing.points, drawing.starts
    )
    scale = DRAWING_HEIGHT / max(height, float(reach.max(axis=1).min()), width / LONGEST, 1e-300)
    margin = 8
    canvas = np.zeros((int(height * scale) + 2 * margin, int(width * scale) + 2 * margin), np.uint8)
    pixels = ((drawing.points - low) * scale + margin).round().astype(np.int32)
    strokes = [stroke if len(stroke) > 1 else stroke[[0, 0]] for stroke in drawing.per_stroke(pixels)]
    cv2.polylines(canvas, strokes, False, 255, DRAWING_PEN)
    dots = [stroke for stroke, size in zip(strokes, reach.max(axis=1), strict=True) if size * scale < 3]
    cv2.polylines(canvas, dots, False, 255, 2 * DRAWING_PEN)
    return Picture(canvas, scale, tuple((low - margin / scale).tolist()))


def contrasted(darkness: Raster) -> Picture:
    """With the paper at 0 and the darkest ink at 255. Nothing is thresholded, so nothing is lost."""
    scale = min(1, TALLEST_PICTURE / len(darkness), WIDEST_PICTURE / darkness.shape[1])
    if scale < 1:
        size = [max(1, round(side * scale)) for side in darkness.shape[::-1]]
        darkness = cv2.resize(darkness, size, interpolation=cv2.INTER_AREA)
    counts = cv2.calcHist([darkness], [0], None, [256], [0, 256]).ravel().cumsum()
    paper, ink = np.searchsorted(counts, [0.4 * darkness.size, darkness.size - 0.5 * min(darkness.shape)])
    gain = 255 / max(int(ink - paper), FAINTEST_INK)
    return Picture(cv2.addWeighted(darkness, gain, darkness, 0, -gain * int(paper)), scale)


def band_of(darkness: Raster) -> Band:
    """Measured on the upright edges of dark ink, which rules and the paper's pattern hardly have."""
    rows, columns = darkness.shape
    dark = np.maximum(darkness, PALE).astype(np.int16) - PALE
    edges = np.zeros(darkness.shape, np.float32)
    edges[:, 1:] = np.abs(np.diff(dark))
    total, ys = float(edges.sum()), np.arange(rows, dtype=np.float32) + 0.5
    if not total:
        return Band(np.full(columns, rows / 2, np.float32), max(rows, columns / LONGEST))
    # The mean y of the edges nearby; far from any, that of them all.
    sums = np.stack([ys @ edges, edges.sum(axis=0)])
    sums += 0.02 * sums.mean(axis=1, keepdims=True)
    box = (int(3 * spread(edges.sum(axis=1))) | 1, 1)
    weighted, weight = cv2.blur(cv2.blur(sums, box), box)
    middle = weighted / weight
    offsets = (ys[:, None] + (rows - middle)).astype(np.intp)
    height = spread(np.bincount(offsets.ravel(), edges.ravel()))
    # A lone dash or dot is not to be blown up to a digit's height.
    outline = total + np.abs(np.diff(dark, axis=0)).sum()
    pen = float(2 * dark.sum() / outline)
    return Band(middle, max(height, 4 * pen, rows / 5, columns / LONGEST, 4))


def spread(profile: Floats) -> float:
    """The length that holds the middle nine tenths of a profile."""
    running = np.append(0, profile.cumsum())
    first, last = np.interp([0.05 * running[-1], 0.95 * running[-1]], running, np.arange(len(running)))
    return float(last - first)


def strip_features(strips: Raster) -> Floats:
    """(lines, columns, 10, 9) from (lines, 40, width): each cell's edges by direction, and its ink."""
    features = np.empty((len(strips), strips.shape[2] // STEP, ROWS, CHANNELS), np.float32)
    for strip, cells in zip(strips, features, strict=True):
        dx, dy = cv2.spatialGradient(strip)
        across, down = np.abs(dx), np.abs(dy)
        left, up = -dx, -dy
        straight = [dx - down, dy - across, left - down, up - across]
        diagonal = [np.minimum(*pair) for pair in ((dx, dy), (left, dy), (left, up), (dx, up))]
        planes = cv2.merge([*straight, *diagonal, strip.astype(np.int16)]).clip(0, 32767)
        halved = cv2.pyrDown(planes)
        pairs = halved[::2] + halved[1::2]
        cells[:] = (pairs[:, ::2] + pairs[:, 1::2]).swapaxes(0, 1)
    features *= 1 / 400  # which brings a clear edge to about 1
    return np.sqrt(features, out=features)


def side_by_side(strips: Sequence[Raster]) -> Raster:
    """(lines, 40, width), with paper after the shorter ones."""
    batch = np.zeros((len(strips), HEIGHT, max(strip.shape[1] for strip in strips)), np.uint8)
    for strip, place in zip(strips, batch, strict=True):
        place[:, : strip.shape[1]] = strip
    return batch
