"""From made-up n-best lists to values, doubt and failed checks."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkdigit.forms.checks import Check
from inkdigit.forms.decisions import decide
from inkdigit.forms.field import Field

CORNERS = [[0, 0], [9, 0], [9, 9], [0, 9]]
SUM = "c = a + b"


def one(n_best, kind="integer", hidden=(), **options):
    return decide([Field("a", CORNERS, kind, **options)], [], {"a": n_best}, hidden).fields["a"]


def sheet(*checks, **lists):
    n_best = {name: [(each, 0.9999)] if isinstance(each, str) else each for name, each in lists.items()}
    return decide([Field(name, CORNERS, "integer") for name in lists], list(map(Check, checks)), n_best)


@pytest.mark.parametrize(
    ("kind", "written", "value", "text"),
    [
        ("integer", "007", 7, "007"),
        ("integer", "1.234", 1234, "1.234"),
        ("integer", "1,234,567", 1234567, "1,234,567"),
        ("integer", "12 000", 12000, "12000"),
        ("integer", "××4", 4, "4"),
        ("integer", ". . 2", 2, "2"),
        ("integer", "-45-", 45, "45"),
        ("integer", "×××", 0, "-"),
        ("integer", ",", 0, "-"),
        ("integer", "", None, ""),
        ("decimal", "-", 0, "-"),
        ("decimal", "1,234", 1.234, "1,234"),
        ("decimal", "1.234,50", 1234.5, "1.234,50"),
        ("decimal", ".5", 0.5, ".5"),
        ("decimal", "-3.5", -3.5, "-3.5"),
        ("decimal", "1½", 1.5, "1½"),
        ("decimal", "½", 0.5, "½"),
        ("decimal", "$12.-", 12, "$12"),
        ("text", "0815", "0815", "0815"),
        ("text", "12:30", "12:30", "12:30"),
        ("text", "", None, ""),
    ],
)
def test_values_by_kind(kind, written, value, text):
    read = one([(written, 0.99)], kind)
    assert (read.value, read.text, read.doubtful, read.guesses) == (value, text, False, [])


def test_a_dash_before_an_integer_is_doubtful_unless_the_form_settles_it():
    assert one([("-5", 1)]).guesses == ["5", "-5"]
    reads = [one([("-5", 1)], **options) for options in ({"min": -20}, {"min": 0}, {"boxes": 2})]
    assert [(each.value, each.doubtful) for each in reads] == [(-5, False), (5, False), (5, False)]


def test_texts_of_one_value_add_up():
    read = one([("8", 0.4), ("×7", 0.3), ("07", 0.25)])
    assert (read.value, read.confidence, read.guesses) == (7, pytest.approx(0.55), ["7", "8"])


@pytest.mark.parametrize("options", [{"max": 20}, {"boxes": 2}, {"choices": [11, "12"]}])
def test_the_form_guides_unclear_writing_and_yields_to_clear_writing(options):
    assert one([("112", 0.6), ("12", 0.39)], **options).value == 12
    clear = one([("112", 0.98), ("12", 0.01)], **options)
    assert (clear.value, clear.doubtful) == (112, True)


@pytest.mark.parametrize(("written", "value"), [("2.5", 2.5), ("3/4", None), ("1?", None)])
def test_what_is_no_integer_comes_as_written_and_doubtful(written, value):
    read = one([(written, 1)])
    assert (read.value, read.text, read.doubtful) == (value, written, True)


def test_what_the_list_lacks_is_doubt():
    assert one([("7", 0.5)]).confidence == 0.5
    assert (one([]).text, one([]).doubtful) == ("?", True)


def test_a_hidden_field_is_doubtful_and_never_empty():
    covered, cut = one([("", 1)], hidden={"a"}), one([("12", 1)], hidden={"a"})
    assert (covered.text, covered.doubtful, cut.value, cut.doubtful) == ("?", True, 12, True)


def test_a_sum_that_holds_makes_its_fields_surer():
    lists = {"a": [("12", 0.7), ("17", 0.2)], "b": [("30", 0.8)], "c": "42"}
    assert [each.doubtful for each in sheet(**lists).fields.values()] == [True, True, False]
    assert not any(each.doubtful for each in sheet(SUM, **lists).fields.values())


def test_a_sum_does_not_vouch_for_what_may_be_off_by_one():
    assert sheet(SUM, a=[("15", 0.7), ("16", 0.29)], b="30", c="45").fields["a"].guesses == ["15", "16"]


def test_a_limit_that_holds_makes_nothing_surer():
    assert sheet("a <= c", a=[("12", 0.7)], c="42").fields["a"].confidence == pytest.approx(0.7, abs=0.01)


def test_a_sum_chooses_and_what_it_changed_is_doubtful():
    fields, failed = sheet(SUM, a=[("17", 0.6), ("12", 0.39)], b="30", c="42")
    assert (fields["a"].value, fields["a"].guesses, failed) == (12, ["12", "17"], [])


def test_two_sums_are_overwhelming():
    fields, _ = sheet(SUM, "e = a + d", a=[("17", 0.6), ("12", 0.39)], b="30", c="42", d="1", e="13")
    assert (fields["a"].value, fields["a"].doubtful) == (12, False)


def test_one_sum_settles_the_next():
    unsure = {"a": [("17", 0.55), ("12", 0.45)], "c": [("47", 0.55), ("42", 0.45)]}
    fields, failed = sheet(SUM, "e = c + d", b="30", d="1", e="43", **unsure)
    assert (fields["a"].value, fields["c"].value, failed) == (12, 42, [])


@pytest.mark.parametrize("total", ["43", "52"])
def test_clear_writing_wins_over_a_sum(total):
    fields, failed = sheet(SUM, a="12", b="30", c=[(total, 0.995), ("42", 0.003), ("", 0.002)])
    assert (fields["c"].text, failed) == (total, [SUM])


def n_best_of(value, rng):
    """From a calibrated reader: one of the texts is the true one, as often as its chance says."""
    chances = rng.dirichlet([6, 0.3, 0.1, 0.05])
    true, place = str(value), rng.integers(3)  # of the digit that is unclear
    texts = [true[:place] + digit + true[place + 1 :] for digit in rng.permutation(list("0123456789"))]
    texts.remove(true)
    texts.insert(rng.choice(4, p=chances), true)
    return list(zip(texts[:3], chances, strict=False))


@pytest.mark.parametrize("slips", [[-1, 1], [-100, -10, -9, 2, 10, 37]], ids=["off by one", "others"])
def test_99_in_100_wrong_sums_are_reported_or_marked(slips):
    rng, noticed = np.random.default_rng(0), []
    for _ in range(1000):
        a, b = rng.integers(200, 400, 2)
        values = {"a": a, "b": b, "c": a + b + rng.choice(slips)}
        fields, failed = sheet(SUM, **{name: n_best_of(value, rng) for name, value in values.items()})
        noticed.append(bool(failed) or any(each.doubtful for each in fields.values()))
    assert np.mean(noticed) >= 0.99


def test_the_search_is_bounded_on_the_longest_sum():
    lists = {f"f{index}": [("1", 0.6), ("7", 0.3), ("", 0.05)] for index in range(1999)}
    fields, failed = sheet("total = " + " + ".join(lists), total="1999", **lists)
    assert not failed and {fields[name].value for name in lists} == {1}


TEXTS = st.text("0159.,-×½$?/ ", max_size=5) | st.text("9", min_size=14, max_size=40)
LISTS = st.lists(st.tuples(TEXTS, st.floats(0, 1 / 3)), max_size=3)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(LISTS, LISTS, LISTS, st.sampled_from([SUM, "c <= a * b * b"]))
def test_any_lists_give_a_decision(a, b, c, check):
    for read in sheet(check, "a = b", a=a, b=b, c=c).fields.values():
        assert 0 <= read.confidence <= 1
        assert read.doubtful == (read.guesses[:1] == [read.text])
        assert read.doubtful or read.value is not None or not read.text
