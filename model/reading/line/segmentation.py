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
        (xs, ys), pieces = ((ink.points - picture.origin) * picture.scale).T, ink.stroke_numbers()
    else:
        xs, ys, pieces = dark_pixels(picture, band)
    owners, was_cut = owners_of(xs, pieces, centres, band)
    order = np.argsort(owners, kind="stable")
    ends = np.searchsorted(owners[order], np.arange(len(centres) + 1))
    (inked,) = np.nonzero(ends[1:] > ends[:-1])
    corners = [
        end.reduceat(each[order], ends[inked]) for end in (np.minimum, np.maximum) for each in (xs, ys)
    ]
    if isinstance(ink, Bitmap):
        owner_at = np.full(picture.darkness.shape, -1, np.int16)
        owner_at[ys, xs] = owners
    found = {}
    for index, (left, top, right, bottom) in zip(inked.tolist(), np.transpose(corners).tolist(), strict=True):
        if isinstance(ink, Drawing):
            own = order[ends[index] : ends[index + 1]]
            lifts = np.flatnonzero((own[1:] > own[:-1] + 1) | (pieces[own[1:]] != pieces[own[:-1]])) + 1
            part: Ink = Drawing(ink.points[own], [0, *lifts.tolist()])
        else:
            right, bottom = right + 1, bottom + 1
            box = np.s_[top:bottom, left:right]
            part = Bitmap(picture.darkness[box] * (owner_at[box] == index))
        found[index] = Segment(part, picture.to_line(left, top, right, bottom), not was_cut[index])
    return [found.get(index) or stand_in(x, ink, frame) for index, x in enumerate(centres.tolist())]


def dark_pixels(picture: LinePicture, band: Band) -> tuple[Integers, Integers, Integers]:
    """x and y of the pixels of ink near the band, and the connected component of each."""
    dark = picture.darkness > INK_LEVEL
    count, labels = cv2.connectedComponents(dark.view(np.uint8))
    places = np.flatnonzero(dark)
    (ys, xs), components = np.divmod(places, dark.shape[1]), labels.take(places).astype(int)
    written = np.bincount(components, picture.darkness.take(places) > DARK_LEVEL, count) > 0
    kept = written[components] & (np.abs(ys - band.middle[xs]) < 1.2 * band.height)
    return xs[kept], ys[kept], components[kept]


def owners_of(xs: Floats, pieces: Integers, centres: Floats, band: Band) -> tuple[Integers, Integers]:
    """For each point its character, or −1; and for each character whether it shares a piece."""
    borders, sizes, furthest = (centres[1:] + centres[:-1]) / 2, np.bincount(pieces), FURTHEST * band.height
    middles = np.bincount(pieces, xs) / np.maximum(sizes, 1)
    by_piece = np.searchsorted(borders, middles)
    near = (np.abs(middles - centres[by_piece]) < furthest) & (sizes > 0)
    owners = np.where(near, by_piece, -1).astype(np.int16)[pieces]  # which is quick to sort
    bare = np.bincount(by_piece[near], minlength=len(centres)) == 0
    if not bare.any():
        return owners, bare
    by_point = np.searchsorted(borders, xs)
    cut = (np.bincount(pieces, bare[by_point]) > 0)[pieces]
    within = np.abs(xs - centres[by_point]) < furthest  # a rule runs on past the number
    owners[cut] = np.where(within, by_point, -1)[cut]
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
