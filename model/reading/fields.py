"""The n-best list of each field of a registered page. Of the work on forms, only this uses a network."""

import heapq
from collections import defaultdict
from collections.abc import Sequence

from inkdigit.forms.crops import crop_of
from inkdigit.forms.field import Field
from inkdigit.forms.registration import Registration
from inkdigit.forms.values import NBest
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Bitmap
from inkdigit.ink.line import Line
from inkdigit.ink.strip import framed
from inkdigit.ink.symbols import ALPHABET
from inkdigit.reading.line.looking import look_at
from inkdigit.reading.line.marks import Mark
from inkdigit.reading.line.reader import LineReader
from inkdigit.reading.options import ReadOptions

TEXTS = 12  # on an n-best list
INSET = -0.06  # of a field's shorter side, which leaves its frame out
UNLIKELY = 1e-4


def n_best_lists(
    reader: LineReader, page: Page, registration: Registration, fields: Sequence[Field]
) -> dict[str, NBest]:
    lines = [Line(Bitmap(255 - crop_of(field, registration, page, INSET))) for field in fields]
    frames = [framed(line.ink) for line in lines]
    marks = reader.marks(lines, frames, look_at(reader.network, frames)[1], ReadOptions())
    return {field.name: likeliest_texts(own) for field, own in zip(fields, marks, strict=True)}


def likeliest_texts(marks: list[Mark]) -> NBest:
    beam = [("", 1.0)]
    for mark in marks:
        longer: defaultdict[str, float] = defaultdict(float)
        for symbol, chance in zip(ALPHABET, mark.chances, strict=True):
            for text, so_far in beam if chance > UNLIKELY else ():
                longer[text + symbol.strip()] += so_far * chance
        beam = heapq.nlargest(TEXTS, longer.items(), key=lambda each: each[1])
    return beam
