"""Extends a homography from the part of a page that fixed it to the whole.

Features lie in a form's words, and a large grid has none. A fit to the words may be a whole row out at the
grid's far end. So corners are tracked (Lucas and Kanade, 1981) a little further out in each round.
"""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.forms.features import Fit, as_complex, fitted

MAX_CORNERS = 250
APART = 20  # pixels between corners
REACHES = (40, 90, 150, 220, 300, np.inf, np.inf)  # pixels from the nearest matched feature
SETTLED = 6  # pixels; while corners move further, another round may find more
SAME_LOOK = 20  # the mean difference in darkness around a corner that was found again


def corners_of(darkness: Raster) -> Floats:
    return cv2.goodFeaturesToTrack(softened(darkness), MAX_CORNERS, 0.02, APART).reshape(-1, 2)


def extended(fit: Fit, corners: Floats, form: Raster, page: Raster) -> Floats:
    homography, form, page = fit.homography, softened(form), softened(page)
    distances = abs(as_complex(corners)[:, None] - as_complex(fit.anchors)).min(axis=1)
    for reach in REACHES:
        starts = corners[distances < reach]
        if not len(starts):
            continue
        laid_over = cv2.warpPerspective(
            page, homography, form.shape[::-1], flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        )
        ends, found, errors = cv2.calcOpticalFlowPyrLK(form, laid_over, starts, starts.copy(), maxLevel=1)
        good = (found.ravel() == 1) & (errors.ravel() < SAME_LOOK)
        moved = abs(ends - starts)[good].max(initial=0)
        ends = cv2.perspectiveTransform(ends[None], homography)[0]
        if better := fitted(starts[good], ends[good]):
            homography = better.homography
        if reach > distances.max() and moved < SETTLED:
            break
    return homography


def softened(darkness: Raster) -> Raster:
    return cv2.GaussianBlur(darkness, (0, 0), 1.5)
