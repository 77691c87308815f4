"""What is written on, as both networks look at it: at any scale, whether it is a picture or pen strokes."""

import math
import statistics
from abc import ABC, abstractmethod
from functools import cached_property

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.ink import Drawing
from inkdigit.ink.rasters import above, outlines, quantile
from inkdigit.ink.region import Region
from inkdigit.ink.strip import FAINTEST_INK, HEIGHT, Framing, contrasted

FIRST_SIDE = 288  # pixels along a square of the area in which writing is first looked for
COARSER = 3  # from one scale to the next
SEEN_HEIGHT = 15  # pixels that a usual mark or stroke is scaled to
LARGE = 40  # pixels: ink that is lower has no room for writing that needs a coarser scale
FINE = 2  # strokes are drawn this many times too large, and then shrunk
FEW_STROKES = 60
PEN = 2  # OpenCV's thickness there, which is three pixels
DOT = 0.07  # of a strip's height: a stroke this small is a resting pen, whose ink spreads


class Surface(ABC):
    """Points on it are complex numbers, x + iy, in the input's own coordinates."""

    corners: Floats
    most_pixels = 40_000_000  # of a view

    def cuts(self, points: Floats, margin: float) -> bool:
        """Whether any of them lies this near its edge, if it has one."""
        return False

    @abstractmethod
    def scales_to_search(self) -> list[list[float]]:
        """Sizes of a pixel at which to look for writing. A later list is for when the earlier show none."""

    @abstractmethod
    def view(self, origin: complex, pixel: complex, shape: tuple[int, int]) -> Raster:
        """The darkness at `origin + pixel × (x + iy)`, for each pixel of a picture of this shape."""

    @abstractmethod
    def strip(self, framing: Framing) -> Raster: ...


