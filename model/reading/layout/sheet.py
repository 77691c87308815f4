"""A page as its tables and the writing around them."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.imaging.flatten import flatten, shrunk
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing, rotation
from inkdigit.ink.line import Line
from inkdigit.reading.layout.crops import is_one_line, may_be_boxed, spare_detail
from inkdigit.reading.layout.desk import without_desk
from inkdigit.reading.layout.pictures import PictureWriting
from inkdigit.reading.layout.strokes import PenWriting
from inkdigit.reading.layout.writing import NoWriting, Writing, homography
from inkdigit.reading.tables.drawn import drawn_tables
from inkdigit.reading.tables.finding import find_tables
from inkdigit.reading.tables.table import Table

QUARTER_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


@dataclass(frozen=True)
class Layout:
    """What a page holds when it is turned one way."""

    writing: Writing
    turned: int  # degrees clockwise
    page_number: int = 1
    tables: list[Table] = field(default_factory=list)
    to_input: Floats = field(default_factory=lambda: np.eye(3))  # a homography from the tables' raster


class Sheet:
    """Keeps what is the same whichever way the page is turned."""

    def __init__(self, page: Page | Drawing) -> None:
        self.page = page
        if isinstance(page, Page):
            flat = without_desk(flatten(page.grey))
            factor = spare_detail(flat)
            self.flat, self.scale = replace(flat, darkness=shrunk(flat.darkness, factor)), page.scale * factor
            self.is_crop = factor == 1 and is_one_line(flat)
            self.is_bare_line = (self.is_crop or factor > 1) and not may_be_boxed(self.flat)

    @cached_property
    def whole(self) -> Writing:
        """All of the writing, as if there were no table. If it is tiny, a closer look at the picture pays."""
        if isinstance(page := self.page, Drawing):
            return PenWriting(page)
        found = PictureWriting(self.flat, self.scale, is_crop=self.is_crop)
        finer = page.finer() if found.is_tiny() else None
        return PictureWriting(without_desk(flatten(finer.grey)), finer.scale) if finer else found

    def layout(self, turned: int = 0) -> Layout:
        page = self.page
        if isinstance(page, Drawing):
            tables, rest = ([], page) if turned else drawn_tables(page)
            return Layout(PenWriting(rest) if rest else NoWriting(), turned, tables=tables)
        darkness = self.flat.darkness
        upright = cv2.rotate(darkness, QUARTER_TURNS[turned]) if turned else darkness
        tables = [] if self.is_bare_line else find_tables(upright)
        if not tables:
            return Layout(self.whole, turned, page.number)
        view = rotation(-np.radians(turned)).round()
        back = homography(view, np.minimum((np.array(darkness.shape[::-1]) - 1) @ view, 0))
        outlines = [cv2.perspectiveTransform(table.outline[None].astype(float), back)[0] for table in tables]
        around = PictureWriting(self.flat, self.scale, outlines)
        return Layout(around, turned, page.number, tables, np.diag([self.scale, self.scale, 1]) @ back)


def only_line(page: Page | Drawing) -> Line | None:
    """A picture of one line, cut as reading cuts it. None if it is blank or has several rows."""
    return Sheet(page).whole.only_line()
