"""Takes the desk from around a sheet, since the grain of wood is full of lines and marks."""

from dataclasses import replace

import cv2
import numpy as np

from inkdigit.imaging.flatten import FlatPage
from inkdigit.ink.rasters import rim_of
from inkdigit.reading.layout.surface import BLOCK, SHADE, light_on

ROUGH, ROUGHER = 14, 3  # of 255, and times the paper's grain: the median darkness of wood is above both
WINDOW = 11  # blocks
SMALLEST = 0.05  # of the picture


def without_desk(page: FlatPage) -> FlatPage:
    """A desk is dark and rough, and reaches the picture's edge. Paper in the shade is smooth."""
    blocks = page.darkness[::BLOCK, ::BLOCK]
    dark = light_on(blocks, page) < SHADE
    if dark.mean() < SMALLEST:
        return page
    rough = dark & (cv2.medianBlur(blocks, WINDOW) > max(ROUGH, ROUGHER * page.grain))
    near = dark & (cv2.dilate(rough.view(np.uint8), np.ones((WINDOW, WINDOW), np.uint8)) > 0)
    _, patches = cv2.connectedComponents(near.view(np.uint8))
    desk = near & np.isin(patches, rim_of(patches))
    if (desk & rough).mean() < SMALLEST:
        return page
    within = cv2.erode(~desk * np.uint8(255), np.ones((3, 3), np.uint8))  # the sheet's edge leaves scraps
    sheet = cv2.resize(within, page.darkness.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return replace(page, darkness=page.darkness & sheet)
