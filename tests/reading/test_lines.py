"""The shipped line reader, on neat lines that are written here and on the synthesiser's hard ones."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

import inkdigit
from inkdigit.data.synthetic.fonts import printed
from inkdigit.ink.ink import Drawing
from inkdigit.ink.strip_features import strip_features
from inkdigit.reading import weights
from inkdigit.reading.recogniser import Recogniser
from inkdigit.training.held_out_lines import line_accuracy
from tests.photos import coverage, neat, strokes, written

SHIPPED = inkdigit.load()


def pictured(drawing):
    width, height = np.ptp(drawing.points, axis=0) * 50
    return (200 * coverage(drawing, (int(width) + 30, int(height) + 24), height, pen=3)).astype(np.uint8)


def read(ink, model=SHIPPED, **options):
    return (
        model.read(strokes=strokes(ink, 50), **options)
        if isinstance(ink, Drawing)
        else model.read(255 - ink, **options)
    )


def text_of(ink, model=SHIPPED, **options):
    return read(ink, model, **options).text


@pytest.fixture(params=["strokes", "picture"])
def reading(request):
    return lambda drawing, **options: text_of(
        drawing if request.param == "strokes" else pictured(drawing), **options
    )


@pytest.mark.parametrize(
    "text",
    [
        *("0815", "215", "5545", "1234567890", "7" * 100),
        *("78,14", "53/20", "12 7 30", "-3.5", "12:45", "(8+4)×2=24", "96÷8"),
        *("$12", "€3.50", "£20", "12%", "37°"),
        *("2+2=5", "45/13/2027", "3++4", "12)"),  # wrong, impossible or ill formed, but clear
    ],
)
def test_a_line_is_read_as_written(reading, text):
    assert reading(written(text)) == text


def test_a_row_of_bare_ones(reading):
    assert reading(written("111", gap=0.3)) == "111"


@pytest.mark.parametrize("text", ["20", "00", "38", "569"])
def test_touching_digits(reading, text):
    assert reading(written(text, gap=-0.02)) == text


@pytest.mark.parametrize("text, expected", [("Marks 42", "? 42"), ("2 H 5", "2 ? 5"), ("B", "?"), ("R", "?")])
def test_words_and_letters_are_unread(reading, text, expected):
    assert reading(written(text)) == expected


def test_a_space_must_be_clear_beside_the_other_gaps(reading):
    assert reading(written("78954", gap=0.5)) == "78954"
    assert reading(written("1 2 3 4", gap=0.2)) == "1 2 3 4"
    assert reading(written("789 54", gap=0.5)) == "789 54"


def test_a_struck_out_number_is_unread(reading):
    strikes = [np.array([[-0.1, y], [2.5, y + 0.05]]) for y in (0.4, 0.6)]
    assert reading(Drawing.of(written("836 215").strokes + strikes)) == "? 215"


def test_raised_cents_are_a_number_of_their_own(reading):
    whole = written("34")
    cents = [0.55 * stroke + (whole.points[:, 0].max() + 0.15, -0.12) for stroke in written("50").strokes]
    assert reading(Drawing.of(whole.strokes + cents)) == "34 50"


@pytest.mark.parametrize("paper", ["underlined", "dotted", "squared", "patterned"])
def test_the_paper_is_read_through(paper):
    ink = pictured(written("2048.75"))
    y, x = np.indices(ink.shape)
    marks = {
        "underlined": 200 * (abs(y - 64) < 2),
        "dotted": 180 * (abs(y - 66) < 2) * (x % 10 < 3),
        "squared": 70 * ((x % 24 < 2) | (y % 24 < 2)),
        "patterned": 30 + 30 * np.sin(y / 1.5 + 2 * np.sin(x / 20)),
    }[paper].astype(np.uint8)
    assert text_of(np.maximum(ink, marks)).replace(",", ".") == "2048.75"  # a rule hides a point's foot
    assert SHIPPED.read(255 - marks // 4).text == ""


@pytest.mark.parametrize("seed", range(4))
def test_print(seed):
    ink = cv2.copyMakeBorder(
        printed("1,095.36 24 730", np.random.default_rng(seed)), *[10] * 4, cv2.BORDER_CONSTANT
    )
    assert text_of(ink) == "1,095.36 24 730"


def test_symbols_that_are_not_expected_stay_as_question_marks(reading):
    assert reading(written("-3.5 12"), symbols="0123456789") == "?3?512"
    assert reading(written("-3.5 12"), symbols="0123456789. ") == "?3.5 12"


def test_each_character_has_its_box_its_own_ink_and_a_confidence():
    drawing = written("7-0")
    line = read(Drawing(drawing.points + 0.2, drawing.starts), inside=True)
    seven, minus, zero = line.digits
    assert seven.box == pytest.approx([10, 10, 32, 50], abs=1.5)
    assert [(each.digit, each.reason) for each in line.digits] == [
        (7, None),
        (None, "not_a_digit"),
        (0, None),
    ]
    assert SHIPPED.predict(strokes=zero.strokes).digit == 0
    assert (
        0.5
        < line.blocks[0].rows[0][0].confidence
        <= math.prod(each.confidence for each in (seven, minus, zero))
    )
    assert np.sum(line.lines[0].outputs, axis=1) == pytest.approx(1, abs=0.02)


def test_lines_that_are_read_together_do_not_see_each_other():
    strips = [
        cv2.resize(pictured(written(text)), (32 * len(text), 40)) for text in ("7", "2735", "-", "48.5")
    ]
    lines = SHIPPED.pages.lines.network
    for strip, outputs in zip(strips, lines.outputs(strips), strict=True):
        assert outputs == pytest.approx(lines.network.predict(strip_features(strip[None]))[0, :, 0], abs=1e-4)


@pytest.mark.parametrize("text, expected", [("2½", "2½"), ("$12.50", "$12.50"), ("12%", "12%"), ("€5", "€5")])
def test_signs_in_print(text, expected):
    assert text_of(np.pad(printed(text, np.random.default_rng(0), ["DejaVuSans"]), 20)) == expected


def test_a_clear_sign_that_is_not_expected_is_never_dropped():
    ink = np.pad(printed("2½", np.random.default_rng(0), ["DejaVuSans"]), 20)
    assert text_of(ink, symbols="0123456789") == "2?"


def test_numbers_that_run_together_for_want_of_the_space_are_doubtful():
    ((cell,),) = read(written("3  54"), symbols="0123456789").blocks[0].rows
    assert (cell.text, cell.doubtful) == ("354", True)


@pytest.mark.parametrize("gap", [0.08, 0.15])
def test_a_tap_close_to_its_digits_is_a_point(gap):
    whole, decimals = written("3"), written("14")
    point = whole.points[:, 0].max() + gap
    after = [stroke + np.array([point + gap - decimals.points[:, 0].min(), 0]) for stroke in decimals.strokes]
    assert text_of(Drawing.of([*whole.strokes, np.array([[point, 1.0]]), *after])) == "3.14"


def test_a_doubtful_number_has_guesses_and_a_sure_one_none():
    sure, unsure = (read(written("42"), min_confidence=least).blocks[0].rows[0][0] for least in (0.5, 1))
    assert (sure.doubtful, sure.guesses) == (False, [])
    assert (unsure.text, unsure.doubtful, unsure.guesses[0]) == ("??", True, "42")


def test_a_character_below_the_threshold_is_a_question_mark():
    line = read(written("42"), min_confidence=1)
    assert [(each.symbol, each.reason) for each in line.digits] == [("?", "uncertain")] * 2


def test_a_file_without_a_line_network_decides_the_digits():
    model = replace(weights.load(), line_network=None)
    outputs = model.network.layers[model.network.last].block
    outputs[:, [3, 8]] = outputs[:, [8, 3]]
    assert text_of(written("3.8"), Recogniser(model)) == "8.3"


def test_a_lone_dash_or_dot_is_no_digit():
    assert text_of(Drawing.of([np.array([[10, 50], [50, 52], [90, 49]])])) == "-"
    assert SHIPPED.read(strokes=neat("-").strokes).text in ("-", "?")  # as straight as a rule
    assert not text_of(Drawing.of([np.zeros((1, 2))])).isdigit()


def test_the_shipped_weights_read_most_of_the_hard_synthetic_lines():
    assert line_accuracy(SHIPPED.model) > 0.64
