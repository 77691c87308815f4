"""The page network's input and outputs: maps with a value for each cell of 4×4 pixels."""

import math
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.rasters import quantile
from inkdigit.ink.strip import FAINTEST_INK
from inkdigit.network.activations import Sigmoid
from inkdigit.network.convolution import ConvolutionalNetwork

CELL = 4  # pixels
COARSEST = 16  # pixels of a cell of the deepest layers; a picture's sides are multiples of this
DIGIT_HEIGHT = 15  # pixels: the size at which the network sees best
TALLEST = 60  # pixels: it does not see taller writing
# A core is a band along the middle of a number or a word, so thin and short that no two touch.
CORE_HEIGHT, CORE_INSET = 0.4, 0.15  # digit heights
CORE, WORD, LEVEL_RULE, UPRIGHT_RULE, LOG_HEIGHT, COSINE, SINE = range(7)
OUTPUTS, QUESTIONS = 7, 4  # the first four are chances
TILE, OVERLAP = 768, 48  # pixels


class Maps(NamedTuple):
    """A cell's corner lies at `origin + cell × (x + iy)` on the page."""

    values: Floats  # (rows, columns, OUTPUTS)
    origin: complex
    cell: complex

    def to_page(self, cells: Floats) -> Floats:
        points: Floats = self.origin + self.cell * cells
        return points

    def heights(self, logarithms: Floats) -> Floats:
        heights: Floats = np.exp(logarithms) * (DIGIT_HEIGHT * abs(self.cell) / CELL)
        return heights


def levels_for(darkness: Raster) -> Floats:
    """The network's input for each darkness. The page's dark ink is 1, and a root lifts what is faint."""
    ink = max(quantile(darkness, 1 - min(0.003, 2 / math.sqrt(darkness.size))), FAINTEST_INK)
    return (np.arange(256, dtype=np.float32) / ink).clip(0, 1.5) ** 0.75


def outputs_for(network: ConvolutionalNetwork, darkness: Raster) -> Floats:
    """In tiles, so that memory stays flat however large the page is. Bare tiles are passed over."""
    levels = levels_for(darkness)
    values = np.zeros((len(darkness) // CELL, darkness.shape[1] // CELL, OUTPUTS), np.float32)
    for top, left in (
        (y, x) for y in range(0, len(darkness), TILE) for x in range(0, darkness.shape[1], TILE)
    ):
        above, before = min(top, OVERLAP), min(left, OVERLAP)
        tile = darkness[top - above : top + TILE + OVERLAP, left - before : left + TILE + OVERLAP]
        if tile.max() > FAINTEST_INK / 4:
            (outputs,) = network.predict(levels[tile][None, :, :, None])
            outputs[..., :QUESTIONS] = Sigmoid()(outputs[..., :QUESTIONS])
            own = values[top // CELL : (top + TILE) // CELL, left // CELL : (left + TILE) // CELL]
            own[:] = outputs[above // CELL :, before // CELL :][: len(own), : own.shape[1]]
    return values
