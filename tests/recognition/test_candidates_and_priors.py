"""From the line network's outputs to a text, on outputs that are written by hand."""

import numpy as np
import pytest

from inkdigit.ink.symbols import ALPHABET
from inkdigit.recognition.candidates import candidates_in, candidates_of, expecting
from inkdigit.recognition.n_best import merged, paths_through, weighed
from inkdigit.recognition.priors import column_priors, well_formed


def rows(*places):
    """Each place is a sure symbol, or the chances of several; the blank gets what is left."""
    chances = np.zeros((len(places), len(ALPHABET)))
    for row, place in zip(chances, places, strict=True):
        for symbol, chance in ({place: 1} if isinstance(place, str) else place).items():
            row[ALPHABET.index(symbol)] = chance
        row[0] += 1 - row.sum()
    return chances


def text_of(chances, prior=well_formed):
    return weighed(paths_through(chances), chances, prior)[0].text


def test_repeats_merge_unless_a_blank_parts_them():
    assert text_of(candidates_in(rows("1", "1", {"1": 0.2}, "1", "7", "", "")).chances) == "117"


def test_lines_that_are_worked_on_together_keep_their_own_candidates():
    lines = [rows("", "1"), rows("1", {"7": 0.6}), rows("", ""), rows("7")]
    for together, alone in zip(candidates_of(lines), map(candidates_in, lines), strict=True):
        assert together.columns == pytest.approx(alone.columns)
        assert together.chances == pytest.approx(alone.chances)


def test_a_character_that_no_column_is_sure_of_is_summed_over_its_paths():
    columns, chances = candidates_in(rows("", {"4": 0.4}, {"4": 0.4}, ""))
    assert columns == pytest.approx([1.5])
    assert chances[0, ALPHABET.index("4")] == pytest.approx(0.8)


def test_neighbouring_columns_that_waver_between_two_symbols_are_one_character():
    assert text_of(candidates_in(rows({"1": 0.7, "7": 0.3}, {"1": 0.4, "7": 0.6})).chances) == "1"


@pytest.mark.parametrize(
    "places, text",
    [
        ([{"/": 0.8, "1": 0.2}, *"50"], "150"),
        ([{"1": 0.7, "(": 0.3}, *"2+3)×4"], "(2+3)×4"),
        (["3", {"/": 0.8, "1": 0.2}, "4"], "3/4"),
        ([{"/": 0.99, "1": 0.01}, *"50"], "/50"),  # clear, however odd
        ([*"2+2=", {"5": 0.55, "4": 0.45}], "2+2=5"),  # the sum is not checked
    ],
)
def test_the_form_of_the_text_decides_between_look_alikes_only(places, text):
    assert text_of(rows(*places)) == text


def test_expected_symbols_win_a_doubt_and_a_clear_other_one_is_kept():
    chances = rows("3", {"/": 0.8, "1": 0.2}, {".": 0.96}, "4")
    assert text_of(expecting(chances, "0123456789")) == "31.4"


def test_the_paths_that_spell_one_text_add_up():
    best, *others = merged(paths_through(rows({"1": 0.6}, {"1": 0.5})))
    assert (best.text, best.chance) == ("1", pytest.approx(0.5))
    assert [(each.text, round(each.chance, 2)) for each in others] == [("11", 0.3), ("", 0.2)]


@pytest.mark.parametrize(
    "places, text",
    [
        (["2", {"1": 0.7, ",": 0.3}, *"45"], "2,45"),
        (["2", {",": 0.2}, *"45"], "2,45"),
        (["2", {"1": 0.95, ",": 0.05}, *"45"], "2145"),
        ([{"7": 0.96, "1": 0.04}], "7"),
        ([{"9": 0.55, "1": 0.45}, *",45"], "9,45"),  # an outlier stays one
    ],
)
def test_a_columns_pattern_decides_between_look_alikes_and_never_changes_clear_writing(places, text):
    column = [rows(*places), *(rows(*f"1,{cents}") for cents in range(10, 30))]
    assert text_of(column[0], column_priors([paths_through(cell) for cell in column])[0]) == text
