"""From regions to transcriptions: strip → line network → candidates → their own ink → the vote."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.ink import Ink
from inkdigit.ink.region import Region
from inkdigit.ink.strip import Framing
from inkdigit.ink.strip_features import STEP
from inkdigit.ink.surface import Surface
from inkdigit.ink.symbols import SYMBOLS
from inkdigit.recognition import vote
from inkdigit.recognition.candidates import NO_MARK, Candidates, candidates_of, expecting
from inkdigit.recognition.characters import CharacterInk, character_inks
from inkdigit.recognition.outputs import LineNetwork

BEYOND_A_VOTE = 0.998


@dataclass
class Transcription:
    """What the networks make of one region."""

    surface: Surface
    region: Region
    framing: Framing
    strip: Raster
    outputs: Floats  # the line network's, for each column
    candidates: Candidates

    @cached_property
    def inks(self) -> dict[int, CharacterInk]:
        """For each candidate that is more likely a mark than nothing."""
        (marks,) = np.nonzero(self.candidates.chances[:, NO_MARK].sum(axis=1) < 0.5)
        centres = (self.candidates.columns[marks] + 0.5) * STEP
        return dict(
            zip(marks.tolist(), character_inks(self.surface, self.framing, self.strip, centres), strict=True)
        )


@dataclass(frozen=True)
class LineReader:
    network: LineNetwork
    digit_outputs: Callable[[Sequence[Ink]], Floats]  # the digit network's, for 0 to 9
    digit_say: float | None  # how much its vote counts; None lets it alone tell digits apart

    def transcribe(
        self, surface: Surface, regions: Sequence[Region], symbols: str = SYMBOLS
    ) -> list[Transcription]:
        lines = self.glance(surface, regions)
        self.count_votes(lines)
        for line in lines:
            chances = vote.calibrated(line.candidates.chances)
            expected = chances if set(symbols + " ") == set(SYMBOLS) else expecting(chances, symbols)
            line.candidates = line.candidates._replace(chances=expected)
        return lines

    def glance(self, surface: Surface, regions: Sequence[Region]) -> list[Transcription]:
        """By the line network alone."""
        framings = [Framing.of(region) for region in regions]
        strips = [surface.strip(framing) for framing in framings]
        outputs = list(self.network.outputs(strips))
        parts = zip(regions, framings, strips, outputs, candidates_of(outputs), strict=True)
        return [Transcription(surface, *each) for each in parts]

    def count_votes(self, lines: list[Transcription]) -> None:
        sure = 1 if self.digit_say is None else BEYOND_A_VOTE
        asked = [
            (line, index)
            for line in lines
            for index in np.flatnonzero(vote.is_open(line.candidates.chances, sure)).tolist()
            if index in line.inks
        ]
        if not asked or self.digit_say == 0:
            return
        opinions = self.digit_outputs([line.inks[index].ink() for line, index in asked])
        chances = np.array([line.candidates.chances[index] for line, index in asked])
        if self.digit_say is None:
            chances = vote.decided(
                chances, opinions, np.array([not line.region.is_word for line, _ in asked])
            )
        else:
            says = self.digit_say * np.array([line.inks[index].clarity for line, index in asked])
            chances = vote.voted(chances, opinions, says)
        for (line, index), row in zip(asked, chances, strict=True):
            line.candidates.chances[index] = row
