"""Judges a reading: how legible it is, and whether it proves that doubtful marks are writing."""

import numpy as np

from inkdigit.ink.ink import Bitmap
from inkdigit.ink.line import Line
from inkdigit.reading.line.reader import LineReader
from inkdigit.reading.results import Character

BEYOND_DOUBT = 0.8  # the legibility at which marks that looked like dirt count as writing after all
PROOF = 3  # sure digits that do so in a line that is less legible
CLEARER = 0.12  # in legibility
SAMPLE = 4  # lines


def legibility(characters: list[Character]) -> float:
    """Their mean confidence, in which what is no symbol counts as 0."""
    total = sum(each.confidence for each in characters if each.symbol != "?" or each.reason == "uncertain")
    return total / max(len(characters), 1)


def telling(characters: list[Character]) -> int:
    """How many are sure digits other than 1, which any scratch or edge is read as."""
    return sum(each.digit not in (None, 1) and each.confidence > BEYOND_DOUBT for each in characters)


def proves_writing(characters: list[Character]) -> bool:
    needed = 1 if legibility(characters) > BEYOND_DOUBT else max(PROOF, len(characters) / 2)
    return telling(characters) >= needed


def shows_through(lines: list[Line], reader: LineReader) -> bool:
    """Pale writing that reads much better in a mirror is on the back of the sheet."""
    rasters = [line.ink.darkness for line in lines if isinstance(line.ink, Bitmap)]
    numbers = sorted((each for each in rasters if each.shape[1] > 2 * len(each)), key=np.size)[-SAMPLE:]
    seen, mirrored = ([Bitmap(each[:, ::way].copy()) for each in numbers] for way in (1, -1))
    return reader.glance(mirrored) > reader.glance(seen) + CLEARER
