"""Keeps the writing, and drops specks, stains and whatever lies beside the paper."""

import math

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.common.errors import require
from inkdigit.imaging.components import STRONG, Components, on_the_paper, writing
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.rasters import outlines

MAX_COMPONENTS = 5000
TOO_MANY = f"The picture has over {MAX_COMPONENTS:,} separate marks."
FAINT = 0.2  # of the darkest ink: a component ends where it fades below this
PHOTO_GAIN = 1.6  # times the darkness of a photo's ink, which brings out the fainter parts of a line

# A box that is drawn around the writing
SMALLEST_BOX = 600  # square pixels
BOX_FILL, TURNED_BOX_FILL = 0.7, 0.93  # its share of the upright and of the closest rectangle around it
BOXED_HEIGHT = 0.2  # share of its height that the writing has at least


def writing_in(
    contrast: Raster, peak: float, origin: tuple[int, int], paper: Raster | None = None
) -> Bitmap | None:
    """`paper` is the picture without its ink, and is given for photos only."""
    scaled = cv2.convertScaleAbs(contrast, alpha=255 / peak)
    _, darkness = cv2.threshold(scaled, 255 * FAINT, 0, cv2.THRESH_TOZERO)
    left, top, width, height = cv2.boundingRect(darkness)
    if not width:
        return None
    window, corner = np.s_[top : top + height, left : left + width], np.array([left, top])
    darkness = np.ascontiguousarray(darkness[window])
    found = outlines(darkness)
    require(len(found) <= MAX_COMPONENTS, TOO_MANY, "too_many_marks")
    boxed = [erase_if_box(darkness, outline) for outline in found]
    if paper is None and boxed == [False]:  # one component on a clean canvas: there is nothing to drop
        return Bitmap(darkness, (origin[0] + left, origin[1] + top))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(darkness)
    require(count <= MAX_COMPONENTS, TOO_MANY, "too_many_marks")
    inked = np.flatnonzero(darkness)
    owner, values = labels.ravel()[inked].astype(int) - 1, darkness.ravel()[inked] / 255
    darkest = np.zeros(count - 1)
    np.maximum.at(darkest, owner, values)
    low = boxes[1:, :2] + corner
    components = Components(low, low + boxes[1:, 2:4], np.bincount(owner, values**2), darkest)
    plausible = darkest >= STRONG
    if paper is not None and plausible.any():
        backdrop = np.bincount(owner, paper[window].ravel()[inked]) / boxes[1:, cv2.CC_STAT_AREA]
        plausible = on_the_paper(components, backdrop, paper)
    if not plausible.any():
        return None
    kept = writing(components, plausible)
    # Pens and pressure differ within one number, so each component is brought to full darkness;
    # in a photo, so are the fainter parts of its line.
    gain = kept / darkest.clip(STRONG) * (1 if paper is None else PHOTO_GAIN)
    darkness.ravel()[inked] = 255 * np.minimum(values * gain[owner], 1)
    x, y, width, height = cv2.boundingRect(darkness)
    return Bitmap(darkness[y : y + height, x : x + width], (origin[0] + left + x, origin[1] + top + y))


def erase_if_box(darkness: Raster, outline: Floats) -> bool:
    """Erase a rectangle, such as a field of a form, that has writing inside it and clear of it."""
    left, top, width, height = cv2.boundingRect(outline)
    area = cv2.contourArea(outline)
    if area < max(SMALLEST_BOX, BOX_FILL * width * height):
        return False
    if area < TURNED_BOX_FILL * math.prod(cv2.minAreaRect(outline)[1]):
        return False
    field = darkness[top : top + height, left : left + width]
    labels = cv2.connectedComponents(field)[1]
    frame = labels == labels[outline[0, 0, 1] - top, outline[0, 0, 0] - left]
    if cv2.boundingRect(field * ~frame)[3] < BOXED_HEIGHT * height:
        return False
    field[frame] = 0
    return True
