"""Which way up a page is. Where it reads badly as it lies, the line network tries the other turns."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from inkdigit.ink.region import Region
from inkdigit.ink.symbols import ALPHABET, DIGITS
from inkdigit.recognition.candidates import NO_MARK, Candidates
from inkdigit.recognition.lines import LineReader, Transcription

LEGIBLE = 0.35  # evidence for each mark
PLAINLY_UPRIGHT = 0.95  # the mean cosine of the headings, with which the page is not tried sideways
SAMPLED, FEW = 24, 12  # regions; beside more than a few, a second look costs little
ENOUGH = 24  # marks, to confirm the turn of a page that reads well
UPRIGHT_LEAD = 2.0  # of the evidence: most pages are upright
# What a sure symbol says for its page's turn. The other digits are digits upside down too.
TELLING = dict.fromkeys(DIGITS, 0.3) | {"2": 1, "3": 1.5, "4": 1.5, "5": 1, "7": 1.5}


class Turn(NamedTuple):
    degrees: int = 0  # clockwise, to set the page upright
    sure: bool = True


def likeliest_turn(
    upright: list[Transcription], facing: complex, sideways: Callable[[], list[Region]], reader: LineReader
) -> Turn:
    """`facing` is the page network's opinion, and `sideways` finds the regions after a quarter turn."""
    lines = sorted(upright, key=lambda line: doubt_about(line.region))[:SAMPLED]
    score, marks = evidence([line.candidates for line in lines])
    legible = score > LEGIBLE * marks
    if not marks or (legible and len(lines) < FEW):
        return Turn()
    if legible:
        lines = lines[: math.ceil(len(lines) * ENOUGH / marks)]
        score, _ = evidence([line.candidates for line in lines])
    samples = {180: [upside_down(line.region) for line in lines]}
    if not legible and facing.real < PLAINLY_UPRIGHT:
        samples[90] = sorted(sideways(), key=doubt_about)[:SAMPLED]
        samples[270] = [upside_down(region) for region in samples[90]]
    scores = {
        turn: evidence([line.candidates for line in reader.glance(lines[0].surface, sample)])[0]
        for turn, sample in samples.items()
    }
    scores[0] = max(score, 0) + UPRIGHT_LEAD
    turn, runner_up = sorted(scores, key=lambda each: -scores[each])[:2]
    return Turn(turn, not turn or scores[turn] - scores[runner_up] > UPRIGHT_LEAD)


def doubt_about(region: Region) -> float:
    return region.wordiness - region.presence


def upside_down(region: Region) -> Region:
    return replace(region, path=region.path[::-1], heading=-region.heading)


def evidence(lines: list[Candidates]) -> tuple[float, int]:
    """Sure digits speak for a turn, and unsure marks against it. With the number of marks."""
    chances = np.concatenate([np.empty((0, len(ALPHABET))), *(line.chances for line in lines)])
    marks = chances[chances[:, NO_MARK].sum(axis=1) < 0.5]
    telling = marks**4 @ [TELLING.get(symbol, 0) for symbol in ALPHABET]
    return float((telling - (1 - marks.max(axis=1, initial=0))).sum()), len(marks)
