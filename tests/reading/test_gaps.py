"""A gap between digits is doubted where it may mean either of two things."""

import numpy as np
import pytest

import inkdigit
from inkdigit.forms.field import Field
from inkdigit.reading.decoding import SPACE, Passage
from inkdigit.reading.fields import n_best_of
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.spacing import numbers_in
from tests.written_pages import row_of


def line_for(text):
    _, (line,) = inkdigit.load().pages.transcribe(row_of(text), ReadOptions())
    return line


@pytest.mark.parametrize(
    "text, boxes, sure",
    [("273", None, True), ("27 3", None, False), ("2 7 3", None, True), ("27 3", 4, True)],
)
def test_a_fields_number_runs_on_across_a_gap(text, boxes, sure):
    (best, chance), *_ = n_best_of(line_for(text), Field("count", [], "integer", boxes=boxes))
    assert (best, chance > 0.9) == ("273", sure)


@pytest.mark.parametrize("chance, settled", [(0.99, True), (0.6, False)])
def test_an_unsure_space_unsettles_the_numbers_beside_it(chance, settled):
    line = Passage.of([line_for("273")])
    after = next(at for at, output in enumerate(line.paths[0].path) if output) + 1
    space = np.zeros(line.chances.shape[1])
    space[[0, SPACE]] = 1 - chance, chance
    marks = [*line.marks[:after], line.marks[0]._replace(place=-1), *line.marks[after:]]
    parts = numbers_in(Passage(marks, np.insert(line.chances, after, space, axis=0)))
    assert [(part.paths[0].text, each) for part, each in parts if part.paths[0].text] == [
        ("2", settled),
        ("73", settled),
    ]
