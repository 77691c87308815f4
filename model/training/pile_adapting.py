"""Labels from a pile of forms itself: a field whose sums hold is nearly certain."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from inkdigit.common.arrays import Raster
from inkdigit.common.errors import InputError, attempt
from inkdigit.data.samples import LineSample
from inkdigit.forms.decisions import decide
from inkdigit.forms.field import Field
from inkdigit.forms.form import Form
from inkdigit.forms.registration import register
from inkdigit.forms.values import meanings
from inkdigit.forms.visibility import hidden_fields
from inkdigit.imaging.picture import Picture
from inkdigit.imaging.sources import content_of
from inkdigit.ink.symbols import UNREAD
from inkdigit.reading.fields import n_best_of, transcriptions
from inkdigit.reading.pages import PageReader
from inkdigit.training.self_training import transcribed

type Sheet = dict[str, Raster]
"""The strip of each field of a page. One that is hidden is left out."""

MOST_FIELDS = 5000  # which is plenty to learn from, however large the pile


def sheets_in(files: Iterable[Path], form: Form, reader: PageReader) -> Iterator[Sheet]:
    """What cannot be read, or is of another form, is passed over."""
    fields, count = written_fields(form), 0
    for file in files:
        picture = attempt(lambda path: Picture(content_of(path)), file)
        for page in () if isinstance(picture, InputError) else picture.pages_or_errors():
            if not isinstance(page, InputError) and (
                registration := register(form.template, page, form.fields)
            ):
                hidden, lines = (
                    hidden_fields(fields, registration),
                    transcriptions(reader, page, registration, fields),
                )
                yield {
                    field.name: line.strip
                    for field, line in zip(fields, lines, strict=True)
                    if field.name not in hidden
                }
                if (count := count + len(fields)) >= MOST_FIELDS:
                    return


def surest_fields(sheets: list[Sheet], form: Form, reader: PageReader, share: float) -> list[LineSample]:
    """Each with the likeliest text that means its value, so that its fillers are learned too."""
    fields, ranked = written_fields(form), []
    for sheet in sheets:
        n_best = {
            field.name: n_best_of(transcribed(sheet[field.name], reader), field)
            if field.name in sheet
            else [(UNREAD, 1.0)]
            for field in fields
        }
        decided = decide(fields, form.checks, n_best).fields
        for field in fields:
            reading = decided[field.name]
            texts = [
                text
                for text, _ in n_best[field.name]
                if any(each.text == reading.text for each in meanings(field, text))
            ]
            if texts and texts[0] and UNREAD not in texts[0]:
                ranked.append((reading.confidence, LineSample(sheet[field.name], texts[0], " ")))
    ranked.sort(key=lambda each: -each[0])
    return [sample for _, sample in ranked[: round(share * len(ranked))]]


def written_fields(form: Form) -> list[Field]:
    return [field for field in form.fields if field.kind != "picture"]
