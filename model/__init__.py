"""Reads handwritten digits, numbers and tables.

>>> import inkdigit
>>> inkdigit.predict(strokes=[[[10, 10], [70, 10], [35, 110]]]).digit
7
"""

from concurrent.futures import Executor
from functools import cache

from inkdigit.common.errors import InputError
from inkdigit.forms.form import Form, FormSource, load_form
from inkdigit.forms.results import FieldReading, Record
from inkdigit.imaging.sources import AnySource, Strokes
from inkdigit.ink.symbols import SYMBOLS
from inkdigit.reading.digits import MIN_CONFIDENCE
from inkdigit.reading.piles import Job, Paths, Pile, read_pile, run_job
from inkdigit.reading.recogniser import Recogniser, load
from inkdigit.reading.results import Answer, Block, Cell, Character, PageError, Reading
lazy from inkdigit.training.estimator import Classifier  # scikit-learn takes a second to load

__all__ = [
    "Answer",
    "Block",
    "Cell",
    "Character",
    "Classifier",
    "FieldReading",
    "InputError",
    "PageError",
    "Pile",
    "Reading",
    "Recogniser",
    "Record",
    "load",
    "predict",
    "read",
    "read_forms",
]

_shipped = cache(load)


def predict(
    source: AnySource | None = None, *, strokes: Strokes | None = None, min_confidence: float = MIN_CONFIDENCE
) -> Answer:
    """The one digit in a path, bytes, an open file, a Pillow image, an array of pixels, or pen strokes."""
    return _shipped().predict(source, strokes=strokes, min_confidence=min_confidence)


def read(
    source: AnySource | None = None,
    *,
    strokes: Strokes | None = None,
    symbols: str = SYMBOLS,
    min_confidence: float = MIN_CONFIDENCE,
    inside: bool = False,
    turned: int | None = None,
) -> Reading:
    """The numbers, lines and tables on every page. `symbols` says which characters to expect.

    `turned` is the angle, clockwise in degrees, that sets the pages upright. Without it, that is guessed.
    """
    return _shipped().read(
        source, strokes=strokes, symbols=symbols, min_confidence=min_confidence, inside=inside, turned=turned
    )


def read_forms(paths: Paths, form: FormSource, *, executor: Executor | None = None) -> Pile:
    """A record for each page of these files and folders, which hold copies of one form.

    `form` is a form file's path, or what one holds. The work is done in this process, or by the `executor`.
    """
    return read_pile(_run_shipped, load_form(form), paths, executor)


def _run_shipped(form: Form, job: Job) -> list[Record]:
    """A worker loads the shipped weights itself, so that they need not travel with each job."""
    return run_job(_shipped().pages, form, job)
