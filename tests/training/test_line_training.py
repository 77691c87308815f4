from dataclasses import replace

import numpy as np
import pytest

import inkdigit
from inkdigit.data.samples import LineSample
from inkdigit.ink.symbols import ALPHABET
from inkdigit.reading import weights
from inkdigit.reading.recogniser import Recogniser
from inkdigit.training import courses, line_tuning
from inkdigit.training.held_out_lines import line_accuracy
from inkdigit.training.own_lines import only_line
from tests.photos import strokes, written


@pytest.mark.parametrize("course", [courses.LINES, courses.PAGES], ids=["lines", "pages"])
def test_an_interrupted_run_resumes_and_ends_with_the_same_weights(course, tmp_path, monkeypatch):
    monkeypatch.setattr(courses, "ROUND", 2)
    course, steps = replace(course, settings=replace(course.settings, steps=4, batch=2)), []

    def train(name, seed=0, stop_at=None):
        def progress(stage, done, total, note=""):
            steps.append(done)
            if done == stop_at:
                raise KeyboardInterrupt

        return courses.trained(course, seed, tmp_path / name, progress).weights

    with pytest.raises(KeyboardInterrupt):
        train("broken", stop_at=2)
    resumed = train("broken")
    assert steps == [0, 2, 0, 4]
    assert np.array_equal(resumed, train("whole"))
    assert not np.array_equal(resumed, train("broken", seed=1))


def test_the_shipped_networks_have_the_layers_of_their_courses():
    shipped = weights.load()
    assert shipped.line_network.network.plan == courses.LINES.plan
    assert shipped.page_network.plan == courses.PAGES.plan


def test_tuning_learns_a_new_hand_from_labels_without_separators_and_forgets_little(monkeypatch):
    monkeypatch.setattr(line_tuning, "LOT", 640)

    def line(text):
        """Its 7s are written as an A."""
        return written(text.replace("7", "A"))

    def text_of(model, text):
        return Recogniser(model).read(strokes=strokes(line(text), 50)).text

    old = weights.load()
    taught = ["17.5", "2.704", "370", "87.12", "7.96", "5.57", "473", "60.7"]
    new = line_tuning.tuned_line_network(
        old,
        [
            LineSample(only_line(inkdigit.load().pages, line(text)), text.replace(".", ""), ".")
            for text in taught
        ],
        seed=0,
    )
    assert text_of(old, "27.3") != "27.3" == text_of(new, "27.3")
    assert line_accuracy(new) > line_accuracy(old) - 0.05


@pytest.mark.parametrize(
    "text, left_out, label, omitted",
    [("12", "+.( ", "12", ". "), ("3.5  7", "", "3.5 7 ", ""), ("Sum 1,5", "", "? 1,5 ", "?")],
)
def test_what_a_label_may_leave_out(text, left_out, label, omitted):
    symbols, _, unwritten, _ = line_tuning.transcript_of(text, left_out)
    assert ["".join(ALPHABET[output] for output in each) for each in (symbols, unwritten)] == [label, omitted]
