import cv2
import numpy as np
import pytest

from inkdigit.data.synthetic.cells import cell
from inkdigit.data.synthetic.fonts import printed
from inkdigit.imaging.paper import find_ink
from tests.photos import neat

CONTENTS = {
    "handwritten": lambda digit, rng: neat(str(digit)).raster(4),
    "printed": lambda digit, rng: printed(str(digit), rng),
}


@pytest.mark.parametrize("zoom", [1, 3])
@pytest.mark.parametrize("content", CONTENTS)
def test_a_digit_is_read_between_scraps_of_frame(recogniser, content, zoom):
    rng, labels = np.random.default_rng(0), [*range(10)] * 10
    cells = [cv2.resize(cell(CONTENTS[content](label, rng), rng), None, fx=zoom, fy=zoom) for label in labels]
    answers = recogniser.answers([find_ink(grey) for grey in cells])
    assert sum(answer.digit == label for answer, label in zip(answers, labels, strict=True)) >= 90


def test_an_empty_cell_is_blank(recogniser):
    rng = np.random.default_rng(0)
    answers = recogniser.answers([find_ink(cell(None, rng)) for _ in range(100)])
    assert sum(answer.reason == "blank" for answer in answers) >= 95
    assert all(answer.digit is None for answer in answers)


@pytest.mark.parametrize("lines", [np.s_[:, 3:5], np.s_[:, -1], np.s_[6], np.s_[:, [0, -1]], np.s_[[0, -1]]])
@pytest.mark.parametrize("paper", [255, 0])
def test_a_clean_scrap_of_frame_is_no_1(lines, paper):
    grey = np.full((40, 40), paper, np.uint8)
    grey[lines] = 255 - paper
    assert find_ink(grey) is None


def test_a_whole_frame_is_not_taken_for_the_paper(recogniser):
    def framed(darkness):
        return np.pad(255 - cv2.resize(np.pad(darkness, 20), (36, 36), interpolation=cv2.INTER_AREA), 2)

    inks = [find_ink(framed(neat(str(digit)).raster())) for digit in range(10)]
    assert [answer.digit for answer in recogniser.answers(inks)] == list(range(10))
    assert find_ink(framed(np.zeros((9, 9), np.uint8))) is None
