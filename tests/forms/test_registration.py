import cv2
import numpy as np
import pytest

from inkdigit.forms.crops import box_of, crop_of
from inkdigit.forms.form import load_form
from inkdigit.forms.registration import register, template_of
from inkdigit.forms.visibility import hidden_fields
from inkdigit.imaging.page import Page
from inkdigit.imaging.picture import Picture
from tests.form_piles import PAPER, photo_of, sums, tickets
from tests.photos import encoded

TICKETS = tickets()
FORM = load_form(TICKETS.inline())
SHEET = TICKETS.filled({"adults": "42", "total": "365"})
TOTAL = FORM.fields[4]


def likeness(crop, wanted):
    both = cv2.resize(crop, wanted.shape[::-1]), wanted
    return np.corrcoef(*(cv2.blur(each, (5, 5)).ravel() for each in both))[0, 1]


@pytest.mark.parametrize("turns", range(4))
def test_a_field_is_found_on_a_curled_sheet_in_any_turn(turns):
    page = Page(photo_of(SHEET, np.random.default_rng(turns), turns))
    registration = register(FORM.template, page)
    assert registration.turned == 90 * turns and not hidden_fields(FORM.fields, registration)
    left, top, width, height = TICKETS.boxes["total"]
    assert likeness(crop_of(TOTAL, registration, page), SHEET[top : top + height, left : left + width]) > 0.8


def test_a_box_is_in_its_own_pages_coordinates():
    far = cv2.copyMakeBorder(SHEET, 700, 500, 300, 900, cv2.BORDER_CONSTANT, value=40)
    left, top, width, height = TICKETS.boxes["total"]
    page = Page(far, scale=2)
    box = box_of(TOTAL, register(FORM.template, page), page)
    assert box == pytest.approx([2 * (left + 300), 2 * (top + 700), 2 * width, 2 * height], abs=4)


def test_a_picture_full_of_handwriting_finds_a_page_full_of_other_handwriting():
    form, rng = sums(), np.random.default_rng(0)
    first, second = (
        form.filled({name: str(rng.integers(1000, 99999)) for name in form.boxes}, rng) for _ in "12"
    )
    fields, page = load_form(form.inline()).fields, Page(photo_of(second, rng))
    registration = register(template_of(encoded(first), Picture), page, fields)
    left, top, width, height = form.boxes["c13"]  # the furthest from any word
    assert (
        likeness(crop_of(fields[-1], registration, page), second[top : top + height, left : left + width])
        > 0.7
    )


@pytest.mark.parametrize(
    "stranger",
    [
        sums().filled({}),
        np.vstack([SHEET[:150], sums().filled({})[150:]]),
        np.ascontiguousarray(SHEET[:, ::-1]),
        np.random.default_rng(0).integers(0, 256, (500, 500), np.uint8),
        np.zeros((1, 1), np.uint8),
        np.full((3, 4000), 255, np.uint8),
    ],
    ids=["other form", "same letterhead", "mirrored", "noise", "one pixel", "a sliver"],
)
def test_strangers_are_refused(stranger):
    assert register(FORM.template, Page(stranger)) is None


@pytest.mark.parametrize("tone", [PAPER, 170, 20], ids=["paper", "thumb", "phone"])
def test_a_covered_field_is_hidden(tone):
    left, top, width, height = TICKETS.boxes["total"]
    covered = SHEET.copy()
    covered[top - 10 : top + height + 10, left - 10 : left + width + 10] = tone
    assert hidden_fields(FORM.fields, register(FORM.template, Page(covered))) == {"total"}


def test_a_field_that_is_cut_off_is_hidden():
    assert hidden_fields(FORM.fields, register(FORM.template, Page(SHEET[:650]))) == {"price", "takings"}
