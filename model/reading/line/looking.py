"""Runs the line network over the strips of many lines."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.strip import HEIGHT, Framed
from inkdigit.ink.strip_features import STEP, strip_features
from inkdigit.ink.symbols import ALPHABET
from inkdigit.network.convolution import ConvolutionalNetwork, EndToEnd
from inkdigit.reading.line.candidates import Candidates, candidates_in

COLUMNS_AT_ONCE = 180  # whose windows fit the processor's cache
SURE = 0.9  # a line with a candidate below this chance is looked at again, framed in another way
OTHER_FRAMING = 1.5, 1.12  # pixels of rise, and stretch


def look_at(network: ConvolutionalNetwork, frames: list[Framed]) -> tuple[list[Floats], list[Candidates]]:
    """The network's outputs for each column of each line, and the candidates among them."""
    outputs = list(outputs_for(network, [frame.strip() for frame in frames]))
    candidates = [candidates_in(each) for each in outputs]
    doubtful = [index for index, each in enumerate(candidates) if is_doubtful(each)]
    again = outputs_for(network, [frames[index].strip(*OTHER_FRAMING) for index in doubtful])
    for index, other in zip(doubtful, again, strict=True):
        outputs[index] = (outputs[index] + other) / 2
        candidates[index] = candidates_in(outputs[index])
    return outputs, candidates


def is_doubtful(candidates: Candidates) -> bool:
    chances = candidates.chances
    return bool((chances.max(axis=1, initial=0) + chances[:, ALPHABET.index(" ")] < SURE).any())


def outputs_for(network: ConvolutionalNetwork, strips: list[Raster]) -> Iterator[Floats]:
    gap = max(window.reach for window in network.windows.values())
    paper = np.zeros((HEIGHT, gap * STEP), np.uint8)
    for batch in batches_of(strips):
        widths = [strip.shape[1] // STEP for strip in batch]
        starts = [0, *accumulate(width + gap for width in widths[:-1])]
        gaps = np.array([start - column - 1 for start in starts[1:] for column in range(gap)], int)
        long_strip = np.hstack([each for strip in batch for each in (paper, strip)][1:])
        (outputs,) = EndToEnd(network, gaps).predict(strip_features(long_strip[None]))
        yield from (outputs[start : start + width] for start, width in zip(starts, widths, strict=True))


def batches_of(strips: list[Raster]) -> Iterator[list[Raster]]:
    start = width = 0
    for end, strip in enumerate(strips, 1):
        width += strip.shape[1]
        if width >= COLUMNS_AT_ONCE * STEP or end == len(strips):
            yield strips[start:end]
            start, width = end, 0
