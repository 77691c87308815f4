"""A loaded model, with all that can be asked of it. The service and the commands call this too."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Literal, overload

from inkdigit.common.cores import keep_freed_memory
from inkdigit.common.errors import InputError, require
from inkdigit.forms.form import FormSource, load_form
from inkdigit.imaging.inputs import ink_of
from inkdigit.imaging.picture import Picture
from inkdigit.imaging.sources import AnySource, Strokes, is_one_file, source_from
from inkdigit.ink.symbols import SYMBOLS
from inkdigit.reading import weights
from inkdigit.reading.digits import MIN_CONFIDENCE, DigitReader
from inkdigit.reading.documents import read_document
from inkdigit.reading.options import ReadOptions, check_confidence
from inkdigit.reading.pages import PageReader, joined
from inkdigit.reading.piles import Paths, Pile, read_pile, run_job
from inkdigit.reading.results import Answer, Reading


class Recogniser:
    """Keeps nothing between calls, so threads may share one."""

    def __init__(self, model: weights.Model) -> None:
        keep_freed_memory()
        self.model = model
        self.digits = DigitReader(model)
        self.pages = PageReader(self.digits)
        self.identity = self.digits.identity

    def __repr__(self) -> str:
        return f"<inkdigit.Recogniser {self.identity}>"

    def predict(
        self,
        source: AnySource | None = None,
        *,
        strokes: Strokes | None = None,
        min_confidence: float = MIN_CONFIDENCE,
    ) -> Answer:
        """The one digit in a path, bytes, an open file, a Pillow image, an array, or pen strokes."""
        check_confidence(min_confidence)
        return self.digits.answers([ink_of(source_from(source, strokes))], min_confidence)[0]

    @overload
    def predict_many(
        self,
        sources: Iterable[AnySource],
        *,
        min_confidence: float = ...,
        return_errors: Literal[False] = ...,
    ) -> list[Answer]: ...

    @overload
    def predict_many(
        self, sources: Iterable[AnySource], *, min_confidence: float = ..., return_errors: Literal[True]
    ) -> list[Answer | InputError]: ...

    def predict_many(
        self,
        sources: Iterable[AnySource],
        *,
        min_confidence: float = MIN_CONFIDENCE,
        return_errors: bool = False,
    ) -> list[Answer] | list[Answer | InputError]:
        """An answer for each source. With `return_errors`, a bad one has its error in its place."""
        check_confidence(min_confidence)
        require(not is_one_file(sources), "`sources` must be a list of sources, not a single one.")
        outcomes = self.digits.answer_each(sources, lambda each: ink_of(source_from(each)), min_confidence)
        if return_errors:
            return list(outcomes)
        answers = []
        for index, outcome in enumerate(outcomes):
            if isinstance(outcome, InputError):
                raise InputError(f"Item {index}: {outcome}", outcome.code)
            answers.append(outcome)
        return answers

    def read(
        self,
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
        pages = self.read_pages(
            source,
            strokes=strokes,
            symbols=symbols,
            min_confidence=min_confidence,
            inside=inside,
            turned=turned,
        )
        return joined(pages)

    def read_pages(
        self,
        source: AnySource | None = None,
        *,
        strokes: Strokes | None = None,
        symbols: str = SYMBOLS,
        min_confidence: float = MIN_CONFIDENCE,
        inside: bool = False,
        turned: int | None = None,
    ) -> Iterator[Reading]:
        """A reading for each page. A page is decoded only when its reading is asked for."""
        options = ReadOptions(symbols, min_confidence, inside, turned)
        opened = source_from(source, strokes)
        read = partial(self.pages.read, options=options)
        return (
            read_document(opened, read, self.identity) if isinstance(opened, Picture) else map(read, [opened])
        )

    def read_forms(self, paths: Paths, form: FormSource, *, executor: Executor | None = None) -> Pile:
        """A record for each page of these files and folders. An `executor` shares out the work."""
        return read_pile(partial(run_job, self.pages), load_form(form), paths, executor)


def load(path: str | os.PathLike[str] = "shipped") -> Recogniser:
    """From a weights file, or "shipped" for the model that comes with inkdigit."""
    return Recogniser(weights.load(weights.path_of(os.fspath(path))))
