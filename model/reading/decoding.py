"""From the transcriptions of a cell or a line to its likeliest texts, and the doubt about them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.symbols import ALPHABET, DIGITS, UNREAD
from inkdigit.recognition.candidates import NO_MARK
from inkdigit.recognition.lines import Transcription
from inkdigit.recognition.n_best import Hypothesis, Prior, marginals, merged, paths_through, weighed

SPACE, LETTER = ALPHABET.index(" "), ALPHABET.index(UNREAD)
PLAIN, SCRATCHES = ([ALPHABET.index(symbol) for symbol in each] for each in (DIGITS + "-½", "01"))
ANY_MARK_A_LETTER = 0.003  # the line network knows few of the world's letters
CLEAR_DIGITS = 30  # how much likelier they make it that a faint region is writing
# With any punctuation among them, and with what looks like a digit or two in the middle of one.
WORDS = re.compile(r"[^\d½?]*\?(?:[^\d½]|(?<=\?)\d{1,2}(?=\?))*")


class Mark(NamedTuple):
    """A candidate, with its line."""

    line: Transcription
    place: int  # among the line's candidates; −1 for the space after the line


@dataclass
class Passage:
    """The candidates of one cell, line or number, and their chances."""

    marks: list[Mark]
    chances: Floats

    @staticmethod
    def of(lines: list[Transcription]) -> Passage:
        marks = [Mark(line, place) for line in lines for place in (*range(len(line.candidates.columns)), -1)]
        space = np.eye(1, len(ALPHABET), SPACE)
        rows = [each for line in lines for each in (with_segmentation(line), space)]
        return Passage(marks[:-1], np.concatenate(rows[:-1] or [space[:0]]))

    @cached_property
    def paths(self) -> list[Hypothesis]:
        return paths_through(self.chances)

    def revised(self, prior: Prior) -> Passage:
        paths = weighed(self.paths, self.chances, prior)
        result = Passage(self.marks, marginals(self.chances, self.paths, paths))
        result.paths = paths
        return result

    def ink_height(self) -> float:
        """Of its tallest character. 0 if it has none."""
        inks = [(line.inks[place], line.region.heading) for line, place in self.marks if place in line.inks]
        return max((float(np.ptp((ink.corners / heading).imag)) for ink, heading in inks), default=0)

    def is_cut_off(self) -> bool:
        lines = [mark.line for mark in self.marks[:1] + self.marks[-1:]]
        return any(line.surface.cuts(line.region.path[1:-1], 0.2 * line.region.height) for line in lines)

    def n_best(self) -> list[Hypothesis]:
        return merged(self.paths, lambda text: UNREAD if WORDS.fullmatch(text) else text)


def with_segmentation(line: Transcription) -> Floats:
    """The line's chances, after the page network's word on whether it is a number, and writing at all."""
    chances, region = line.candidates.chances.copy(), line.region
    marks = 1 - chances[:, NO_MARK].sum(axis=1)
    odds = region.wordiness / max(1 - region.wordiness, 1e-4)
    chances[:, LETTER] = (chances[:, LETTER] + ANY_MARK_A_LETTER * marks) * max(odds, 0.3)
    chances /= chances.sum(axis=1, keepdims=True)
    if region.presence < 0.5 and len(chances):
        # Dirt reads as anything but clear digits, though a scratch or an empty box is a lone 1 or 0.
        clear = (chances[:, NO_MARK].sum(axis=1) + chances[:, PLAIN].max(axis=1)).prod()
        clear *= chances[:, PLAIN].sum() - min(chances[:, SCRATCHES].sum(), 1) > 0.5
        written = region.presence * (1 + CLEAR_DIGITS * clear**2) / 2
        written /= written + 1 - region.presence
        rows = slice(None) if written < 0.5 else slice(marks.argmax(), marks.argmax() + 1)
        chances[rows] *= written
        chances[rows, 0] += 1 - written
    return chances
