"""From lines of ink to their numbers: strip → line network → candidates → vote → grammar → characters."""

from collections.abc import Sequence

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.cores import chunks
from inkdigit.common.errors import require
from inkdigit.ink.ink import Drawing, Ink
from inkdigit.ink.line import Line
from inkdigit.ink.strip import Framed, framed
from inkdigit.ink.strip_features import STEP
from inkdigit.ink.symbols import ALPHABET, DIGITS, SYMBOLS, UNREAD
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.line import voting
from inkdigit.reading.line.candidates import Candidates, candidates_in, expecting
from inkdigit.reading.line.characters import ReadLine, written_out
from inkdigit.reading.line.grammar import most_plausible
from inkdigit.reading.line.looking import look_at, outputs_for
from inkdigit.reading.line.marks import Mark
from inkdigit.reading.line.segmentation import Segment, segments
from inkdigit.reading.line.slashes import with_upright_ones
from inkdigit.reading.line.view import line_view
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.weights import shipped_line_network

LINES_AT_ONCE = 256
MAX_INSPECTED = 300  # characters; the networks' values for one take about 100 kB


class LineReader:
    def __init__(self, digits: DigitReader) -> None:
        self.digits = digits
        self.network = digits.model.line_network or shipped_line_network()

    def read(self, lines: Sequence[Line], options: ReadOptions) -> list[ReadLine]:
        results: list[ReadLine] = []
        for chunk in chunks(lines, LINES_AT_ONCE):
            frames = [framed(line.ink) for line in chunk]
            outputs, candidates = look_at(self.network, frames)
            if options.inside:
                count = sum(len(each.characters) for each in results)
                count += sum(len(marks_among(each)) for each in candidates)
                message = f"`inside` shows at most {MAX_INSPECTED} characters."
                require(count <= MAX_INSPECTED, message, "too_many_digits")
            for line, frame, columns, marks in zip(
                chunk, frames, outputs, self.marks(chunk, frames, candidates, options), strict=True
            ):
                results.append(written_out(marks, line, self.digits, options))
                if options.inside:
                    results[-1].view = line_view(line, frame, columns)
        return results

    def glance(self, inks: Sequence[Ink]) -> float:
        """How legible lines are to the line network alone: its mean confidence, with 0 for what is unread."""
        found = map(candidates_in, outputs_for(self.network, [framed(ink).strip() for ink in inks]))
        marks = [chances for each in found for chances in each.chances[marks_among(each)]]
        return sum(each.max() for each in marks if ALPHABET[each.argmax()] != UNREAD) / max(len(marks), 1)

    def marks(
        self, lines: list[Line], frames: list[Framed], candidates: list[Candidates], options: ReadOptions
    ) -> list[list[Mark]]:
        """Each line's candidates, with their ink and their chances after the vote and the grammar."""
        inks = [segments_of(*each) for each in zip(lines, frames, candidates, strict=True)]
        every_ink = [segment.ink for line in inks for segment in line.values()]
        digits = [self.digits.model.classes.index(digit) for digit in DIGITS]
        opinions = self.digits.outputs(every_ink)[:, digits] if every_ink else np.empty((0, len(digits)))
        results, start = [], 0
        for line, frame, (columns, chances), own in zip(lines, frames, candidates, inks, strict=True):
            if own:
                chances = chances.copy()
                chances[list(own)] = self.vote(line, chances[list(own)], opinions[start:][: len(own)], own)
            start += len(own)
            chances = voting.calibrated(chances)
            if set(options.symbols + " ") != set(SYMBOLS):
                chances = expecting(chances, options.symbols)
            symbols, chances = most_plausible(chances)
            places = frame.band.to_picture((columns + 0.5) * STEP).tolist()
            results.append(
                [
                    Mark(ALPHABET[symbol], row, own.get(index), frame, x)
                    for index, (symbol, row, x) in enumerate(
                        zip(symbols, chances.tolist(), places, strict=True)
                    )
                ]
            )
        return results

    def vote(self, line: Line, chances: Floats, opinions: Floats, own: dict[int, Segment]) -> Floats:
        chances = with_upright_ones(chances, list(own.values()))
        if self.digits.model.line_network is None:
            return voting.decided(chances, opinions)
        say = voting.SAY_ON_STROKES if isinstance(line.ink, Drawing) else voting.SAY_ON_PICTURES
        says = np.where([segment.whole for segment in own.values()], say, voting.SAY_WHEN_CUT)
        tuned = "lines" in self.digits.model.training
        return voting.voted(chances, opinions, says * (voting.SAY_AFTER_TUNING if tuned else 1))


def marks_among(candidates: Candidates) -> list[int]:
    """The candidates that are more likely ink than a space or nothing."""
    empty = candidates.chances[:, [ALPHABET.index(""), ALPHABET.index(" ")]].sum(axis=1)
    return [index for index, chance in enumerate(empty.tolist()) if chance < 0.5]


def segments_of(line: Line, frame: Framed, candidates: Candidates) -> dict[int, Segment]:
    marks = marks_among(candidates)
    centres = frame.band.to_picture((candidates.columns[marks] + 0.5) * STEP)
    return dict(zip(marks, segments(line.ink, frame, centres), strict=True)) if marks else {}
