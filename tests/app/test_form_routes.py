"""/read/form and /export/form."""

import io
import json

import openpyxl
import pytest

from tests.form_piles import tickets
from tests.serving import ROOT

FORM = tickets().inline()
SCANS = ROOT / "examples/tickets/scans"
NAMES = [field["name"] for field in FORM["fields"]]


def read(client, form=FORM, query="", **files):
    parts = [("form", ("form.json", json.dumps(form))), *(("file", each) for each in files.items())]
    return client.post(f"/read/form{query}", files=parts)


@pytest.fixture(scope="module")
def records(client):
    return read(client, turned=(SCANS / "p10.jpg").read_bytes(), junk=b"junk").json()["records"]


def test_each_file_gives_its_records(records):
    page, junk = records
    assert (page["file"], page["turned"], page["fields"]["takings"]["value"]) == ("turned", 90, 87.5)
    _, _, width, height = page["fields"]["seller"]["box"]
    assert height > 2 * width and page["fields"]["seller"]["image"].startswith("data:image/jpeg")
    assert (junk["matched"], junk["reason"], junk["fields"]) == (False, "not_a_picture", {})


def test_a_pile_comes_as_a_spreadsheet(client):
    assert (
        read(client, query="?format=csv", junk=b"junk").text.splitlines()[1]
        == "junk,1,,,,,,,,,,not_a_picture"
    )


def test_the_service_opens_no_path(client):
    there, missing = (
        read(client, FORM | {"picture": str(SCANS / name)}, a=b"a") for name in ("p1.jpg", "no.jpg")
    )
    assert there.status_code == 422 and "data: URL" in there.text and there.text == missing.text


def test_a_request_needs_a_form_and_a_file(client):
    assert read(client).json()["code"] == "no_input"
    assert client.post("/read/form", files={"file": b"a"}).json()["code"] == "no_input"
    assert client.post("/read/form", json=FORM).status_code == 415


def test_edited_records_are_exported(client, records):
    edited = records[0] | {"fields": records[0]["fields"] | {"book": {"value": "=1+1", "doubtful": True}}}
    body = {"fields": NAMES, "records": [edited]}
    row = client.post("/export/form?decimal_mark=comma", json=body).text.splitlines()[1]
    assert row == 'turned,1,,\'=1+1,27,8,35,"2,5","87,5",book,,'
    sheet = openpyxl.load_workbook(
        io.BytesIO(client.post("/export/form?format=xlsx", json=body).content)
    ).active
    assert (sheet["D2"].data_type, sheet["D2"].fill.fgColor.rgb, len(sheet._images)) == ("s", "FFFFE699", 1)


@pytest.mark.parametrize(
    ("names", "field", "count", "code"),
    [
        (["a"], {"image": "data:image/png;base64,AAAA"}, 1, "invalid_body"),
        (["a"], {"image": "/tmp/picture.png"}, 1, "invalid_body"),
        (["a"], {"value": 10**400}, 1, "invalid_body"),
        (["page"], {}, 1, "invalid_body"),
        ([str(each) for each in range(2000)], {}, 51, "too_many_cells"),
    ],
)
def test_bad_records_are_refused(client, names, field, count, code):
    record = {"file": "a", "page": 1, "matched": True, "fields": {"a": field}}
    reply = client.post("/export/form?format=xlsx", json={"fields": names, "records": [record] * count})
    assert reply.json()["code"] == code
