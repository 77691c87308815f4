"""Reads a number."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats, Integers
from inkdigit.common.errors import require
from inkdigit.ink.ink import Ink, bounds, rotation
from inkdigit.reading.digits import MIN_CONFIDENCE, DigitReader
from inkdigit.reading.numbers.cutting import least_digits, with_touching_digits_cut
from inkdigit.reading.numbers.dots import Dots, dots_of
from inkdigit.reading.numbers.grouping import Group, best_groups, total_cost
from inkdigit.reading.numbers.layout import digit_height, groups, lines_of, slope_of
from inkdigit.reading.numbers.pieces import is_punctuation, left_to_right, piece
from inkdigit.reading.results import Answer

MAX_DIGITS = 64
MAX_MARKS = 8 * MAX_DIGITS
TOO_MANY = f"A number may have at most {MAX_DIGITS} digits, in at most {MAX_MARKS} strokes or marks."


@dataclass(frozen=True)
class Character:
    answer: Answer
    box: list[float]  # x, y, width and height in the input's coordinates
    ink: Ink


def text_of(characters: list[Character]) -> str:
    return "".join("?" if each.answer.digit is None else str(each.answer.digit) for each in characters)


def read(recogniser: DigitReader, ink: Ink | None, min_confidence: float = MIN_CONFIDENCE) -> list[Character]:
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
    found, tilt = min(readings, key=lambda reading: total_cost(reading[0]))
    require(len(found) <= MAX_DIGITS, TOO_MANY, "too_many_digits")

    def character(chosen: Integers, outputs: Floats | None) -> Character:
        if outputs is None:
            answer = recogniser.declined("not_a_digit")
        else:
            answer = recogniser.answer(outputs.tolist(), min_confidence)
        return Character(answer, dots.box(chosen), dots.ink(chosen, tilt))

    parts = [
        [(group.dots, group.outputs) for group in found] if line is main else [(np.concatenate(line), None)]
        for line in lines
    ]
    return [character(*part) for line in parts for part in line]


def read_line(
    recogniser: DigitReader, dots: Dots, marks: list[Integers], slope: float, tilt: float
) -> list[Group]:
    def judge(sets: list[Integers]) -> Floats:
        return recogniser.outputs([dots.ink(chosen, tilt) for chosen in sets])

    # Each dot's place in digit heights, with upright digits on a slope moved onto one level.
    place = dots.points @ rotation(tilt)
    place[:, 1] -= np.tan(slope - tilt) * mark_centres(place[:, 0], dots.marks)
    place -= bounds(place.take(np.concatenate(marks), axis=0))[0]
    place /= max(digit_height(place, marks), np.ptp(place[:, 0]) * 1e-3, 1e-300)
    pieces = [piece(place, mark, number) for number, mark in enumerate(marks)]
    signs = [Group([each], None, 0) for each in pieces if is_punctuation(each, pieces, place)]
    rest = [each for each in pieces if not any(each is sign.pieces[0] for sign in signs)]
    whole = best_groups(left_to_right(rest), judge)
    require(sum(map(least_digits, whole)) <= MAX_DIGITS, TOO_MANY, "too_many_digits")
    found = with_touching_digits_cut(whole, place, judge)
    return sorted(found + signs, key=lambda group: place[group.dots, 0].mean())


def mark_centres(values: Floats, marks: Integers) -> Floats:
    centres: Floats = np.bincount(marks, values) / np.bincount(marks)
    return centres[marks]
