"""The n-best list of each field of a registered page. Of the work on forms, only this uses a network."""

import re
from collections.abc import Sequence

import numpy as np

from inkdigit.forms.field import Field
from inkdigit.forms.registration import Registration
from inkdigit.forms.values import NBest
from inkdigit.imaging.flatten import darkness
from inkdigit.imaging.page import Page
from inkdigit.ink.surface import Paper
from inkdigit.reading.cells import UNSETTLED
from inkdigit.reading.decoding import Passage
from inkdigit.reading.pages import PageReader
from inkdigit.recognition.lines import Transcription
from inkdigit.recognition.n_best import merged
from inkdigit.segmentation.fields import Frame, regions_in_frames


def n_best_lists(
    reader: PageReader, page: Page, registration: Registration, fields: Sequence[Field]
) -> dict[str, NBest]:
    lines = transcriptions(reader, page, registration, fields)
    return {field.name: n_best_of(line, field) for field, line in zip(fields, lines, strict=True)}


def transcriptions(
    reader: PageReader, page: Page, registration: Registration, fields: Sequence[Field]
) -> list[Transcription]:
    if not fields:
        return []
    paper = Paper(darkness(page.grey), page.scale)
    outlines = registration.to_page(np.array([field.outline for field in fields])) @ [1, 1j]
    frames = [
        Frame.around(outline, boxed=bool(field.boxes))
        for field, outline in zip(fields, outlines, strict=True)
    ]
    return reader.lines.transcribe(paper, regions_in_frames(paper, reader.network, frames))


def n_best_of(line: Transcription, field: Field) -> NBest:
    """Gaps say nothing in a row of boxes. A number runs on across one, but may then hold a stray mark."""
    paths = Passage.of([line]).paths
    if field.kind == "text" and not field.boxes:
        return [(text, chance) for text, chance, _ in merged(paths)]
    if not field.boxes:
        paths = [each._replace(chance=each.chance * UNSETTLED ** has_gap(each.text)) for each in paths]
    texts = merged(paths, lambda text: text.replace(" ", ""))
    return [(text.replace(" ", ""), chance) for text, chance, _ in texts]


def has_gap(text: str) -> bool:
    """Three or more characters that all stand apart are only widely spaced."""
    return " " in text and not re.fullmatch(r"\S( \S){2,}", text)
