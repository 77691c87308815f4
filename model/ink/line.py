"""One line of writing, cut out of its page."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.ink import Ink, bounds


@dataclass(frozen=True)
class Line:
    """Level ink of any size. A bitmap keeps its greys, its paper's pattern and any rule under the writing."""

    ink: Ink
    to_input: Floats = field(default_factory=lambda: np.eye(3))  # a homography from its points or pixels

    def box(self, left: float, top: float, right: float, bottom: float) -> list[float]:
        """x, y, width and height, in the input's coordinates, around this rectangle of the line."""
        corners = np.array([[[left, top], [right, top], [right, bottom], [left, bottom]]], float)
        low, high = bounds(cv2.perspectiveTransform(corners, self.to_input)[0])
        return [*low.tolist(), *(high - low).tolist()]
