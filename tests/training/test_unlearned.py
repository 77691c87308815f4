import pytest

from inkdigit.data.formats.sources import open_data
from inkdigit.reading import weights
from inkdigit.training import unlearned
from tests.commands import command, write_drawings
from tests.photos import neat, number


def report(tmp_path, samples):
    data = open_data(write_drawings(tmp_path / "a.jsonl", samples))
    return "\n".join(unlearned.report_on(weights.load(), data))


@pytest.mark.parametrize(("label", "written"), [(1, "7"), ("41", "42"), ("none", "7")])
def test_a_sample_that_is_read_otherwise_is_named(tmp_path, label, written):
    text = report(tmp_path, [(3, neat("3")), (label, number(written))])
    assert "still reads 1 of the 2 samples" in text
    assert f"line 2: labelled {label}, read as {written}\n" in text


def test_a_report_says_how_much_it_checked(tmp_path, monkeypatch):
    assert "agrees with the 2 samples" in report(tmp_path, [(3, neat("3")), ("42", number("42"))])
    monkeypatch.setattr(unlearned, "CHECKED_SAMPLES", 3)
    monkeypatch.setattr(unlearned, "NAMED_SAMPLES", 1)
    text = report(tmp_path, [(1, neat("7"))] * 4)
    assert "3 of the first 3 samples" in text
    assert "and 2 more." in text


def test_the_command_names_one_of_two_corrections_that_contradict_each_other(tmp_path, monkeypatch):
    monkeypatch.setattr("inkdigit.train.fine_tuned", lambda old, *_: old)  # no model can learn both
    data = write_drawings(tmp_path / "a.jsonl", [(7, neat("7")), (1, neat("7"))])
    printed = command("train", "--from", "shipped", "--data", data, "--out", tmp_path / "mine.npz").out
    assert "line 2: labelled 1, read as 7" in printed
