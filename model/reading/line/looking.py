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
SURE = 0.9  # around a candidate below this chance, the line is looked at again, framed in other ways
OTHER_FRAMINGS = ((-1.5, 0.88), (1.5, 1.12))  # pixels of rise, and stretch
AROUND = 4  # columns to either side of it
CONTEXT = 6  # further columns that are shown with those, of the 10 that the network reaches


def look_at(network: ConvolutionalNetwork, frames: list[Framed]) -> tuple[list[Floats], list[Candidates]]:
    """The network's outputs for each column of each line, and the candidates among them."""
    outputs = list(outputs_for(network, [frame.strip() for frame in frames]))
    candidates = [candidates_in(each) for each in outputs]
    doubts = {index: span for index, each in enumerate(candidates) if (span := doubtful_columns(each))}
    shown = {
        index: slice(max(0, span.start - CONTEXT), span.stop + CONTEXT) for index, span in doubts.items()
    }
    strips = [
        frames[index].strip(*way)[:, STEP * span.start : STEP * span.stop]
        for index, span in shown.items()
        for way in OTHER_FRAMINGS
    ]
    again = outputs_for(network, strips)
    for index, span in doubts.items():
        own = slice(span.start - shown[index].start, span.stop - shown[index].start)
        outputs[index][span] = np.mean([outputs[index][span], *(next(again)[own] for _ in OTHER_FRAMINGS)], 0)
        candidates[index] = candidates_in(outputs[index])
    return outputs, candidates


def doubtful_columns(candidates: Candidates) -> slice | None:
    columns, chances = candidates
    doubtful = columns[chances.max(axis=1, initial=0) + chances[:, ALPHABET.index(" ")] < SURE].astype(int)
    return slice(max(0, doubtful[0] - AROUND), doubtful[-1] + AROUND + 1) if len(doubtful) else None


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
