import numpy as np
import pytest

from inkdigit.common.errors import InputError
from inkdigit.data.synthetic.digits import digit, in_a_row
from inkdigit.ink.ink import Drawing
from inkdigit.reading.numbers import grouping
from inkdigit.reading.numbers.reading import read, text_of
from tests.photos import coverage, encoded, neat, number, painted, picture_ink


def pictured(drawing):
    width, height = np.ptp(drawing.points, axis=0) * 100
    cover = coverage(drawing, (int(width) + 60, int(height) + 60), height, pen=5)
    return picture_ink(encoded(painted(cover)))


@pytest.fixture(params=["strokes", "picture"])
def reading(request, recogniser):
    return lambda drawing: text_of(
        read(recogniser, drawing if request.param == "strokes" else pictured(drawing))
    )


def with_mark(left, mark, right):
    """A mark in the gap between two groups of digits."""
    before = number(left) if left else Drawing.of([np.zeros((1, 2))])
    start = before.points[:, 0].max()
    after = [np.add(stroke, (start + 0.7, 0)) for stroke in number(right).strokes]
    return Drawing.of([*(before.strokes if left else []), np.add(mark, (start, 0)), *after])


@pytest.mark.parametrize("text", ["0815", "10", "111", "4", "5545", "1234567890", "7" * 64])
def test_a_line_of_digits(reading, text):
    assert reading(number(text)) == text


@pytest.mark.parametrize("degrees", [-35, -15, 15, 35])
def test_a_sloping_line_with_tilted_or_upright_digits(reading, degrees):
    assert reading(number("237845", angle=np.radians(degrees))) == "237845"
    rise = np.tan(np.radians(degrees))
    stairs = [
        np.add(stroke, (place, place * rise))
        for place, digit in enumerate("237845")
        for stroke in neat(digit).strokes
    ]
    assert reading(Drawing.of(stairs)) == "237845"


@pytest.mark.parametrize("text", ["20", "00", "38", "569"])
def test_touching_digits_are_cut(reading, text):
    assert reading(number(text, gap=-0.02)) == text


def test_a_broken_line_stays_one_digit(reading):
    dashes = [
        np.vstack([stroke[start : start + 8], stroke[start : start + 9][-2:].mean(axis=0)])
        for stroke in number("306").strokes
        for start in range(0, len(stroke) - 1, 8)
    ]
    assert reading(Drawing.of(dashes)) == "306"


@pytest.mark.parametrize(
    "left, mark, right, text",
    [
        ("3", [(0.35, 0.45), (0.37, 0.47)], "14", "3?14"),
        ("12", [(0.38, 0.35), (0.36, 0.5), (0.28, 0.66)], "50", "12?50"),
        ("", [(0.1, 0), (0.55, 0)], "17", "?17"),
        ("8", [(0.15, 0), (0.55, 0)], "1", "8?1"),
    ],
)
def test_a_sign_or_decimal_mark_never_vanishes(reading, left, mark, right, text):
    assert reading(with_mark(left, mark, right)) == text


@pytest.mark.parametrize(
    "lines, text", [(["123", "45"], "123?"), (["11", "1111"], "?1111"), (["88", "7", "1"], "88??")]
)
def test_further_lines_are_declined(reading, lines, text):
    assert reading(in_a_row([number(line) for line in lines], [0.3] * (len(lines) - 1), axis=1)) == text


@pytest.mark.parametrize("letter", "HKMNWX")
def test_a_letter_is_not_cut_into_digits(reading, letter):
    assert reading(number(f"2{letter}5", gap=0.3)) == "2?5"


def test_boxes_are_in_the_coordinates_of_the_input(recogniser):
    first, second = read(
        recogniser, Drawing.of([neat("7").points * 50 + 10, neat("0").points * 50 + (90, 10)])
    )
    assert first.box == pytest.approx([10, 10, 32, 50], abs=1.5) and second.box[0] == pytest.approx(90, abs=1)
    cover = coverage(neat("3"), (3000, 2000), 600, 30, (0.7, 0.4))
    (found,) = read(recogniser, picture_ink(encoded(painted(cover), "JPEG", "RGB")))
    rows, columns = np.nonzero(cover)
    assert found.box == pytest.approx([columns.min(), rows.min(), np.ptp(columns), np.ptp(rows)], abs=16)


def test_more_than_64_digits_are_refused(recogniser):
    with pytest.raises(InputError, match="at most 64 digits"):
        read(recogniser, number("7" * 65))


def test_judging_only_the_promising_runs_reads_the_same_as_judging_all(recogniser, monkeypatch):
    rng = np.random.default_rng(0)
    lines = [
        in_a_row([digit(label, rng) for label in rng.integers(10, size=4)], rng.uniform(-0.15, 0.2, 3))
        for _ in range(15)
    ]
    inks, judged = [*lines, *map(pictured, lines)], []
    outputs = recogniser.outputs
    monkeypatch.setattr(recogniser, "outputs", lambda inks: judged.extend(inks) or outputs(inks))

    def boxes_and_effort():
        judged.clear()
        return [[each.box for each in read(recogniser, ink)] for ink in inks], len(judged)

    boxes, effort = boxes_and_effort()
    monkeypatch.setattr(grouping, "least_totals", lambda costs: dict.fromkeys(costs, -1))
    all_boxes, all_effort = boxes_and_effort()
    assert boxes == all_boxes
    assert effort < all_effort / 2
