import numpy as np
import pytest

from inkdigit.ink.ink import Drawing
from inkdigit.ink.taps import without_taps
from tests.photos import neat


def drawing(*strokes):
    return Drawing.of([np.array(stroke, float) for stroke in strokes])


@pytest.mark.parametrize(
    "tap",
    [
        [[100, 100]],
        [[100, 100], [100, 105]],
        [[10, 10], [11, 15]],
        [[140.5, 80.25], [140.75, 82.5], [141.25, 85.25]],
        [[50, 50 + step // 2] for step in range(12)],
    ],
)
def test_a_tap_alone_is_no_digit(recogniser, tap):
    [answer] = recogniser.answers([drawing(tap)])
    assert (answer.digit, answer.reason) == (None, "not_a_digit")


@pytest.mark.parametrize(
    "one",
    [[[0, 0], [0, 1]], [[0.5, 0.2], [0.5, 0.8]], [[1e-4, 1e-4], [1e-4, 3e-4]], [[100, 100], [100, 112]]],
)
def test_a_tiny_1_is_no_tap(recogniser, one):
    assert recogniser.answers([drawing(one)])[0].digit == 1


@pytest.mark.parametrize(("scale", "offset"), [(1e-6, 0), (1, 0), (5, 100)])
def test_digits_in_any_unit_are_kept(scale, offset):
    for digit in map(neat, "0123456789"):
        assert without_taps(Drawing(digit.points * scale + offset, digit.starts))


@pytest.mark.parametrize("tap", [[[270, 270]], [[10, 10], [10, 15]], [[900, 40], [903, 44]]])
def test_a_stray_tap_changes_nothing(recogniser, tap):
    for digit in map(neat, "0123456789"):
        strokes = [stroke * 120 + 70 for stroke in digit.strokes]
        plain, first, last = (
            recogniser.answers([drawing(*each)]) for each in (strokes, [tap, *strokes], [*strokes, tap])
        )
        assert plain == first == last


def test_the_dot_of_a_question_mark_is_kept():
    assert len(without_taps(neat("?")).strokes) == 2
