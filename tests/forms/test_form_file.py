import json
from codecs import BOM_UTF8

import numpy as np
import pytest

from inkdigit import InputError
from inkdigit.forms.form import load_form
from tests.form_piles import tickets
from tests.photos import encoded
from tests.serving import ROOT

FORM = tickets().inline()
ADULTS = FORM["fields"][2]


def with_field(**changes):
    return {"fields": [ADULTS | changes], "checks": []}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"checks": ["total = adults + kids"]}, 'no field "kids"'),
        ({"checks": ["total = book"]}, '"book" is no integer'),
        ({"checks": ["total = adults +"]}, "'total = adults +' is wrong: it ends"),
        ({"checks": ["1 = 1"]}, "names no field"),
        ({"checks": ["total = 1"] * 201}, "200 checks"),
        ({"checks": ["total = 1" + " + 1" * 6000] * 2}, "10,000 names and numbers"),
        ({"check": []}, '"check"'),
        ({"fields": [ADULTS, ADULTS]}, '"adults" is used for 2'),
        ({"fields": [ADULTS] * 2001}, "2,000 fields"),
        ({"fields": [{"kind": "text"}]}, "field 1 is wrong"),
        ({"picture": "nowhere.jpg"}, "nowhere.jpg is missing"),
        ({"picture": "data:image/png;base64,AAAA"}, "picture cannot be used"),
        ({"picture": "data:image/png;base64,%"}, "not valid base64"),
        (
            with_field(corners=[[0, 0], [900, 0], [900, 9], [0, 9]]),
            '"adults" is wrong: its corners lie outside',
        ),
        (with_field(corners=ADULTS["corners"][::-1]), '"adults" is wrong: its corners must run clockwise'),
        (with_field(corners=[[0, 0]]), '"adults" is wrong'),
        (with_field(kind="tick"), "'tick'"),
        (with_field(maximum=3), '"maximum"'),
        (with_field(min=9, max=3), "min is above its max"),
        (with_field(choices=["many"]), "choices must be numbers"),
        (with_field(name="page"), "a column of that name"),
    ],
)
def test_a_bad_form_is_refused_with_its_cause(changes, words):
    with pytest.raises(InputError) as refusal:
        load_form(FORM | changes)
    assert words in str(refusal.value) and refusal.value.code == "bad_form_file"


def test_a_picture_lies_beside_its_form_which_may_have_a_byte_order_mark(tmp_path):
    (tmp_path / "page.png").write_bytes(encoded(tickets().filled({})))
    (tmp_path / "form.json").write_bytes(BOM_UTF8 + json.dumps(FORM | {"picture": "page.png"}).encode())
    assert load_form(tmp_path / "form.json").template.extent == (720, 900)
    (tmp_path / "page.png").write_bytes(encoded(np.full((900, 720), 255, np.uint8)))
    with pytest.raises(InputError, match="too little print"):
        load_form(tmp_path / "form.json")


def test_a_picture_is_prepared_once():
    assert load_form(FORM).template is load_form(FORM | {"checks": []}).template


def test_the_examples_form_file_opens():
    assert len(load_form(ROOT / "examples/tickets/form.json").fields) == 7
