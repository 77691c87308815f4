"""How a sheet is folded and curled: what is left once a homography has laid a page over the form."""

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Mask, Raster
from inkdigit.forms.sketch import pixel_grid, square

CELL = 8  # pixels between the points at which the flow is kept
STIFFNESS = 24  # pixels over which paper bends alike
STRAY = 1.5  # pixels from the smooth flow, beyond which a cell's own flow loses its say
REST = 2  # the pull towards no flow, which decides only where there is no print
ROUNDS = 3
ASTRAY = 7  # pixels across the band in which a page's frame may lie inside a field


def flow_between(form: Raster, page: Raster, insides: Mask) -> Floats:
    """(rows, columns, 2): for each cell of the form, how far its print has moved on the page.

    The fields' `insides` are wiped first, or the flow would lay one page's 0 over the other's.
    """
    form, page = form * ~insides, page * (1 - cv2.erode(insides.astype(np.uint8), square(ASTRAY)))
    search = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)  # Kroeger and others, 2016
    search.setFinestScale(1)
    search.setPatchStride(6)
    flow = search.calc(form, page, np.zeros((*form.shape, 2), np.float32))
    moved = cv2.remap(page, *cv2.split(flow + pixel_grid(form)), cv2.INTER_LINEAR)  # type: ignore[call-overload]
    return smoothed(in_cells(flow), firmness(form, moved))


def firmness(form: Raster, moved: Raster) -> Floats:
    """Each cell's structure tensor, which says that a rule fixes the flow across it, but not along it.

    Only edges that both pictures share count, and so handwriting hardly does.
    """
    (ax, ay), (bx, by) = (
        [each.astype(np.float32) / 8 for each in cv2.spatialGradient(a)] for a in (form, moved)
    )
    xx, xy, yy = in_cells(ax * bx), in_cells(ax * by + ay * bx) / 2, in_cells(ay * by)
    energy = in_cells(ax * ax + ay * ay + bx * bx + by * by) / 2
    likeness = ((xx + yy) / (energy + 1)).clip(0)
    xx, yy = xx.clip(0), yy.clip(0)
    xy = xy.clip(-np.sqrt(xx * yy), np.sqrt(xx * yy))
    tensor: Floats = np.dstack([xx, xy, xy, yy]) * likeness[..., None] ** 4
    return tensor.reshape(*xx.shape, 2, 2)


def smoothed(flow: Floats, tensors: Floats) -> Floats:
    """Least squares over each cell's surroundings, with less weight in each round for cells that stray."""
    own, weights = flow[..., None], np.ones((1, 1, 1, 1), np.float32)
    for _ in range(ROUNDS):
        smooth = np.linalg.solve(
            around(weights * tensors) + REST * np.eye(2), around(weights * tensors @ own)
        )
        strayed = (own - smooth).mT @ tensors @ (own - smooth)
        strength = np.trace(tensors, axis1=2, axis2=3)[..., None, None] + 1e-6
        weights = 1 / (1 + strayed / strength / STRAY**2) ** 2
    return smooth[..., 0].astype(np.float32)


def in_cells(values: Floats, side: int = CELL) -> Floats:
    """The mean of each square. OpenCV is quick at this only where the squares fit exactly."""
    rows, columns = (length // side for length in values.shape[:2])
    return cv2.resize(values[: rows * side, : columns * side], (columns, rows), interpolation=cv2.INTER_AREA)


def around(cells: Floats) -> Floats:
    return cv2.GaussianBlur(cells.reshape(*cells.shape[:2], -1), (0, 0), STIFFNESS / CELL).reshape(
        cells.shape
    )
