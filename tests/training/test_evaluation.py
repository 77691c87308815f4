from inkdigit.data.samples import NO_DIGIT, Sample
from inkdigit.ink.ink import drawing_from
from inkdigit.training.evaluation import evaluate


def test_a_tap_that_was_declined_is_no_right_zero(recogniser):
    tap = drawing_from([[(5, 5)]])
    result = evaluate(recogniser, [Sample(tap, 0), Sample(tap, NO_DIGIT)])
    assert (result.accuracy, result.declined) == (0.5, 2)
    assert result.confusion[0, NO_DIGIT] == 1
