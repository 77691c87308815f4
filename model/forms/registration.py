"""Registration: finds where each point of the form's picture lies on a page.

Matching SIFT features (Lowe, 2004) give a homography, which undoes turns, scale and perspective. Optical flow
then follows folds and curl. Last, the print of both must agree, or the page is of another form.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.common.errors import require
from inkdigit.forms.features import Features, features_of, homography_between
from inkdigit.forms.sketch import Sketch, pixel_grid, sketch_of
from inkdigit.imaging.page import Page
from inkdigit.imaging.picture import Picture

SIDE = 600  # pixels along a square of the area at which the print is compared
# Pages are tried at the first size, which is quick; the second finds a sheet that is small in its photo.
FEATURE_SIDES = (420, 800)
FEWEST_FEATURES = 20
FLOW_STEP = 4  # pixels between the points at which the flow is kept
STIFFNESS = 20  # pixels over which paper bends alike
SAME_PRINT = 0.5  # the least agreement of a page of this form


@dataclass(frozen=True)
class Template:
    """All that is kept of the form's picture."""

    extent: tuple[float, float]  # width and height, in the units of the fields' corners
    sketch: Sketch
    features: Features


@lru_cache(maxsize=4)  # a browser sends the same form with each page
def template_of(content: bytes, opened: Callable[[bytes], Picture]) -> Template:
    page = next(opened(content).pages())
    sketch = sketch_of(page, SIDE)
    features = features_of(sketch)
    require(len(features.points) >= FEWEST_FEATURES, "It shows too little print to know its pages by.")
    height, width = page.grey.shape
    return Template(page.frame.extent if page.frame else (width, height), sketch, features)


@dataclass(frozen=True)
class Registration:
    template: Template
    homography: Floats  # from the template's sketch to the page's own coordinates
    flow: Floats  # (rows, columns, 2): how far a point of the sketch moves before that
    sketch: Sketch  # of the page, laid over the template's

    def to_page(self, points: Floats) -> Floats:
        """(rows, columns, 2) points of the form's picture, in the page's own coordinates."""
        places = (points / self.template.sketch.scale).astype(np.float32)
        cells = places / FLOW_STEP - 0.5
        moves = cv2.remap(self.flow, cells, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return cv2.perspectiveTransform(places + moves, self.homography)

    @property
    def turned(self) -> int:
        width, height = self.template.extent
        ((start, end),) = self.to_page(np.array([[[0.4 * width, height / 2], [0.6 * width, height / 2]]]))
        across, down = end - start
        return -90 * round(math.atan2(down, across) / (math.pi / 2)) % 360


def register(template: Template, page: Page) -> Registration | None:
    """None for a page of another form."""
    for side in FEATURE_SIDES:
        sketch = sketch_of(page, max(side, SIDE))
        homography = homography_between(template.features, features_of(sketch, side))
        if homography is None:
            continue
        flow = flow_between(template.sketch, sketch.warped(homography, template.sketch))
        laid_over = sketch.warped(homography, template.sketch, flow)
        if agreement(template.sketch, laid_over) >= SAME_PRINT:
            to_page = np.diag([sketch.scale, sketch.scale, 1]) @ homography
            return Registration(template, to_page, flow, laid_over)
    return None


def flow_between(form: Sketch, page: Sketch) -> Floats:
    """Dense inverse search (Kroeger and others, 2016), trusted only where both show print, and smoothed."""
    search = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    search.setFinestScale(1)
    flow = search.calc(form.darkness, page.darkness, None)  # type: ignore[call-overload]
    moved = cv2.remap(page.darkness, flow + pixel_grid(form.darkness), None, cv2.INTER_LINEAR)
    trust = cv2.min(form.darkness, moved).astype(np.float32)
    size = [math.ceil(side / FLOW_STEP) for side in trust.shape[::-1]]
    sums = cv2.resize(np.dstack([flow * trust[..., None], trust]), size, interpolation=cv2.INTER_AREA)
    sums = cv2.GaussianBlur(sums, (0, 0), STIFFNESS / FLOW_STEP)
    smooth: Floats = sums[..., :2] / (sums[..., 2:] + 0.5)  # far from any print, the homography stands
    return smooth


def agreement(form: Sketch, page: Sketch) -> float:
    """The correlation of their fine detail, on the paper that both show."""
    both = (form.paper > 0) & (page.paper > 0)
    first, second = (detail(each.darkness)[both] for each in (form, page))
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9))


def detail(darkness: Raster) -> Floats:
    ink = np.sqrt(darkness, dtype=np.float32)
    return cv2.GaussianBlur(ink, (0, 0), 1.2) - cv2.blur(ink, (15, 15))
