"""The process that learns from a visitor's pile. It sends its progress, and at last the weights."""

from collections.abc import Callable
from typing import Annotated

import msgspec

from inkdigit.common.errors import InputError, require
from inkdigit.common.progress import Progress
from inkdigit.data.samples import LineSample
from inkdigit.imaging.picture import Picture
from inkdigit.reading.layout.sheet import only_line
from inkdigit.reading.recogniser import Recogniser
from inkdigit.reading.weights import Model, encoded
from inkdigit.training.line_tuning import tuned_line_network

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
    """A crop with no label is labelled with its own reading, if that is not doubtful."""
    recogniser, samples = Recogniser(model), []
    for crop in crops:
        picture = Picture(crop.image)
        require(picture.pixel_count <= MAX_CROP_PIXELS, "A cell's picture is too large.", "image_too_large")
        label = crop.label
        if label is None:
            cells = [cell for block in recogniser.read(picture).blocks for row in block.rows for cell in row]
            label = cells[0].text if len(cells) == 1 and not cells[0].doubtful else None
        if label and (line := only_line(next(picture.pages()))):
            samples.append(LineSample(line, label))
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
