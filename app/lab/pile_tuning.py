"""The process that learns from a visitor's pile. It sends its progress, and at last the weights."""

from collections.abc import Callable
from typing import Annotated

import msgspec

from inkdigit.common.errors import InputError, require
from inkdigit.common.progress import Progress
from inkdigit.data.samples import LineSample
from inkdigit.imaging.picture import Picture
from inkdigit.reading.recogniser import Recogniser
from inkdigit.reading.weights import Model, encoded
from inkdigit.training.line_tuning import tuned_line_network
from inkdigit.training.own_lines import only_line
from inkdigit.training.self_training import SHARES, surest_readings

MAX_CROPS = 1000
MAX_CROP_PIXELS = 500_000
LOTS = 2  # of 50 steps each, so that a run ends within the lab's minute


class Crop(msgspec.Struct):
    """A cell's picture. It has a `label` if a person has checked it."""

    image: bytes
    label: Annotated[str, msgspec.Meta(max_length=100)] | None = None


class Crops(msgspec.Struct):
    crops: Annotated[list[Crop], msgspec.Meta(min_length=1, max_length=MAX_CROPS)]


def tuned_on(crops: list[Crop], model: Model, progress: Progress) -> Model:
    """Of the crops with no label, those that the model is surest of get its own reading."""
    reader, samples, unlabelled = Recogniser(model).pages, [], []
    for crop in crops:
        picture = Picture(crop.image)
        require(picture.pixel_count <= MAX_CROP_PIXELS, "A cell's picture is too large.", "image_too_large")
        if (strip := only_line(reader, next(picture.pages()))) is None:
            continue
        if crop.label is None:
            unlabelled.append(strip)
        elif crop.label:
            samples.append(LineSample(strip, crop.label))
    samples += surest_readings([unlabelled], reader, SHARES[0])
    require(samples, "Check a few cells that hold numbers first.")
    return tuned_line_network(model, samples, 0, progress, most_lots=LOTS)


def learn_from_pile(crops: list[Crop], model: Model, send: Callable[[bytes], None]) -> None:
    def tell(**event: object) -> None:
        send(msgspec.json.encode([event]))

    def progress(stage: str, done: int, total: int | None, note: str = "", /) -> None:
        tell(share=done / (total or 1))

    try:
        tell(weights=encoded(tuned_on(crops, model, progress)))
    except InputError as error:
        tell(failure=str(error))
