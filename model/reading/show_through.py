"""Writing that shows through from the back of the sheet is pale, and reads better in a mirror."""

import numpy as np

from inkdigit.ink.region import Region
from inkdigit.ink.strip import Framing
from inkdigit.ink.surface import Paper, Surface
from inkdigit.reading.turns import SAMPLED, evidence
from inkdigit.recognition.candidates import candidates_of
from inkdigit.recognition.outputs import LineNetwork

PALE = 0.45  # of the darkest writing


def without_show_through(surface: Surface, regions: list[Region], network: LineNetwork) -> list[Region]:
    if not isinstance(surface, Paper) or len(regions) < 2:
        return regions
    darkness = np.array([surface.darkness_along(region) for region in regions])
    is_pale = darkness < PALE * darkness.max()
    if not is_pale.any():
        return regions
    sample = sorted(np.flatnonzero(is_pale), key=lambda index: -regions[index].length)[:SAMPLED]
    strips = [surface.strip(Framing.of(regions[index])) for index in sample]
    as_seen, mirrored = (
        evidence(candidates_of(network.outputs([strip[:, ::way] for strip in strips])))[0] for way in (1, -1)
    )
    return [
        region
        for region, pale in zip(regions, is_pale, strict=True)
        if not (pale and mirrored > max(as_seen, 0) + 2)
    ]
