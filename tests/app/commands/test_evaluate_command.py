import numpy as np
import pytest
from PIL import Image

from tests.commands import command, refusal, scores, write_drawings, write_picture
from tests.photos import neat, number


def has_ink_below_the_captions(sheet):
    with Image.open(sheet) as image:
        return np.asarray(image)[40:80, :140].min() < 50


def test_mixed_sources_are_counted_and_the_misses_drawn(tmp_path):
    data = write_drawings(tmp_path / "a.jsonl", [(1, neat("1")), (2, neat("8")), (None, neat("W"))])
    summary = scores("--data", data, data, "--misses", tmp_path / "misses.png")
    assert (summary["count"], summary["accuracy"], summary["confusion"][2][8]) == (6, pytest.approx(2 / 3), 2)
    assert has_ink_below_the_captions(tmp_path / "misses.png")
    assert "on 360 samples" in command("evaluate").out


def test_lines_get_whole_line_and_character_errors(tmp_path):
    for text in ("007", "42", "6"):
        write_picture(tmp_path / f"{text}.png", text)
    (tmp_path / "labels.csv").write_text("file,label\n007.png,007\n42.png,4321\n6.png,6\n")
    summary = scores("--data", tmp_path, "--misses", tmp_path / "misses.png")
    assert (summary["count"], summary["line_error"], summary["character_error"]) == (3, 1 / 3, 2 / 8)
    assert (summary["wrong"], summary["digits"]["count"]) == (1 / 3, 1)
    assert has_ink_below_the_captions(tmp_path / "misses.png")
    done = command("evaluate", "--data", tmp_path)
    assert "separators are ignored" in done.out and "misses.png: not in labels.csv" in done.messages


def test_missed_lines_of_strokes_are_drawn(tmp_path):
    data = write_drawings(tmp_path / "a.jsonl", [("4.8", number("42"))])
    assert "separators" not in command("evaluate", "--data", data, "--misses", tmp_path / "misses.png").out
    assert has_ink_below_the_captions(tmp_path / "misses.png")


def test_an_empty_cell_may_be_labelled_none(tmp_path):
    data = tmp_path / "a.jsonl"
    data.write_text('{"label": null, "pixels": [0, 0, 0, 0]}')
    assert scores("--data", data)["accuracy"] == 1
    data.write_text('{"label": 7, "pixels": [0, 0, 0, 0]}')
    assert "line 1: There is no ink" in refusal("evaluate", "--data", data)


def test_symbols_go_with_texts_only():
    assert "no effect" in refusal("evaluate", "--symbols", "0123456789")


def test_the_sheet_replaces_no_picture_of_the_data(tmp_path):
    picture = write_picture(tmp_path / "3" / "a.png", "3")
    before = picture.read_bytes()
    assert "would replace the input" in refusal("evaluate", "--data", tmp_path, "--misses", picture)
    assert picture.read_bytes() == before
