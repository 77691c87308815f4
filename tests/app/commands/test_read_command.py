import csv
import json
import os
import signal
import subprocess
import sys
import zipfile

import pytest
from PIL import Image, ImageDraw, ImageFont

from inkdigit import Block, Cell, Reading
from inkdigit.app.commands import many_files, read
from tests.app.documents import page_with, with_damaged_page
from tests.commands import command, refusal, write_document, write_picture

INKDIGIT = [sys.executable, "-m", "inkdigit.app"]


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


@pytest.mark.parametrize("paths", [["gap.pdf"], ["gap.pdf", "pages.pdf"]])
def test_a_page_that_cannot_be_read_is_named_and_the_rest_is_written(scans, paths):
    (scans / "gap.pdf").write_bytes(with_damaged_page("42", None, "365"))
    messages = refusal("read", *paths, "--out", "all.csv")
    assert "gap.pdf, page 2: This page of the PDF is damaged." in messages
    assert "1 page could not be read" in messages and "doubtful" not in messages
    assert [row[-1] for row in csv.reader((scans / "all.csv").read_text().splitlines())][:3] == [
        "42",
        "?",
        "365",
    ]


def test_doubtful_cells_are_named_where_the_format_cannot_show_them(scans, monkeypatch):
    sure, unsure = (Cell(text, 0.95, [0, 0, 1, 1], doubtful=text == "59") for text in ("1", "59"))
    rows = [[sure, sure], [sure, unsure]]
    blocks = [Block(kind, 2, 0, sure.box, rows) for kind in ("lines", "table", "lines")]
    monkeypatch.setattr(read, "reading_of", lambda *_: Reading("", blocks, []))
    places = ["line 2, number 2", "table 1, row 2, column 2", "line 4, number 2"]
    for format in ("csv", "text"):
        messages = command("read", "pages.pdf", "--format", format).messages
        assert messages.splitlines() == [f'pages.pdf, page 2, {place}: "59" is doubtful.' for place in places]
    assert not command("read", "pages.pdf", "--out", "a.xlsx").messages


def test_labels_are_never_replaced(scans):
    (scans / "Labels.csv").write_text("file,label\n")
    (scans / "link.csv").symlink_to("Labels.csv")
    for path, out in (".", "Labels.csv"), ("pages.pdf", "link.csv"):
        assert "would replace a data set's labels" in refusal("read", path, "--out", out)
    assert (scans / "Labels.csv").read_text() == "file,label\n"


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_out_appends_to_a_stream_that_was_opened_so(scans, name):
    (scans / "log").write_text("earlier\n")
    with (scans / "log").open("a") as log:
        subprocess.run([*INKDIGIT, "read", "=1+1.png", "--out", name], stdout=log, check=True)
    assert (scans / "log").read_text() == "earlier\n42\n"


def test_a_folder_is_read_in_natural_order(tmp_path):
    names = ["b2/x.png", "b10/x.png", "page1.png", "Page2.png", "page10.png"]
    for name in names:
        write_picture(tmp_path / name, "7")
    records = json.loads(command("read", tmp_path, "--format", "json").out)
    assert [record["file"] for record in records] == [str(tmp_path / name) for name in names]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_draft(tmp_path, number):
    os.mkfifo(tmp_path / "never.png")  # on which the command waits, with its draft open
    words = [*INKDIGIT, "read", "never.png", "never.png", "--out", "all.csv"]
    with (
        subprocess.Popen(
            words, cwd=tmp_path, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
        ) as process,
        (tmp_path / "never.png").open("wb"),
    ):
        assert list(tmp_path.glob(".inkdigit-*"))
        process.send_signal(number)
        assert process.wait(60) == -number
    assert [file.name for file in tmp_path.iterdir()] == ["never.png"]


def test_a_given_turn_reaches_the_reader(scans):
    page_with("2745").rotate(90, expand=True).save("lying.png")
    assert command("read", "lying.png", "--turned", 90).out == "2745\n"
    assert command("read", "lying.png", "--turned", 270).out != "2745\n"


def test_two_numbers_in_one_cell_are_named_as_doubtful(tmp_path):
    table = Image.new("L", (840, 450), 255)
    pen, font = ImageDraw.Draw(table), ImageFont.load_default(56)
    for index, text in enumerate(["12", "47", "85", "36", "5     9", "20", "74", "18", "63"]):
        x, y = 60 + 240 * (index % 3), 60 + 110 * (index // 3)
        pen.rectangle([x, y, x + 240, y + 110], outline=0, width=2)
        pen.text((x + 120, y + 55), text, 0, font, "mm")
    table.save(tmp_path / "table.png")
    (message,) = command("read", tmp_path / "table.png", "--format", "csv").messages.splitlines()
    assert "table 1, row 2, column 2" in message