class Paper(Surface):
    def __init__(self, darkness: Raster, unit: float = 1) -> None:
        """`unit` is the size of one of its pixels."""
        self.halvings, self.unit = [darkness], unit
        # The bare margins are left out, so that a small note on a large sheet is searched in its own size.
        level = max(FAINTEST_INK / 2, 4 * quantile(darkness[::8], 0.5))
        left, top, width, height = cv2.boundingRect(above(darkness, level))
        self.size = (width, height) if width else darkness.shape[::-1]
        width, height = self.size
        self.corners = (complex(left, top) + np.array([0, width, width + 1j * height, 1j * height])) * unit

    def cuts(self, points: Floats, margin: float) -> bool:
        xs, ys, far = points.real, points.imag, complex(*self.halvings[0].shape[::-1]) * self.unit
        return bool(min(xs.min(), ys.min(), far.real - xs.max(), far.imag - ys.max()) < margin)

    def darkness_along(self, region: Region) -> int:
        """Of the darkest ink on its middle, where no level rule runs."""
        picture, points = self.halvings[0], np.linspace(region.path[0], region.path[-1], 64) / self.unit
        return int(
            picture[
                points.imag.astype(int).clip(0, len(picture) - 1),
                points.real.astype(int).clip(0, picture.shape[1] - 1),
            ].max()
        )

    def has_ink(self) -> bool:
        return bool(self.halvings[0].max() > max(FAINTEST_INK, 8 * quantile(self.halvings[0][::8], 0.8)))

    def scales_to_search(self) -> list[list[float]]:
        """A size that is quick, then coarser ones for large writing, then finer ones for small."""
        shorter, longer = sorted(self.size)
        quick = max(math.sqrt(shorter * longer) / FIRST_SIDE, min(1, min(self.halvings[0].shape) / 32))
        coarser = [
            quick * COARSER**times
            for times in range(1, 4)
            if self.size[1] / quick > LARGE * COARSER ** (times - 1)
        ]
        finer = np.geomspace(quick, 1, 1 + max(0, round(math.log2(quick))))[1:, None].tolist()
        # If the marks are plainly large, their own size is quicker still, and often spares the second pass.
        own = self.mark_height(quick) / SEEN_HEIGHT
        tries = [[own]] * (own > quick) + [[quick], coarser, *finer]
        return [[self.unit * each for each in scales] for scales in tries]

    def mark_height(self, pixel: float) -> float:
        """The median over the connected components that are no specks, in a view with such pixels."""
        picture, scale = self.reduced_for(pixel * self.unit)
        boxes = np.reshape(
            [cv2.boundingRect(each) for each in outlines(above(picture, picture.max() / 3))], (-1, 4)
        )
        heights = boxes[boxes[:, 3] > 3, 3].tolist()
        return statistics.median_low(heights) / scale / self.unit if len(heights) > 2 else 0

    def reduced_for(self, pixel: complex) -> tuple[Raster, float]:
        """A copy so small that no thin line falls between samples this far apart, and its scale."""
        times = max(0, math.ceil(math.log2(abs(pixel) / self.unit / 1.5)))
        while len(self.halvings) <= times and min(self.halvings[-1].shape) > 1:
            last = self.halvings[-1]
            even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
            self.halvings.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        times = min(times, len(self.halvings) - 1)
        return self.halvings[times], 0.5**times / self.unit

    def view(self, origin: complex, pixel: complex, shape: tuple[int, int]) -> Raster:
        picture, scale = self.reduced_for(pixel)
        step = pixel * scale
        first = origin * scale + (step - 1) * (0.5 + 0.5j)
        to_picture = np.array([[step.real, -step.imag, first.real], [step.imag, step.real, first.imag]])
        return cv2.warpAffine(picture, to_picture, shape[::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)

    def strip(self, framing: Framing) -> Raster:
        return contrasted(framing.sampled(*self.reduced_for(framing.pixel)))


class Pad(Surface):
    """Strokes have no width, so they are drawn with the same pen at every scale."""

    most_pixels = 6_000_000

    def __init__(self, drawing: Drawing) -> None:
        self.drawing, self.points = drawing, drawing.points @ [1, 1j]
        self.low, self.high = (
            end.reduceat(drawing.points, drawing.starts) for end in (np.minimum, np.maximum)
        )
        (left, top), (right, bottom) = self.low.min(axis=0), self.high.max(axis=0)
        self.corners = np.array([left, right, right, left]) + 1j * np.array([top, top, bottom, bottom])

    @cached_property
    def spans(self) -> Floats:
        """The longer side of each stroke."""
        spans: Floats = (self.high - self.low).max(axis=1)
        return spans

    def scales_to_search(self) -> list[list[float]]:
        """The usual stroke is about as long as a digit is high."""
        strokes = self.spans[self.spans >= 0.02 * self.spans.max()]
        return [[max(float(np.quantile(strokes, 0.65)), 1e-9) / (SEEN_HEIGHT + 1)]]

    def view(self, origin: complex, pixel: complex, shape: tuple[int, int]) -> Raster:
        return self.drawn((self.points - origin) / pixel, shape, self.spans < abs(pixel), dot=5)

    def strip(self, framing: Framing) -> Raster:
        near = self.around(framing)
        dots = near.spans < DOT * HEIGHT * abs(framing.pixel)
        return near.drawn(framing.to_strip(near.points), (HEIGHT, framing.width), dots, dot=9)

    def around(self, framing: Framing) -> Pad:
        """Only the strokes that may reach into a strip, so that a full page costs no more for each."""
        if len(self.spans) < FEW_STROKES:
            return self
        middle = framing.to_page(np.linspace(0, framing.width, 8) + 0.5j * HEIGHT)
        distances = np.abs(middle[:, None] - (self.low + self.high) @ [0.5, 0.5j]).min(axis=0) - self.spans
        near = np.flatnonzero(
            distances <= max((HEIGHT + framing.width / 14) * abs(framing.pixel), distances.min())
        )
        ends = [*self.drawing.starts[1:], None]
        return Pad(Drawing.of([self.drawing.points[self.drawing.starts[each] : ends[each]] for each in near]))

    def drawn(self, points: Floats, shape: tuple[int, int], dots: Floats, dot: int) -> Raster:
        canvas = np.zeros((FINE * shape[0], FINE * shape[1]), np.uint8)
        pixels = (FINE * points).view(float).reshape(-1, 2).clip(-1e6, 1e6).astype(np.int32)
        strokes = [each if len(each) > 1 else each[[0, 0]] for each in self.drawing.per_stroke(pixels)]
        cv2.polylines(canvas, strokes, False, 255, PEN)
        cv2.polylines(canvas, [strokes[each] for each in np.flatnonzero(dots)], False, 255, dot)
        return cv2.resize(canvas, shape[::-1], interpolation=cv2.INTER_AREA)
