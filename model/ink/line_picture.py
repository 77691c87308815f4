"""Brings a line of strokes or of pixels to one form: a small picture, with full contrast."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.ink.ink import Drawing, bounds

TALLEST_PICTURE = 72  # pixels; a taller picture of a line is shrunk first
WIDEST_PICTURE = 30_000  # pixels; OpenCV remaps no more than 32,767
FAINTEST_INK = 36  # of 255: contrast is not raised further, so that bare paper stays bare
DRAWING_HEIGHT = 52  # pixels
DRAWING_PEN = 2  # OpenCV's thickness, which is three pixels
LONGEST = 400  # line heights; a longer line is squeezed


@dataclass(frozen=True)
class LinePicture:
    """Ink from 0 to 255, with `pixel = (point − origin) × scale` for a point of its line."""

    darkness: Raster
    scale: float = 1
    origin: tuple[float, float] = (0, 0)

    def to_line(self, left: float, top: float, right: float, bottom: float) -> tuple[float, ...]:
        x, y = self.origin
        return x + left / self.scale, y + top / self.scale, x + right / self.scale, y + bottom / self.scale


def drawn(drawing: Drawing) -> LinePicture:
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
    return LinePicture(canvas, scale, tuple((low - margin / scale).tolist()))


def contrasted(darkness: Raster) -> LinePicture:
    """With the paper at 0 and the darkest ink at 255. Nothing is thresholded, so nothing is lost."""
    scale = min(1, TALLEST_PICTURE / len(darkness), WIDEST_PICTURE / darkness.shape[1])
    if scale < 1:
        size = [max(1, round(side * scale)) for side in darkness.shape[::-1]]
        darkness = cv2.resize(darkness, size, interpolation=cv2.INTER_AREA)
    counts = cv2.calcHist([darkness], [0], None, [256], [0, 256]).ravel().cumsum()
    paper, ink = np.searchsorted(counts, [0.4 * darkness.size, darkness.size - 0.5 * min(darkness.shape)])
    gain = 255 / max(int(ink - paper), FAINTEST_INK)
    return LinePicture(cv2.addWeighted(darkness, gain, darkness, 0, -gain * int(paper)), scale)
