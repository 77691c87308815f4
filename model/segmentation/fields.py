"""Finds the writing in the fields of a form, whose places are known."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.cores import chunks
from inkdigit.ink.region import Region, joined
from inkdigit.ink.surface import Surface
from inkdigit.network.convolution import ConvolutionalNetwork
from inkdigit.segmentation.maps import CELL, COARSEST, Maps, outputs_for
from inkdigit.segmentation.tracing import regions_in

FIELD_HEIGHT = 26  # pixels at which the page network sees a field, whose digits are then near their best size
VIEW_HEIGHT, BESIDE = 48, 24  # pixels: with what lies around it
AT_ONCE = 32  # fields, side by side in one picture
USUAL_DIGIT = 0.65  # of a field's height
IN_LINE = 0.3  # digit heights
STRAY = 1.2  # digit heights by which writing may run over a field's end


class Frame(NamedTuple):
    centre: complex
    heading: complex
    width: float
    height: float
    boxed: bool

    @staticmethod
    def around(corners: Floats, boxed: bool) -> Frame:
        """`corners` run clockwise from the top left."""
        along, down = (corners[[1, 2]] - corners[[0, 3]]).mean(), (corners[[3, 2]] - corners[[0, 1]]).mean()
        heading = complex(along / abs(along))
        return Frame(
            complex(corners.mean()), heading, float(abs(along)), float(abs((down / heading).imag)), boxed
        )

    @property
    def pixel(self) -> complex:
        return self.heading * max(min(self.height, 1.5 * self.width) / FIELD_HEIGHT, self.width / 2000)


def regions_in_frames(surface: Surface, network: ConvolutionalNetwork, frames: list[Frame]) -> list[Region]:
    """One for each frame. Where nothing is found, it has a low `presence`."""
    found = []
    for some in chunks(frames, AT_ONCE):
        widths = [COARSEST * int((each.width / abs(each.pixel) + 2 * BESIDE) / COARSEST + 1) for each in some]
        origins = [
            each.centre - each.pixel * complex(width, VIEW_HEIGHT) / 2
            for each, width in zip(some, widths, strict=True)
        ]
        views = [
            surface.view(origin, each.pixel, (VIEW_HEIGHT, width))
            for each, origin, width in zip(some, origins, widths, strict=True)
        ]
        values = outputs_for(network, np.hstack(views))
        for frame, origin, width, end in zip(some, origins, widths, accumulate(widths), strict=True):
            own = values[:, (end - width) // CELL : end // CELL]
            found.append(writing_in(frame, regions_in(Maps(own, origin, CELL * frame.pixel))))
    return found


def writing_in(frame: Frame, regions: list[Region]) -> Region:
    """What lies mostly in the frame is read whole. Words beside a number are the form's own print."""
    own = [part for region in regions if (part := within(frame, region))]
    own = [each for each in own if not each.is_word] or own
    half = frame.heading * max(frame.width / 2 - 0.25 * frame.height, 0.1 * frame.width)
    if not own:
        height = USUAL_DIGIT * min(frame.height, 1.5 * frame.width)
        return Region(frame.centre + half * np.array([-1, 1]), height, frame.heading, presence=0.05)
    # What is faint may be a thin digit if it stands in line with the rest. The line network then decides.
    surest = max(own, key=lambda each: each.presence)
    rises = [abs(((each.centre - surest.centre) / frame.heading).imag) / surest.height for each in own]
    writing = joined(
        [each for each, rise in zip(own, rises, strict=True) if each.presence > 0.5 or rise < IN_LINE]
    )
    path = (writing.path - frame.centre) / frame.heading
    if not frame.boxed:
        return writing.lengthened(path[0].real + frame.width / 2, frame.width / 2 - path[-1].real)
    # From the first box to the last, in case a thin 1 or a filler was not found.
    ends = [
        min(-abs(half), path[0].real - 1e-6) + 1j * path[0].imag,
        max(abs(half), path[-1].real + 1e-6) + 1j * path[-1].imag,
    ]
    return replace(writing, path=frame.centre + frame.heading * np.array([ends[0], *path, ends[1]]))


def within(frame: Frame, region: Region) -> Region | None:
    """The region, cut off where it runs on into a neighbour's writing. None if it is not the frame's."""
    path, half = (region.path - frame.centre) / frame.heading, frame.width / 2
    first, last = path[0].real, path[-1].real
    inside = min(last, half) - max(first, -half)
    if abs(path.imag.mean()) > frame.height / 2 or inside < 0.5 * min(last - first, frame.width):
        return None
    reach = half + STRAY * region.height
    xs = np.linspace(first if first > -reach else -half, last if last < reach else half, len(path))
    return replace(
        region, path=frame.centre + frame.heading * (xs + 1j * np.interp(xs, path.real, path.imag))
    )
