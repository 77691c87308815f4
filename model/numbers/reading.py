"""Reads a number."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Integers
from model.data.samples import SEVERAL
from model.errors import require
from model.ink.ink import Ink, rotation
from model.numbers.dots import Dots, dots_of
from model.numbers.grouping import Group, Judge, best_groups
from model.numbers.layout import digit_height, groups, lines_of, slope_of
from model.numbers.pieces import SLANTS, WIDE, Piece, is_punctuation, left_to_right, piece, sliced
from model.recogniser import MIN_CONFIDENCE, Answer, Recogniser

MAX_DIGITS = 64
MAX_MARKS = 8 * MAX_DIGITS
TOO_MANY = f"A number may have at most {MAX_DIGITS} digits, in at most {MAX_MARKS} strokes or marks."
SURE = 0.02  # a group that is less likely than this to be several digits is left whole


@dataclass(frozen=True)
class Character:
    answer: Answer
    box: list[float]  # x, y, width and height in the input's coordinates
    ink: Ink


def text_of(characters: list[Character]) -> str:
    return "".join("?" if each.answer.digit is None else str(each.answer.digit) for each in characters)


def read(recogniser: Recogniser, ink: Ink | None, min_confidence: float = MIN_CONFIDENCE) -> list[Character]:
    """The line with the most ink is read. Any other line, sign or decimal mark is a declined character."""
    if ink is None:
        return []
    dots = dots_of(ink)
    require(dots.marks.max() < MAX_MARKS, TOO_MANY, "too_many_digits")
    marks = groups(dots.marks)
    slope = slope_of(dots.points, marks)
    lines = lines_of(dots.points @ rotation(slope), marks)
    main = max(lines, key=lambda line: sum(map(len, line)))
    # Some people tilt their digits with the line, and some keep them upright.
    readings = [(read_line(recogniser, dots, main, slope, tilt), tilt) for tilt in {0.0, slope}]
    found, tilt = min(readings, key=lambda reading: sum(group.cost for group in reading[0]))
    require(len(found) <= MAX_DIGITS, TOO_MANY, "too_many_digits")

    def character(chosen: Integers, outputs: Floats | None) -> Character:
        answer = (
            recogniser.declined("not_a_digit")
            if outputs is None
            else recogniser.answer(outputs.tolist(), min_confidence)
        )
        return Character(answer, dots.box(chosen), dots.ink(chosen, tilt))

    parts = [
        [(group.dots, group.outputs) for group in found] if line is main else [(np.concatenate(line), None)]
        for line in lines
    ]
    return [character(*part) for line in parts for part in line]


def read_line(
    recogniser: Recogniser, dots: Dots, marks: list[Integers], slope: float, tilt: float
) -> list[Group]:
    def judge(sets: list[Integers]) -> Floats:
        return recogniser.outputs([dots.ink(chosen, tilt) for chosen in sets])

    place = dots.points @ rotation(tilt)
    place[:, 1] -= np.tan(slope - tilt) * mark_centres(place[:, 0], dots.marks)
    place -= place[np.concatenate(marks)].min(axis=0)
    place /= max(digit_height(place, marks), np.ptp(place[:, 0]) * 1e-3, 1e-300)
    pieces = [piece(place, mark, number) for number, mark in enumerate(marks)]
    signs = [Group([each], None, 0) for each in pieces if is_punctuation(each, pieces, place)]
    rest = [each for each in pieces if not any(each is sign.pieces[0] for sign in signs)]
    whole = best_groups(left_to_right(rest), judge)
    require(sum(map(least_digits, whole)) <= MAX_DIGITS, TOO_MANY, "too_many_digits")
    found = [part for stretch in doubtful_stretches(whole) for part in cut_if_better(stretch, place, judge)]
    return sorted(found + signs, key=lambda group: place[group.dots, 0].mean())


def mark_centres(values: Floats, marks: Integers) -> Floats:
    centres: Floats = np.bincount(marks, values) / np.bincount(marks)
    return centres[marks]


def extent(pieces: list[Piece]) -> Floats:
    size: Floats = np.max([each.high for each in pieces], axis=0) - np.min(
        [each.low for each in pieces], axis=0
    )
    return size


def least_digits(group: Group) -> float:
    return 1.0 if group.outputs is None else max(1.0, float(extent(group.pieces)[0]) / 1.5)


def doubtful_stretches(found: list[Group]) -> list[list[Group]]:
    """Each group alone, but a fragment goes with its neighbours, which may hold the rest of it."""
    stretches: list[list[Group]] = []
    for group in found:
        if stretches and (group.outputs is None or stretches[-1][-1].outputs is None):
            stretches[-1].append(group)
        else:
            stretches.append([group])
    return stretches


def unexplained(outputs: Floats) -> float:
    return float(outputs[SEVERAL] if len(outputs) > SEVERAL else 1 - outputs[:10].max())


def cut_if_better(stretch: list[Group], place: Floats, judge: Judge) -> list[Group]:
    """Cutting is slow, so it is tried only where the network sees more than one digit, or a fragment."""
    if all(group.outputs is not None and unexplained(group.outputs) < SURE for group in stretch):
        return stretch
    pieces = [each for group in stretch for each in group.pieces]
    width, height = extent(pieces)
    if width < WIDE or height < 0.5 or width > 12 * height:
        return stretch
    cuts = [best_groups(sliced(pieces, place, slant), judge) for slant in SLANTS]
    return min([stretch, *cuts], key=lambda option: sum(group.cost for group in option))
