"""The angles at which a page and its lines run."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.reading.layout.marks import Marks, nearest

ANGLES = np.radians(np.arange(-42, 42.1, 0.5))
LEVEL = len(ANGLES) // 2
WOBBLE = 0.2  # character heights by which neighbours in one line differ in level
VOTERS = 400  # marks: this many are enough, however full the page is
SMALLEST_VOTER = 0.5  # character heights
BESIDE = 0.3  # character heights: a nearer neighbour is a piece of the same character
LIKE_SIZE = 0.45  # the logarithm of the greatest ratio of sizes in a pair
CLEAR_LEAD = 0.5  # votes, of which a close pair has one
PAGE_HANDICAP, OWN_HANDICAP = (
    1.08,
    1.15,
)  # times lower that a line must be at the page's slope, or at any other
OUTLINE = 400  # points of a line are enough to show its outline
SHORTEST_SLOPING = 2.2  # heights: a shorter line has no direction of its own


def page_slope(marks: Marks) -> float:
    """Each character votes for the directions of its like neighbours. Level wins unless clearly beaten."""
    size = np.maximum(marks.height, np.minimum(marks.width, 1.2 * marks.height))
    voters = np.flatnonzero(~marks.dots & ~marks.flat & (size > SMALLEST_VOTER * marks.typical))[:VOTERS]
    if len(voters) < 3:
        return 0
    centre, size = marks.centre[voters], size[voters]
    others = nearest(np.column_stack([centre, 3 * size]))
    run, rise = (centre[others] - centre[:, None]).transpose(2, 0, 1) / size[:, None]
    paired = (
        (run > BESIDE) & (np.abs(rise) < run) & (np.abs(np.log(size[others] / size[:, None])) < LIKE_SIZE)
    )
    run, rise = run[paired], rise[paired]
    off_line = np.outer(np.cos(ANGLES), rise) - np.outer(np.sin(ANGLES), run)
    # Near pairs say more about who shares a line: in a grid of digits, far ones also line up on diagonals.
    votes = np.exp(-0.5 * np.square(off_line / WOBBLE)) @ (1 / np.maximum(np.hypot(run, rise), 1))
    best = int(np.argmax(votes))
    lead = votes[best] - votes[LEVEL]
    return float(ANGLES[best]) if lead > CLEAR_LEAD else 0


def line_slope(points: Floats, page: float) -> float:
    """The angle at which the ink is lowest. Level is preferred, and then the page's slope."""
    hull = cv2.convexHull(points[:: 1 + len(points) // OUTLINE].astype(np.float32))[:, 0]
    angles = np.concatenate([ANGLES, [page]])
    across = np.ptp(hull @ np.array([-np.sin(angles), np.cos(angles)], np.float32), axis=0)
    handicap = np.full(len(angles), OWN_HANDICAP)
    handicap[[LEVEL, -1]] = 1, PAGE_HANDICAP
    best = int(np.argmin(across * handicap))
    length = np.ptp(hull @ [np.cos(angles[best]), np.sin(angles[best])])
    return float(angles[best]) if length > SHORTEST_SLOPING * across[best] else page
