"""From the lines of synthesised pages to the batches that the line network is trained on."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats, Integers, Raster
from inkdigit.data.synthetic.draft import Line
from inkdigit.data.synthetic.pages import Setup, SyntheticPage, synthetic_pages, usual_turn
from inkdigit.ink.region import Region
from inkdigit.ink.strip import HEIGHT, MARGIN, Framing, contrasted
from inkdigit.ink.strip_features import STEP, side_by_side, strip_features
from inkdigit.ink.surface import Paper
from inkdigit.ink.symbols import ALPHABET, UNREAD
from inkdigit.network.ctc import Transcript

PAGE = (10, 20)  # digit heights


class LineExample(NamedTuple):
    strip: Raster
    transcript: Transcript


def outputs_for(text: str) -> Integers:
    return np.array([ALPHABET.index(symbol) for symbol in text], int)


def crowded_setup(rng: random.Random) -> Setup:
    size = rng.choice([rng.uniform(10, 16), rng.uniform(14, 24), rng.uniform(20, 30)])
    return Setup(
        (round(PAGE[0] * size), round(PAGE[1] * size)), size, usual_turn(rng), crowding=3, notes=0.42
    )


def synthetic_lines(seed: tuple[int, ...]) -> Iterator[tuple[Paper, Region, Line]]:
    """The lines that lie whole on their pages, each with its region as the page network might find it."""
    rng = random.Random(repr(seed))
    for page in synthetic_pages(seed, crowded_setup):
        paper = Paper(page.darkness)
        for line in (each for each in page.lines if is_whole(each, page)):
            # A second framing costs next to nothing, and is worth it for numbers.
            for _ in range(1 if UNREAD in line.text or len(line.text) < 3 else 2):
                yield paper, as_found(line, page, rng), line


def is_whole(line: Line, page: SyntheticPage) -> bool:
    (height, width), path, reach = page.darkness.shape, line.path, 0.45 * line.height
    return bool(
        path.real.min() > 0
        and path.real.max() < width
        and reach < path.imag.min()
        and path.imag.max() < height - reach
    )


def as_found(line: Line, page: SyntheticPage, rng: random.Random) -> Region:
    def miss(spread: float) -> float:
        return line.height * rng.gauss(0, spread)

    path = line.path + 1j * (miss(0.06) + miss(0.05) * np.linspace(-1, 1, len(line.path)))
    reach = min(line.path[-1].real - line.path[0].real, 0.5 * line.height) / 2
    path[0] += min(miss(0.14), 0.9 * reach)
    path[-1] -= min(miss(0.14), 0.9 * reach)
    height, heading = line.height * math.exp(rng.gauss(0, 0.1)), page.heading * complex(1, rng.gauss(0, 0.02))
    return Region(path, height, heading).lengthened(
        *(line.height * room * rng.uniform(0.7, 1.2) for room in line.room)
    )


def synthetic_examples(seed: tuple[int, ...], count: int) -> list[LineExample]:
    examples, rng = [], random.Random(repr(seed))
    for paper, region, line in islice(synthetic_lines(seed), count):
        framing = Framing.of(region)
        strip = framing.sampled(*paper.reduced_for(framing.pixel))
        if rng.random() < 0.08:  # from a picture that was cropped closely
            top, bottom, left, right = (rng.randrange(most) for most in (8, 8, MARGIN, MARGIN))
            strip[:top] = strip[HEIGHT - bottom :] = strip[:, :left] = strip[:, framing.width - right :] = 0
        places = framing.to_strip(line.centres).real / STEP - 0.5
        examples.append(LineExample(contrasted(strip), Transcript(outputs_for(line.text), places)))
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


def line_batches(seed: tuple[int, ...], count: int, size: int) -> Iterator[tuple[Floats, list[Transcript]]]:
    return batches_of(synthetic_examples(seed, count * size), size, np.random.default_rng(seed))
