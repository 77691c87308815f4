import pytest

from inkdigit.data.formats.labels import is_resaved
from inkdigit.data.formats.sources import open_data
from inkdigit.reading.weights import load
from inkdigit.training.regression import check_texts_fit
from tests.commands import refusal, write_picture

WRITTEN = ["025", "047", "0365", "740", "365", "2027"]


def labelled(folder, labels):
    for index, text in enumerate(WRITTEN):
        write_picture(folder / f"{index}.png", text)
    rows = [f"{index}.png,{label}\n" for index, label in enumerate(labels)]
    (folder / "labels.csv").write_text("file,label\n" + "".join(rows))
    return folder


def test_labels_that_lost_their_zeros_are_refused_with_the_cause_and_the_files(tmp_path):
    folder = labelled(tmp_path, map(int, WRITTEN))
    message = refusal("train", "--from", "shipped", "--data", folder, "--out", tmp_path / "new.npz")
    assert "A spreadsheet seems to have saved" in message
    assert "(0.png): labelled 25, read as 025" in message
    assert not (tmp_path / "new.npz").exists()


@pytest.mark.parametrize("labels", [WRITTEN, ["25", *WRITTEN[1:]]], ids=["as written", "one slip"])
def test_labels_that_keep_their_zeros_pass(tmp_path, labels):
    assert check_texts_fit(load(), [open_data(labelled(tmp_path, labels))]) is None


def test_what_counts_as_saved_again():
    changed = [("62.90", "62.9"), ("62,90", "62,9"), ("5.0", "5"), (".5", "0.5"), ("9:30", "09:30:00")]
    others = [("62.9", "62.9"), ("3,5", "3.5"), ("250", "25"), ("9:30", "9:36"), ("1-2", "1-3")]
    assert all(is_resaved(*pair) for pair in changed)
    assert not any(is_resaved(*pair) for pair in others)
