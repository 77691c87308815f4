"""One line of writing, cut out of its page."""

from dataclasses import dataclass, field

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.ink import Ink


@dataclass(frozen=True)
class Line:
    """Level ink of any size. A bitmap keeps its greys, its paper's pattern and any rule under the writing."""

    ink: Ink
    to_input: Floats = field(default_factory=lambda: np.eye(3))  # a homography from its points or pixels

    def box(self, left: float, top: float, right: float, bottom: float) -> list[float]:
        """x, y, width and height, in the input's coordinates, around this rectangle of the line."""
        (a, b, c), (d, e, f), (g, h, i) = self.to_input.tolist()  # for four points, quicker than any library
        corners = [(x, y, g * x + h * y + i) for x in (left, right) for y in (top, bottom)]
        xs = [(a * x + b * y + c) / depth for x, y, depth in corners]
        ys = [(d * x + e * y + f) / depth for x, y, depth in corners]
        return [float(each) for each in (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))]
