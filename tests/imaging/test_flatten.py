import cv2
import numpy as np
import pytest

from inkdigit.imaging.flatten import darkness
from tests.photos import coverage, number

COVER = coverage(number("2735"), (1600, 400), height=120, pen=8)
INK, PAPER = COVER > 0.99, cv2.dilate(COVER, np.ones((9, 9), np.uint8)) == 0


@pytest.mark.parametrize("edge", [0.001, 0.2])
def test_ink_is_as_dark_in_a_shadow_as_in_the_light(edge):
    light = 0.75 + 0.25 * np.tanh(np.linspace(-1, 1, 1600) / edge)
    flat = darkness((230 * light * (1 - 0.6 * COVER)).astype(np.uint8))
    for half in np.s_[:, :760], np.s_[:, 840:]:
        assert np.median(flat[half][INK[half]]) == pytest.approx(0.6 * 255, abs=8)
    assert flat[PAPER].max() < 8


@pytest.mark.parametrize("paper, ink", [(255, 0), (0, 255), (60, 200), (140, 90)])
@pytest.mark.parametrize("noise", [0, 2])
def test_the_writing_is_the_dark_part_whatever_its_grey(paper, ink, noise):
    grey = paper + (ink - paper) * COVER + np.random.default_rng(0).normal(0, noise, COVER.shape)
    flat = darkness(grey.clip(0, 255).astype(np.uint8))
    assert flat[INK].min() > 2 * flat[PAPER].max()


def test_a_fat_pen_on_a_canvas_stays_solid():
    cover = coverage(number("8"), pen=45)
    assert darkness((255 - 255 * cover).astype(np.uint8))[cover == 1].min() == 255


def test_a_shaded_field_of_a_clean_page_is_paper_but_a_faint_ruling_stays():
    grey = 255 * (1 - COVER)
    grey[:, 900:1500][40:360] *= 0.8
    grey[380:382] *= 0.92
    flat = darkness(grey.astype(np.uint8))
    assert flat[:370][PAPER[:370]].max() < 8
    assert flat[380:382].min() >= 15
