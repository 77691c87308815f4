"""From lines and their texts to the batches that the line network is trained on."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats, Integers, Raster
from inkdigit.data.synthetic.lines import synthetic_lines
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.strip import Band, Framed, framed
from inkdigit.ink.strip_features import STEP, side_by_side, strip_features
from inkdigit.ink.symbols import ALPHABET
from inkdigit.network.ctc import Transcript


class LineExample(NamedTuple):
    strip: Raster
    transcript: Transcript


def outputs_for(text: str) -> Integers:
    return np.array([ALPHABET.index(symbol) for symbol in text], int)


def jittered(frame: Framed, rng: Generator) -> Framed:
    """With the band as it might have been measured on other paper."""
    band, (rise, zoom) = frame.band, rng.normal(0, [0.04, 0.06]).tolist()
    return Framed(frame.picture, Band(band.middle + rise * band.height, band.height * float(np.exp(zoom))))


def synthetic_examples(seed: tuple[int, ...], count: int) -> list[LineExample]:
    examples, rng = [], np.random.default_rng(seed)
    for line in islice(synthetic_lines(seed), count):
        picture, band = jittered(framed(Bitmap(line.darkness)), rng)
        places = band.to_strip(line.centres * picture.scale) / STEP - 0.5
        transcript = Transcript(outputs_for(line.text), places)
        examples.append(LineExample(Framed(picture, band).strip(), transcript))
    return examples


def batches_of(
    examples: Sequence[LineExample], size: int, rng: Generator
) -> Iterator[tuple[Floats, list[Transcript]]]:
    """One pass in random order. Lines of like width go together, so that little of a batch is padding."""
    widths = np.array([example.strip.shape[1] for example in examples])
    by_width = np.argsort(widths * rng.uniform(0.93, 1.07, len(widths)))
    for start in rng.permutation(range(0, len(examples), size)):
        strips, transcripts = zip(*(examples[index] for index in by_width[start : start + size]), strict=True)
        yield strip_features(side_by_side(strips)), list(transcripts)
