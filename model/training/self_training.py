"""Teaching the line network from writing that has no labels: it learns what it is surest of, in rounds."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, silent
from inkdigit.data.samples import LineSample
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing
from inkdigit.ink.region import Region
from inkdigit.ink.strip import DIGIT_HEIGHT, HEIGHT, MARGIN, Framing
from inkdigit.ink.surface import Paper
from inkdigit.ink.symbols import UNREAD
from inkdigit.reading.decoding import Passage
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.pages import PageReader
from inkdigit.reading.weights import Model
from inkdigit.recognition.lines import Transcription
from inkdigit.recognition.priors import column_priors
from inkdigit.training.held_out_lines import line_accuracy
from inkdigit.training.line_tuning import tuned_line_network
from inkdigit.training.regression import check_lines_kept

type Column = list[Raster]
"""The strips of numbers that are likely to share a form."""
type Teacher = Callable[[PageReader, float], list[LineSample]]
"""Labels about this share of some writing, with the help of a reader."""

SHARES = (0.5, 0.65, 0.8)  # of the writing that is learned from, round by round
LOTS = 4  # in each round


def self_trained(old: Model, teacher: Teacher, seed: int, progress: Progress = silent) -> Model:
    """Refuses a result that has forgotten what `old` knew."""
    model, lessons = old, []
    for number, share in enumerate(SHARES):
        lessons = teacher(PageReader(DigitReader(model)), share)
        require(lessons, "The model is sure of none of this writing, so it has nothing to learn from.")
        model = tuned_line_network(model, lessons, seed + number, progress, most_lots=LOTS)
    scores = old.training.get("held_out_accuracy", {}) | {"lines": line_accuracy(model)}
    notes = {"self_labelled": len(lessons), "seed": seed, "started_from": old.identity()}
    model.training = notes | {"held_out_accuracy": scores}
    check_lines_kept(old, model, [])
    return model


def columns_on(page: Page | Drawing, reader: PageReader) -> Iterator[Column]:
    """Each column of each table, and last all other numbers."""
    found, loose = reader.transcribe(page, ReadOptions())[0], list[Region]()

    def strips(regions: list[Region]) -> Column:
        return [
            found.surface.strip(Framing.of(each))
            for each in regions
            if each.presence > 0.5 and not each.is_word
        ]

    for area in found.segmentation.areas:
        for places in zip(*area.rows, strict=True):
            regions = [region for place in places for region in place.regions]
            if area.kind == "table":
                yield strips(regions)
            else:
                loose += regions
    yield strips(loose)


def surest_readings(columns: list[Column], reader: PageReader, share: float) -> list[LineSample]:
    """Ranked by the chance of an average character, or else only short numbers would be learned."""
    readings = []
    for column in columns:
        passages = [Passage.of([transcribed(strip, reader)]) for strip in column]
        priors = column_priors([passage.paths for passage in passages])
        for strip, passage, prior in zip(column, passages, priors, strict=True):
            text, chance, _ = passage.revised(prior).n_best()[0]
            if text and UNREAD not in text:
                readings.append((chance ** (1 / math.sqrt(len(text))), LineSample(strip, text)))
    readings.sort(key=lambda each: -each[0])
    return [sample for _, sample in readings[: math.ceil(share * len(readings))]]


def transcribed(strip: Raster, reader: PageReader) -> Transcription:
    """A strip that was kept in place of its page."""
    middle = np.array([MARGIN, max(MARGIN, strip.shape[1] - MARGIN)]) + 0.5j * HEIGHT
    return reader.lines.transcribe(Paper(strip), [Region(middle, DIGIT_HEIGHT)])[0]
