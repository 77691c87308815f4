"""A field on a registered page: its box, and its pixels set upright."""

import math

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.forms.field import Field
from inkdigit.forms.registration import Registration
from inkdigit.imaging.page import Page

LONGEST_CROP = 2000  # pixels


def outline_on_page(field: Field, registration: Registration) -> Floats:
    outline: Floats = registration.to_page(field.outline[None])[0]
    return outline


def box_of(field: Field, registration: Registration, page: Page) -> list[float]:
    outline = outline_on_page(field, registration) / page.stretch
    low, high = outline.min(axis=0), outline.max(axis=0)
    return [round(float(each), 1) for each in (*low, *(high - low))]


def crop_of(field: Field, registration: Registration, page: Page, margin: float = 0) -> Raster:
    """Grey and uncleaned, about as fine as the page. `margin` is in the field's shorter side."""
    area = cv2.contourArea(outline_on_page(field, registration) / page.scale)
    zoom = min(math.sqrt(area / math.prod(field.size)), LONGEST_CROP / max(field.size))
    places = registration.to_page(grid_over(field, zoom, margin)) / page.scale - 0.5
    return cv2.remap(page.grey, places[..., 0], places[..., 1], cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE)


def grid_over(field: Field, zoom: float, margin: float) -> Floats:
    """(rows, columns, 2) points of the form's picture, `zoom` of them to each of its pixels."""
    width, height = field.size
    rim = margin * min(width, height)
    xs, ys = (middles(-rim, length + rim, zoom) for length in (width, height))
    upright = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    to_picture = cv2.getPerspectiveTransform(upright, field.outline)
    return cv2.perspectiveTransform(np.dstack(np.meshgrid(xs, ys)), to_picture)


def middles(start: float, end: float, zoom: float) -> Floats:
    count = max(1, round((end - start) * zoom))
    return (start + (np.arange(count) + 0.5) * (end - start) / count).astype(np.float32)
