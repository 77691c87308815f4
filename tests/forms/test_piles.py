"""Whole piles, through the library and the command."""

import csv
import doctest
import io
import json
import re
import shlex
import shutil

import numpy as np
import openpyxl
import pytest
from distributed import Client
from PIL import Image

import inkdigit
from tests.commands import command, refusal
from tests.form_piles import photo_of, sums
from tests.serving import ROOT

MANUAL = ROOT / "docs/forms.md"


@pytest.fixture
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/tickets", tmp_path / "tickets"))
    return tmp_path / "tickets"


def test_the_manuals_python_runs(example):
    outcome = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_manuals_command_prints_what_it_shows(example):
    line, shown = re.search(r"\$ inkdigit (.*)\n([^`]*)", MANUAL.read_text(encoding="utf-8")).groups()
    out, messages = command(*shlex.split(line), fails=True)
    assert sorted((out + messages).splitlines()) == sorted(shown.splitlines())


def test_a_workbook_has_numbers_tints_and_crops(example):
    command("read", "scans", "--form", "form.json", "--out", "results.xlsx", fails=True)
    sheet = openpyxl.load_workbook("results.xlsx").active
    assert [cell.value for cell in sheet[4]][:9] == ["scans/p10.jpg", 1, None, "0840", 27, 8, 35, 2.5, 87.5]
    assert [(each.anchor._from.row, each.anchor._from.col) for each in sheet._images] == [
        (1, 2),
        (2, 2),
        (3, 2),
    ]
    tinted = {cell.value for row in sheet for cell in row if cell.fill.fgColor.rgb == "FFFFE699"}
    assert {"total = adults + children", "other_form"} <= tinted and "0840" not in tinted


def test_no_bad_file_stops_the_pile(example):
    (example / "cut.jpg").write_bytes((example / "scans/p1.jpg").read_bytes()[:300])
    (example / "=empty.pdf").write_bytes(b"")
    blank, page = Image.new("L", (720, 900), 250), Image.open("scans/p1.jpg")
    with page:
        blank.save("many.pdf", save_all=True, append_images=[blank] * 3 + [page], resolution=100)
    files = ["cut.jpg", "=empty.pdf", "many.pdf"]
    out, messages = command("read", *files, "--form", "form.json", fails=True)
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [row["reason"] for row in rows[2:]] == ["blank"] * 4 + [""]
    assert [(row["file"], row["total"]) for row in rows[:2]] == [("cut.jpg", ""), ("'=empty.pdf", "")]
    assert (rows[-1]["page"], rows[-1]["total"]) == ("5", "65")
    assert "Read 7 pages: 6 unmatched pages" in messages


def test_the_command_gives_the_librarys_records_and_succeeds_if_all_match(example):
    files = ["scans/p10.jpg", "scans/p2.jpg"]  # as a shell lists them
    out = command("read", *files, "--form", "form.json", "--format", "json").out
    inkdigit.read_forms(files, "form.json").save("pile.json")
    assert out == (example / "pile.json").read_text()
    assert [each["file"] for each in json.loads(out)["records"]] == files[::-1]


def test_the_command_keeps_its_inputs_and_refuses_idle_options(example):
    words = "read", "scans", "--form", "form.json"
    assert "would replace the input" in refusal(*words, "--out", "form.json")
    assert "json, csv or xlsx" in refusal(*words, "--format", "text")
    assert "no pictures or PDFs in scams" in refusal("read", "scams", "--form", "form.json")
    assert "--symbols" in refusal(*words, "--symbols", "012")


def test_a_dask_cluster_gives_the_same_records(example):
    with Client(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        pile = inkdigit.read_forms("scans", "form.json", executor=client.get_executor())
    assert pile.rows() == inkdigit.read_forms("scans", "form.json").rows()


def test_99_in_100_wrong_sums_on_photos_are_reported_or_marked(tmp_path):
    form, rng = sums(), np.random.default_rng(0)
    for page in range(8):
        texts = {}
        for row in range(len(form.checks)):
            a, b = rng.integers(60, 400, 2)
            slip = rng.choice([-1, 1, -1, 1, -10, 10, 100, 27])
            texts |= {f"a{row}": str(a), f"b{row}": str(b), f"c{row}": str(a + b + slip)}
        Image.fromarray(photo_of(form.filled(texts, rng), rng, turns=page)).save(tmp_path / f"{page}.jpg")
    records = inkdigit.read_forms(tmp_path, form.inline()).records
    reported = np.array([[check in each.failed_checks for check in form.checks] for each in records])
    doubtful = np.array([[field.doubtful for field in each.fields.values()] for each in records])
    assert np.mean(reported | doubtful.reshape(*reported.shape, 3).any(axis=2)) >= 0.99
    assert np.mean(reported) > 0.7  # so that doubting everything does not pass
