"""Gives each character its own ink and its box, once the line network has said where the characters are.

The ink comes in pieces: the strokes of a drawing, or the connected components of a strip. A piece goes to
the nearest character, and is cut only where a character would otherwise have none.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Integers, Raster
from inkdigit.ink.ink import Bitmap, Drawing, Ink
from inkdigit.ink.strip import DIGIT_HEIGHT, HEIGHT, Framing
from inkdigit.ink.surface import Pad, Surface

INK_LEVEL = 90  # of 255: paler pixels belong to no component
FURTHEST = 0.7 * DIGIT_HEIGHT  # from a character's centre to the centre of a piece of it
RULE = np.ones((1, HEIGHT), np.uint8)  # no stroke of a digit runs level for this long
# How well the digit network can judge each kind of ink.
STROKES, PICTURE, CUT = 1.2, 0.9, 0.4


class CharacterInk(NamedTuple):
    corners: Floats  # on the page
    ink: Callable[[], Ink]  # which is seldom needed
    clarity: float


def character_inks(surface: Surface, framing: Framing, strip: Raster, centres: Floats) -> list[CharacterInk]:
    """`centres` are the characters' x in the strip, from left to right."""
    if not len(centres):
        return []
    if isinstance(surface, Pad):
        surface = surface.around(framing)
        points, pieces = framing.to_strip(surface.points), surface.drawing.stroke_numbers()
    else:
        strip = cv2.morphologyEx(strip, cv2.MORPH_TOPHAT, RULE, borderType=cv2.BORDER_CONSTANT, borderValue=0)
        labels = cv2.connectedComponents((strip > INK_LEVEL).view(np.uint8))[1]
        ys, xs = np.nonzero(labels)
        points, pieces = xs + 1j * ys + (0.5 + 0.5j), labels[ys, xs]
    owners, was_cut = owners_of(points, pieces, centres)
    order = np.argsort(owners, kind="stable")
    ends = np.searchsorted(owners[order], np.arange(len(centres) + 1)).tolist()
    on_page = surface.points if isinstance(surface, Pad) else framing.to_page(points)
    found = []
    for index, x in enumerate(centres.tolist()):
        own = order[ends[index] : ends[index + 1]]
        if not len(own):
            found.append(stand_in(framing, x))
        elif isinstance(surface, Pad):
            found.append(
                CharacterInk(
                    on_page[own],
                    partial(strokes_at, surface.drawing, own),
                    CUT if was_cut[index] else STROKES,
                )
            )
        else:
            found.append(
                CharacterInk(
                    on_page[own], partial(pixels_at, strip, points[own]), CUT if was_cut[index] else PICTURE
                )
            )
    return found


def owners_of(points: Floats, pieces: Integers, centres: Floats) -> tuple[Integers, Integers]:
    """For each point its character, or −1; and for each character whether it shares a piece."""
    borders, sizes, xs = (centres[1:] + centres[:-1]) / 2, np.maximum(np.bincount(pieces), 1), points.real
    middles = np.bincount(pieces, xs) / sizes
    in_line = np.abs(np.bincount(pieces, points.imag - HEIGHT / 2) / sizes) < FURTHEST
    by_piece = np.searchsorted(borders, middles)
    near = in_line & (np.abs(middles - centres[by_piece]) < FURTHEST)
    owners = np.where(near, by_piece, -1).astype(np.int16)[pieces]  # which is quick to sort
    bare = np.bincount(owners + 1, minlength=len(centres) + 1)[1:] == 0
    if not bare.any():
        return owners, bare
    by_point = np.searchsorted(borders, xs)
    within = np.abs(xs - centres[by_point]) < FURTHEST
    cut = (in_line & (np.bincount(pieces, bare[by_point] & within) > 0))[pieces]
    owners[cut] = np.where(within, by_point, -1)[cut]
    return owners, np.bincount(by_point[cut], minlength=len(centres)) > 0


def strokes_at(drawing: Drawing, own: Integers) -> Drawing:
    strokes = drawing.stroke_numbers()[own]
    lifts = np.flatnonzero((np.diff(own) > 1) | (np.diff(strokes) > 0)) + 1
    return Drawing(drawing.points[own], [0, *lifts.tolist()])


def pixels_at(strip: Raster, points: Floats) -> Bitmap:
    xs, ys = points.real.astype(int), points.imag.astype(int)
    own = np.zeros((np.ptp(ys) + 1, np.ptp(xs) + 1), np.uint8)
    own[ys - ys.min(), xs - xs.min()] = strip[ys, xs]
    return Bitmap(own)


def stand_in(framing: Framing, x: float) -> CharacterInk:
    """For a character whose ink is too pale to find."""
    corners = framing.to_page(complex(x, HEIGHT / 2) + np.array([-4 - 4j, 4 + 4j]))
    return CharacterInk(corners, lambda: Drawing(corners[:1].view(float).reshape(1, 2), [0]), 0)
