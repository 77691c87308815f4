"""Registration: finds where each point of the form's picture lies on a page.

Matching SIFT features (Lowe, 2004) give a homography, which undoes turns, scale and perspective. Optical flow
then follows folds and curl. Last, the print of both must agree, or the page is of another form.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Mask, Raster
from inkdigit.common.errors import require
from inkdigit.forms.features import Features, features_of, fit_between
from inkdigit.forms.field import Field
from inkdigit.forms.flow import flow_between, in_cells
from inkdigit.forms.sketch import Sketch, sketch_of
from inkdigit.forms.tracking import corners_of, extended
from inkdigit.imaging.page import Page
from inkdigit.imaging.picture import Picture

SIDE = 600  # pixels along a square of the area at which the print is compared
# Pages are tried at the first size, which is quick; the second finds finer print.
FEATURE_SIDES = (420, 800)
FEWEST_FEATURES = 20
GOOD_FIT = 0.75  # below this agreement, the next size is tried too
FRAME = 5  # pixels across a field's edge
HANDWRITING = 0.3  # the weight of what is in the fields
TILE = 50  # pixels
BARE = 0.1  # of the fullest tile's detail; a tile with less has no say
LEAST_SHOWN = 0.25  # of the form's print, which must lie within the page
SAME_PRINT = 0.5  # the least agreement of a page of this form


@dataclass(frozen=True)
class Template:
    """All that is kept of the form's picture."""

    extent: tuple[float, float]  # width and height, in the units of the fields' corners
    sketch: Sketch
    features: Features
    corners: Floats
    stretch: tuple[float, float]  # of a fax, whose corners are stretched like its pixels


@lru_cache(maxsize=4)  # a browser sends the same form with each page
def template_of(content: bytes, opened: Callable[[bytes], Picture]) -> Template:
    page = next(opened(content).pages())
    sketch = sketch_of(page, SIDE)
    features = features_of(sketch)
    require(len(features.points) >= FEWEST_FEATURES, "It shows too little print to know its pages by.")
    height, width = page.grey.shape
    extent = page.frame.extent if page.frame else (width, height)
    return Template(extent, sketch, features, corners_of(sketch.darkness), page.stretch)


@dataclass(frozen=True)
class Registration:
    template: Template
    homography: Floats  # from the template's sketch to the page's own coordinates
    flow: Floats  # (rows, columns, 2): how far a point of the sketch moves before that
    sketch: Sketch  # of the page, laid over the template's

    def to_page(self, points: Floats) -> Floats:
        """(rows, columns, 2) points of the form's picture, in the page's own coordinates."""
        places = self.template.sketch.places_of(points)
        cells = (
            places * np.float32(self.flow.shape[1::-1]) / np.float32(self.sketch.darkness.shape[::-1]) - 0.5
        )
        moves = cv2.remap(self.flow, cells, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return cv2.perspectiveTransform(places + moves, self.homography)

    @property
    def turned(self) -> int:
        width, height = self.template.extent
        ((start, end),) = self.to_page(np.array([[[0.4 * width, height / 2], [0.6 * width, height / 2]]]))
        across, down = end - start
        return -90 * round(math.atan2(down, across) / (math.pi / 2)) % 360


def register(template: Template, page: Page, fields: Sequence[Field] = ()) -> Registration | None:
    """None for a page of another form."""
    best, most, insides = None, SAME_PRINT, insides_of(fields, template.sketch)
    for side in FEATURE_SIDES:
        sketch = sketch_of(page, max(side, SIDE))
        fit = fit_between(template.features, features_of(sketch, side))
        if fit is None:
            continue
        homography = extended(fit, template.corners, template.sketch.darkness, sketch.darkness)
        flow = flow_between(
            template.sketch.darkness, sketch.warped(homography, template.sketch).darkness, insides
        )
        laid_over = sketch.warped(homography, template.sketch, flow)
        if (agreed := agreement(template.sketch, laid_over, insides)) > most:
            best, most = Registration(template, sketch.to_page @ homography, flow, laid_over), agreed
        if most > GOOD_FIT:
            break
    return best


def insides_of(fields: Sequence[Field], sketch: Sketch) -> Mask:
    """Where pages differ: the fields without their frames."""
    insides = np.zeros_like(sketch.darkness)
    for field in fields:
        outline = sketch.places_of(field.outline).round().astype(np.int32)
        cv2.fillConvexPoly(insides, outline, 1)
        cv2.polylines(insides, [outline], True, 0, FRAME)
    return insides > 0


def agreement(form: Sketch, page: Sketch, insides: Mask) -> float:
    """The correlation of their fine detail in a typical tile: a letterhead in common is not enough."""
    both = (form.paper > 0) & (page.paper > 0)
    if form.darkness[both].sum() < LEAST_SHOWN * form.darkness.sum():
        return 0
    weights = both * np.where(insides, np.float32(HANDWRITING), np.float32(1))
    first, second = (detail(each.darkness) * weights for each in (form, page))
    shared, own, other = (in_cells(each, TILE) for each in (first * second, first**2, second**2))
    printed = own >= BARE * own.max()
    return float(np.median((shared / np.sqrt(own * other + 1e-6))[printed]))


def detail(darkness: Raster) -> Floats:
    ink = np.sqrt(darkness, dtype=np.float32)
    return cv2.GaussianBlur(ink, (0, 0), 1.2) - cv2.blur(ink, (15, 15))
