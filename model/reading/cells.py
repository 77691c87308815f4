"""Writes a passage out as a cell and its characters. Whether a cell is doubtful is decided here alone."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from inkdigit.common.cells import SURE
from inkdigit.ink.region import box_around
from inkdigit.ink.strip_features import STEP
from inkdigit.ink.symbols import ALPHABET, UNREAD
from inkdigit.reading.decoding import WORDS, Passage
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.inspection import details
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Box, Cell, Character
from inkdigit.recognition.characters import CharacterInk, stand_in
from inkdigit.recognition.vote import DIGIT_OUTPUTS

GUESSES = 3
UNSETTLED = 0.5  # a factor on the confidence of a cell whose place, or whose spacing, is unsure
SURELY_NOTHING = 0.8  # the chance above which a faint mark is left out, however high the threshold


class Written(NamedTuple):
    cell: Cell
    characters: list[Character]


class CellWriter(NamedTuple):
    digits: DigitReader
    options: ReadOptions
    surely_upright: bool = True

    def written(
        self, passage: Passage, box: Box | None = None, settled: bool = True, alone: bool = False
    ) -> Written:
        """Without a `box`, the cell gets that of its characters. `alone` says that one number is expected."""
        n_best = passage.n_best()
        best, spaced = n_best[0], " " in self.options.symbols
        only_words = bool(WORDS.fullmatch(best.text))
        tokens = list(self.tokens(passage, best.path, only_words))
        characters = [each for each in tokens if each]
        text = " ".join("".join(each.symbol if each else " " for each in tokens).split())
        settled = settled and self.surely_upright and ((spaced and not alone) or " " not in text)
        confidence = min(best.chance, 1) * (1 if settled or only_words else UNSETTLED)
        doubtful = confidence < SURE or (UNREAD in text and not only_words)
        guesses = (
            list(dict.fromkeys(self.expected(each.text) for each in n_best))[:GUESSES] if doubtful else []
        )
        box = box or around([each.box for each in characters])
        # A confidence of 1 would say that a person has checked it.
        cell = Cell(
            text if spaced else text.replace(" ", ""), min(confidence, 0.9999), box, doubtful, guesses
        )
        return Written(cell, characters)

    def expected(self, text: str) -> str:
        return "".join(each if each in self.options.symbols else UNREAD * (each != " ") for each in text)

    def tokens(self, passage: Passage, path: tuple[int, ...], only_words: bool) -> Iterator[Character | None]:
        """The characters, with None for each space. The letters of a word make one."""
        rows, least = passage.chances.tolist(), min(self.options.min_confidence, SURELY_NOTHING)
        symbols = [ALPHABET[output] for output in path]
        shown = [
            at for at, row in enumerate(rows) if symbols[at] or row[0] + row[ALPHABET.index(" ")] < least
        ]
        for is_word, run in groupby(shown, lambda at: only_words or symbols[at] == UNREAD):
            places = list(run)
            if is_word:
                inks = [ink_of(passage, at) for at in places if symbols[at] != " "]
                yield self.character(UNREAD, 1, rows[places[0]], inks)
            for at in () if is_word else places:
                spaces = symbols[at] == " "
                yield (
                    None
                    if spaces
                    else self.character(
                        symbols[at], rows[at][path[at]] * bool(symbols[at]), rows[at], [ink_of(passage, at)]
                    )
                )

    def character(self, symbol: str, chance: float, row: list[float], inks: list[CharacterInk]) -> Character:
        box = box_around(
            inks[0].corners if len(inks) == 1 else np.concatenate([each.corners for each in inks])
        )
        outputs, model = row[DIGIT_OUTPUTS], self.digits.identity
        extras = details(self.digits, inks[0].ink()) if self.options.inside else {}
        if symbol not in self.options.symbols:
            return Character(None, max(outputs), outputs, "not_a_digit", model, UNREAD, box, **extras)
        if chance < self.options.min_confidence or not symbol:
            return Character(None, chance, outputs, "uncertain", model, UNREAD, box, **extras)
        if symbol.isdecimal():
            return Character(int(symbol), chance, outputs, None, model, symbol, box, **extras)
        return Character(None, chance, outputs, "not_a_digit", model, symbol, box, **extras)


def ink_of(passage: Passage, at: int) -> CharacterInk:
    line, place = passage.marks[at]
    return line.inks.get(place) or stand_in(line.framing, (line.candidates.columns[place] + 0.5) * STEP)


def around(boxes: list[Box]) -> Box:
    corners = [complex(x + far * width, y + far * height) for x, y, width, height in boxes for far in (0, 1)]
    return box_around(np.array(corners or [0]))
