import csv
import json
import zipfile

import pytest

from inkdigit.app.commands import many_files, read
from tests.commands import command, refusal, write_document, write_picture


@pytest.fixture
def scans(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_picture(tmp_path / "=1+1.png", "42")
    (tmp_path / "broken.png").write_bytes(b"broken")
    write_document(tmp_path / "pages.pdf", "30", "64")
    return tmp_path


def test_one_file_gives_just_what_it_says(scans):
    assert command("read", "pages.pdf").out == "30\n64\n"
    assert command("read", "pages.pdf", "--format", "csv").out == "30\r\n64\r\n"
    blocks = json.loads(command("read", "pages.pdf", "--format", "json").out)["blocks"]
    assert [block["page"] for block in blocks] == [1, 2]


def test_a_bad_file_does_not_lose_the_rest(scans):
    done = command("read", ".", "--out", "all.csv", fails=True)
    names, texts = zip(*csv.reader((scans / "all.csv").read_text().splitlines()), strict=True)
    assert names == ("'=1+1.png", "broken.png", "pages.pdf", "pages.pdf")
    assert (texts[0], texts[1][:6], *texts[2:]) == ("42", "error:", "30", "64")
    assert "broken.png: " in done.messages and "1 of 3 files" in done.messages


def test_nor_does_a_fault_of_our_own(scans, monkeypatch):
    content_of = read.content_of
    monkeypatch.setattr(read, "content_of", lambda file: 1 / 0 if file.suffix == ".png" else content_of(file))
    results = json.loads(command("read", ".", "--format", "json", fails=True).out)
    assert [each.get("code") or each["text"] for each in results] == ["internal_error"] * 2 + ["30\n64"]


def test_processes_give_the_same_output(scans, monkeypatch):
    alone = command("read", ".", fails=True).out
    assert "==> pages.pdf <==\n30\n64\n" in alone
    for name, value in ("PROCESSES_PAY_FROM", 0), ("BATCH_COST", 0), ("core_count", lambda: 2):
        monkeypatch.setattr(many_files, name, value)
    assert command("read", ".", fails=True).out == alone


def test_the_suffix_picks_the_format(scans):
    command("read", "pages.pdf", "--out", "marks.XLSX")
    with zipfile.ZipFile(scans / "marks.XLSX") as book:
        assert b"<v>64</v>" in book.read("xl/worksheets/sheet1.xml")
    assert "must end in" in refusal("read", "pages.pdf", "--out", "marks.doc")
    assert "named like csv" in refusal("read", "pages.pdf", "--out", "marks.csv", "--format", "json")


def test_out_costs_no_file(scans):
    (scans / "link.txt").symlink_to("pages.pdf")
    (scans / "old.txt").write_text("precious")
    before = {file: file.read_bytes() for file in scans.iterdir()}
    assert "would replace the input" in refusal("read", ".", "--out", "link.txt")
    assert "named like a picture" in refusal("read", "pages.pdf", "--out", "=1+1.png", "--format", "text")
    assert "broken.png: " in refusal("read", "broken.png", "--out", "old.txt")
    assert "No file could be read" in refusal("read", "broken.png", "missing.png", "--out", "old.txt")
    assert {file: file.read_bytes() for file in scans.iterdir()} == before
