"""Gives each character its own ink, once the line network has said where the characters are.

The ink comes in pieces: the strokes of a drawing, or the connected components of a picture. A piece goes to
the nearest character, and is cut only where a character would otherwise have none.
"""

from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.ink.ink import Bitmap, Drawing, Ink
from inkdigit.ink.line_picture import LinePicture
from inkdigit.ink.strip import Band, Framed

INK_LEVEL = 70  # of 255: paler pixels belong to no component
DARK_LEVEL = 130  # of 255: a component that never gets this dark is the paper's pattern
FURTHEST = 0.9  # band heights from a character's centre to the centre of a piece of it
SMALLEST = 0.15  # band heights: the size of a character whose ink is too pale to find


class Segment(NamedTuple):
    ink: Ink
    edges: tuple[float, ...]  # left, top, right and bottom, in the line's own points or pixels
    whole: bool  # its pieces were not cut


def segments(ink: Ink, frame: Framed, centres: Floats) -> list[Segment]:
    """`centres` are the characters' x in the frame's picture, from left to right."""
    picture, band = frame
    if isinstance(ink, Drawing):
        points, pieces = (ink.points - picture.origin) * picture.scale, ink.stroke_numbers()
    else:
        points, pieces = dark_pixels(picture, band)
    owners, was_cut = owners_of(points[:, 0], pieces, centres, band)
    order = np.argsort(owners, kind="stable")
    ends = np.searchsorted(owners[order], np.arange(len(centres) + 1)).tolist()
    found = []
    for index, centre in enumerate(centres.tolist()):
        own = order[ends[index] : ends[index + 1]]
        if not len(own):
            found.append(stand_in(centre, ink, frame))
            continue
        xs, ys = points[own].T
        left, top, right, bottom = (each.item() for each in (xs.min(), ys.min(), xs.max(), ys.max()))
        if isinstance(ink, Drawing):
            lifts = np.flatnonzero((np.diff(own) > 1) | (np.diff(pieces[own]) != 0)) + 1
            part: Ink = Drawing(ink.points[own], [0, *lifts.tolist()])
        else:
            right, bottom = right + 1, bottom + 1
            part = Bitmap(np.zeros((bottom - top, right - left), np.uint8))
            part.darkness[ys - top, xs - left] = picture.darkness[ys, xs]
        found.append(Segment(part, picture.to_line(left, top, right, bottom), not was_cut[index]))
    return found


def dark_pixels(picture: LinePicture, band: Band) -> tuple[Integers, Integers]:
    """x and y of the pixels of ink near the band, and the connected component of each."""
    dark = picture.darkness > INK_LEVEL
    count, labels = cv2.connectedComponents(dark.view(np.uint8))
    ys, xs = np.nonzero(dark)
    components = labels[ys, xs].astype(int)
    written = np.zeros(count, bool)
    written[components[picture.darkness[ys, xs] > DARK_LEVEL]] = True
    kept = written[components] & (np.abs(ys - band.middle[xs]) < 1.2 * band.height)
    return np.column_stack([xs, ys])[kept], components[kept]


def owners_of(xs: Floats, pieces: Integers, centres: Floats, band: Band) -> tuple[Integers, Integers]:
    """For each point its character, or −1; and for each character whether it shares a piece."""
    if not len(xs):
        return np.empty(0, int), np.zeros(len(centres), bool)
    borders = (centres[1:] + centres[:-1]) / 2
    middles = (np.bincount(pieces, xs) / np.bincount(pieces).clip(1))[pieces]
    by_piece, by_point = np.searchsorted(borders, middles), np.searchsorted(borders, xs)
    near = np.abs(middles - centres[by_piece]) < FURTHEST * band.height
    bare = np.bincount(by_piece[near], minlength=len(centres)) == 0
    cut = np.isin(pieces, pieces[bare[by_point]]) if bare.any() else np.zeros(len(xs), bool)
    within = np.abs(xs - centres[by_point]) < FURTHEST * band.height  # a rule runs on past the number
    owners = np.where(cut, np.where(within, by_point, -1), np.where(near, by_piece, -1))
    return owners, np.bincount(by_point[cut], minlength=len(centres)) > 0


def stand_in(x: float, ink: Ink, frame: Framed) -> Segment:
    """For a character that has no piece."""
    picture, band = frame
    y, reach = float(band.middle[min(max(int(x), 0), len(band.middle) - 1)]), SMALLEST * band.height
    edges = picture.to_line(x - reach, y - reach, x + reach, y + reach)
    dot = (
        Drawing(np.array([edges[:2]]), [0])
        if isinstance(ink, Drawing)
        else Bitmap(np.full((2, 2), 255, np.uint8))
    )
    return Segment(dot, edges, whole=False)
