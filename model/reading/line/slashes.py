"""Tells a bare 1 from a slash by the ink's measurements, which the line network sees only coarsely."""

import statistics

from inkdigit.common.arrays import Floats
from inkdigit.ink.symbols import ALPHABET
from inkdigit.reading.line.segmentation import Segment

ONE, SLASH = ALPHABET.index("1"), ALPHABET.index("/")
TALLER = 1.08  # times the height of the line's digits: a slash is taller than this,
LEANS = 0.16  # or it is wider than this share of its height
RARELY = 0.05  # how often it is neither


def with_upright_ones(chances: Floats, segments: list[Segment]) -> Floats:
    """`chances` has a row for each segment of one line."""
    sizes = [(right - left, bottom - top) for left, top, right, bottom in (each.edges for each in segments)]
    symbols = [ALPHABET[output] for output in chances.argmax(axis=1)]
    heights = [height for (_, height), symbol in zip(sizes, symbols, strict=True) if symbol.isdigit()]
    tallest = TALLER * statistics.median(heights or [height for _, height in sizes])
    result = chances.copy()
    for row, (width, height) in zip(result, sizes, strict=True):
        if height < tallest and width < LEANS * height and row[ONE] + row[SLASH] > 0:
            both, slash = row[ONE] + row[SLASH], RARELY * row[SLASH]
            row[SLASH] = both * slash / (row[ONE] + slash)
            row[ONE] = both - row[SLASH]
    return result
