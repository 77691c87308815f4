"""A page as its tables and the writing around them."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.imaging.flatten import flatten
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing, rotation
from inkdigit.ink.line import Line
from inkdigit.reading.layout.pictures import PictureWriting
from inkdigit.reading.layout.strokes import PenWriting
from inkdigit.reading.layout.writing import Cutting, Writing, homography
from inkdigit.reading.tables.finding import find_tables
from inkdigit.reading.tables.table import Table

QUARTER_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


@dataclass(frozen=True)
class Layout:
    """What a page holds when it is turned one way."""

    rows: list[list[Cutting]]
    tables: list[Table]
    to_input: Floats  # the homography from the tables' raster


class Sheet:
    """Keeps what is the same whichever way the page is turned."""

    def __init__(self, page: Page | Drawing) -> None:
        self.page = page
        if isinstance(page, Page):
            self.flat, self.scale = flatten(page.grey), page.scale

    @cached_property
    def writing(self) -> Writing:
        """All of it, for a page without tables."""
        return (
            PenWriting(self.page) if isinstance(self.page, Drawing) else PictureWriting(self.flat, self.scale)
        )

    def layout(self, turned: int = 0) -> Layout:
        """`turned` is clockwise, in degrees."""
        if isinstance(self.page, Drawing):
            return Layout(self.writing.rows(turned), [], np.eye(3))
        darkness = self.flat.darkness
        tables = find_tables(cv2.rotate(darkness, QUARTER_TURNS[turned]) if turned else darkness)
        view = rotation(-np.radians(turned)).round()
        far_corner = np.array(darkness.shape[::-1]) - 1
        back = homography(view, np.minimum(far_corner @ view, 0))
        writing = self.outside(tables, back) if tables else self.writing
        return Layout(writing.rows(turned), tables, np.diag([self.scale, self.scale, 1]) @ back)

    def outside(self, tables: list[Table], back: Floats) -> Writing:
        rest = self.flat.darkness.copy()
        for table in tables:
            outline = cv2.perspectiveTransform(table.outline[None].astype(float), back)
            cv2.fillPoly(rest, list(outline.round().astype(np.int32)), 0)
        return PictureWriting(replace(self.flat, darkness=rest), self.scale)


def only_line(page: Page | Drawing) -> Line | None:
    """A picture of one line, cut as reading cuts it. None if it is blank or has several rows."""
    return Sheet(page).writing.only_line()
