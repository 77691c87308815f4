from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkdigit import InputError
from inkdigit.forms.checks import Check


def miss(text, **values):
    return Check(text).miss({name: None if each is None else Decimal(each) for name, each in values.items()})


@pytest.mark.parametrize(
    ("text", "a", "b", "c", "wanted"),
    [
        ("c = a + b", "0.1", "0.2", "0.3", 0),
        ("c = a + b", "1.5", "1", "3", 5),
        ("c = a - b - 1", "9", "3", "5", 0),
        ("c = a + 2 * b", "1", "3", "7", 0),
        ("c=(a+2)*-b", "1", "3", "-9", 0),
        ("c = a * b", "1.25", "0.33", "0.41", 0),
        ("c = a * b", "1.25", "0.33", "0.42", 1),
        ("c = 0.5 * a", "5", "0", "3", 0),
        ("a + b <= c", "1", "2", "3", 0),
        ("a + b <= c", "2", "2", "3", 1),
        ("a >= 2.5", "2", "0", "0", 0.5),
        ("c = a + b", "4", None, "4", 0),
        ("c = a + b", "4", "1", None, None),
        ("c = a + b", None, None, "4", None),
        ("a + b = 10", "4", None, None, 6),
    ],
)
def test_a_check_is_worked_out_to_the_written_places(text, a, b, c, wanted):
    assert miss(text, a=a, b=b, c=c) == wanted


def test_any_name_can_be_used():
    assert Check('"Q 1" + "the ""best""" + คะแนนดี = null').names == ["Q 1", 'the "best"', "คะแนนดี", "null"]


@pytest.mark.parametrize(
    "text",
    ["a", "a =", "a = b = c", "a < b", "a = b / 2", "a = (b", 'a = "b', "a = f(b)", "a = " + "(" * 5000],
)
def test_what_is_no_check_is_refused(text):
    with pytest.raises(InputError):
        Check(text)


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.recursive(
        st.sampled_from(["a", "b", "3"]),
        lambda inner: (
            st.tuples(inner, st.sampled_from("+-*"), inner).map(" ".join) | inner.map("-({})".format)
        ),
        max_leaves=10,
    )
)
def test_expressions_mean_what_they_do_in_python(expression):
    value = eval(expression, {"a": 7, "b": 2})
    assert miss(f"c = {expression}", a=7, b=2, c=value) == 0
    assert miss(f"c = {expression}", a=7, b=2, c=value + 1) == 1
