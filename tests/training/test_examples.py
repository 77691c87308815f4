import numpy as np
import pytest

from inkdigit.common.errors import InputError
from inkdigit.data.samples import NO_DIGIT
from inkdigit.reading.weights import DIGIT_CLASSES
from inkdigit.training.examples import examples, one_hot
from inkdigit.training.sources import samples_of


@pytest.mark.parametrize("source, sizes", [("digits", (360, 1437)), ("synthetic", (2000, 2000))])
def test_the_held_out_part_is_apart_from_what_is_learned(source, sizes):
    held_out, learned = (
        {each.ink.raster().tobytes() for each in samples_of(source, part)} for part in (True, False)
    )
    assert (len(held_out), len(learned)) == pytest.approx(sizes, abs=20)
    assert len(held_out & learned) < 20  # two plain 1s can come out the same


def test_examples_do_not_depend_on_the_number_of_processes(monkeypatch):
    monkeypatch.setattr("inkdigit.training.examples.CHUNK", 10)
    alone, shared = (examples("trajectory", [], 100, 0, seed=3, processes=count)[0] for count in (1, 2))
    assert np.array_equal(alone, shared)


def test_targets_follow_the_models_own_classes():
    assert one_hot(np.array([0, NO_DIGIT]), ("+", "none", *DIGIT_CLASSES[::-1])).argmax(axis=1).tolist() == [
        11,
        1,
    ]
    with pytest.raises(InputError, match="no output for them"):
        one_hot(np.array([NO_DIGIT]), DIGIT_CLASSES)
