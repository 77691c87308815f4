"""The types of the queries, bodies and replies. Their docstrings and descriptions appear in /docs."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from inkdigit.forms.results import Record
from inkdigit.imaging.inputs import Stroke
from inkdigit.ink.symbols import SYMBOLS
from inkdigit.network.architecture import Architecture
from inkdigit.reading.results import Block

MAX_ITEMS = 1000
REFERENCE = "#/components/schemas/{name}"


def about(description: str, **limits: Any) -> Meta:
    return Meta(description=description, **limits)


class NoOptions(Struct):
    pass


class PredictOptions(Struct):
    min_confidence: Annotated[
        float, about("A number from 0 to 1, below which an answer is uncertain.", ge=0, le=1)
    ]


class ReadOptions(PredictOptions):
    symbols: Annotated[str, about("The characters to expect. In a query + is a space, and %2B a plus.")] = (
        SYMBOLS
    )
    inside: Annotated[bool, about("Whether to add the values inside the networks: true or false.")] = False
    format: Annotated[Literal["json", "text", "csv", "xlsx"], about("One of json, text, csv and xlsx.")] = (
        "json"
    )
    turned: Annotated[
        Literal[0, 90, 180, 270] | None,
        about(
            "The angle, clockwise, that sets the page upright: 0, 90, 180 or 270. Without it, it is guessed."
        ),
    ] = None


class PileOptions(Struct):
    format: Annotated[Literal["json", "csv", "xlsx"], about("One of json, csv and xlsx.")] = "json"
    decimal_mark: Annotated[Literal["point", "comma"], about("In a CSV's numbers: point or comma.")] = "point"


class PreviewOptions(Struct):
    page: Annotated[int, about("The number of a page, counted from 1.", ge=1)] = 1


class ExportOptions(Struct):
    format: Annotated[Literal["text", "csv", "xlsx"], about("One of text, csv and xlsx.")] = "csv"
    decimal_mark: Annotated[
        Literal["written", "own", "point", "comma"],
        about(
            "One mark for all numbers: point, comma, or own for the sheet's commonest. written changes none."
        ),
    ] = "written"


File = Annotated[str, Meta(extra_json_schema={"format": "binary"})]


PREVIEW_HEADERS = {
    "X-Pages": Annotated[int, about("How many pages the document has.")],
    "X-Width": Annotated[float, about("The page's width, in the coordinates of /read's boxes.")],
    "X-Height": Annotated[float, about("The page's height, in the coordinates of /read's boxes.")],
}


class Input(Struct):
    """Has exactly one of `strokes`, `image` and `pixels`."""

    strokes: Annotated[list[Stroke], about("Pen strokes in any unit, with y pointing down.")] | UnsetType = (
        UNSET
    )
    image: (
        Annotated[str, about("A picture or a PDF in base64, with or without a data: prefix.")] | UnsetType
    ) = UNSET
    pixels: (
        Annotated[
            list[float | list[float | list[float]]],
            about("A flat square or a list of rows, in any range and either polarity."),
        ]
        | UnsetType
    ) = UNSET


class Form(Struct):
    """`file` is a PDF, or a PNG, JPEG, WebP, GIF, BMP, TIFF, HEIC or AVIF picture.

    Each option of the query may be a field instead.
    """

    file: File


class FormAndPages(Struct):
    """`form` is a form file whose picture is a data: URL. Each `file` is a picture or a PDF."""

    form: File
    file: list[File]


class Records(Struct):
    """One for each page, in order."""

    records: list[Record]


class EditedPile(Records):
    """Records as they came or after editing. `fields` names the columns, in order.

    Each field's `value` is written, or else its `text`, or else its `image`.
    """

    fields: list[str]


class Batch(Struct):
    items: Annotated[list[Input], Meta(max_length=MAX_ITEMS)]


class Sheet(Struct):
    """The `blocks` of a reading, as they came or after editing."""

    blocks: list[Block]


# msgspec knows unions of structs only where a tag tells them apart.
ANSWER_OR_REFUSAL = {"oneOf": [{"$ref": REFERENCE.format(name=name)} for name in ("Answer", "Refusal")]}


class Results(Struct):
    """One result for each item, in order; a bad item has a refusal in its place."""

    results: list[Annotated[Any, Meta(extra_json_schema=ANSWER_OR_REFUSAL)]]


class ModelFacts(Struct):
    """`layers`, `weights` and `architecture` are those of the digit network."""

    model: str
    format: int
    features: str
    layers: list[int]
    weights: int
    architecture: Architecture
    training: dict[str, Any]


class Health(Struct):
    status: Literal["ok"]
    model: str
