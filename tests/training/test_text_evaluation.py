import pytest

from inkdigit.data.formats.labels import left_out_of
from inkdigit.data.formats.records import Record
from inkdigit.training.text_evaluation import TextEvaluation, edit_distance


@pytest.mark.parametrize(
    "wanted, found, distance", [("", "12", 2), ("12", "", 2), ("18.014", "18014", 1), ("1234", "2341", 2)]
)
def test_edit_distance(wanted, found, distance):
    assert edit_distance(wanted, found) == distance


@pytest.mark.parametrize(
    "labels, text, right",
    [
        (["7814", "500"], "78,14-", True),
        (["7814", "500"], "78,?4", False),
        (["7814", "5.00"], "78,14", False),
        (["3+4"], "3 + 4.", True),
        (["3+4"], "34", False),
        (["12 7"], "12\n7", True),
        (["12 7"], "127", False),
    ],
)
def test_only_what_no_label_records_is_ignored(labels, text, right):
    result = TextEvaluation()
    result.add(Record("", labels[0], None), text, left_out_of(labels))
    assert (result.right, result.edits == 0, len(result.misses)) == (right, right, not right)
