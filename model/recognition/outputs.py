"""Runs the line network over the strips of many regions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.strip import HEIGHT
from inkdigit.ink.strip_features import STEP, strip_features
from inkdigit.ink.symbols import ALPHABET
from inkdigit.network.convolution import ConvolutionalNetwork

COLUMNS_AT_ONCE = 400


@dataclass(frozen=True)
class LineNetwork:
    network: ConvolutionalNetwork
    alphabet: tuple[str, ...] = ALPHABET  # older ones know fewer symbols, and take the others for a ?

    def outputs(self, strips: Sequence[Raster]) -> Iterator[Floats]:
        """(columns, ALPHABET) for each strip. Short strips go through end to end, with gaps between."""
        gap = max(window.padding[0] for layer in self.network.plan for window in layer.windows)
        paper, known = (
            np.zeros((HEIGHT, gap * STEP), np.uint8),
            [ALPHABET.index(each) for each in self.alphabet],
        )
        for batch in batches_of(strips):
            widths = [strip.shape[1] // STEP for strip in batch]
            starts = [0, *accumulate(width + gap for width in widths[:-1])]
            gaps = np.array([start - column - 1 for start in starts[1:] for column in range(gap)], int)
            features = strip_features(
                np.hstack([each for strip in batch for each in (paper, strip)][1:])[None]
            )
            outputs = np.zeros((features.shape[1], len(ALPHABET)), np.float32)
            outputs[:, known] = self.network.predict(features, gaps)[0, :, 0]
            yield from (outputs[start : start + width] for start, width in zip(starts, widths, strict=True))


def batches_of(strips: Sequence[Raster]) -> Iterator[Sequence[Raster]]:
    start = width = 0
    for end, strip in enumerate(strips, 1):
        width += strip.shape[1]
        if width >= COLUMNS_AT_ONCE * STEP or end == len(strips):
            yield strips[start:end]
            start, width = end, 0
