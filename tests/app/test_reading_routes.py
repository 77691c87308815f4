"""/read, /preview and /export."""

import base64
import io

import msgspec
import numpy as np
import openpyxl
import pytest
from PIL import Image

import inkdigit
from tests.app.documents import document, page_with, raw, sheet, with_damaged_page
from tests.photos import encoded, number, strokes

TEXTS = ["42", "365", "2027"]
PDF = document(TEXTS)
NUMBER = {"strokes": strokes(number("365"))}


def cells_in(xlsx):
    return list(openpyxl.load_workbook(io.BytesIO(xlsx)).active.values)


def test_a_reading_is_the_librarys(client):
    reading = inkdigit.read(PDF, symbols="0123456789+", min_confidence=0.6)
    reply = client.post("/read?symbols=0123456789%2B&min_confidence=0.6", **raw(PDF))
    assert reply.content == msgspec.json.encode(reading)


@pytest.mark.parametrize(
    "body",
    [
        raw(PDF, "application/pdf"),
        {"files": {"file": ("marks.pdf", PDF)}},
        {"json": {"image": base64.b64encode(PDF).decode()}},
        raw(document(TEXTS, "TIFF", compression="tiff_lzw"), "image/tiff"),
    ],
    ids=["bytes", "form", "base64", "TIFF"],
)
def test_every_page_is_read_and_predict_names_read(client, body):
    reading = client.post("/read", **body).json()
    assert reading["text"].split("\n") == TEXTS
    assert [block["page"] for block in reading["blocks"]] == [1, 2, 3]
    assert [each["symbol"] for each in reading["digits"]] == list("".join(TEXTS))
    refusal = client.post("/predict", **body).json()
    assert refusal["code"] == "several_pages" and "/read" in refusal["detail"]


def test_the_first_stroke_of_a_seven_is_no_error(client):
    assert client.post("/read", json={"strokes": [[[100, 100], [300, 101]]]}).status_code == 200


def test_a_reading_comes_in_every_format(client):
    text, csv, xlsx = (client.post(f"/read?format={name}", **raw(PDF)) for name in ("text", "csv", "xlsx"))
    assert (text.text, csv.text) == ("42\n365\n2027\n", "42\r\n365\r\n2027\r\n")
    assert cells_in(xlsx.content) == [(42,), (365,), (2027,)]
    assert csv.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert xlsx.headers["Content-Disposition"] == 'attachment; filename="reading.xlsx"'


@pytest.mark.parametrize(
    "route", ["/read?symbols=abc", "/read?symbols=", "/read?format=pdf", "/read?inside=2", "/preview?page=0"]
)
def test_a_bad_option_is_named(client, route):
    reply = client.post(route, json=NUMBER)
    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_option")
    assert route.partition("?")[2].partition("=")[0] in reply.json()["detail"]


def test_too_much_json_is_refused_where_text_is_not(client, monkeypatch):
    monkeypatch.setattr("inkdigit.app.api.replies.MAX_REPLY", 1000)
    assert client.post("/read", **raw(PDF)).json()["code"] == "reply_too_large"
    assert client.post("/read?format=text", **raw(PDF)).text.split() == TEXTS


@pytest.mark.parametrize(
    "content, page, pages",
    [(document(TEXTS, resolution=150), 2, 3), (encoded(page_with("365").resize((3000, 1000)), "JPEG"), 1, 1)],
    ids=["PDF", "large JPEG"],
)
def test_the_boxes_of_a_reading_fit_the_ink_of_its_preview(client, content, page, pages):
    reply = client.post(f"/preview?page={page}", **raw(content))
    assert (reply.headers["Content-Type"], int(reply.headers["X-Pages"])) == ("image/jpeg", pages)
    picture = Image.open(io.BytesIO(reply.content)).convert("L")
    ink = np.reshape(picture.point(lambda grey: grey < 128).getbbox(), (2, 2)) / picture.size
    x, y, width, height = client.post("/read", **raw(content)).json()["blocks"][page - 1]["box"]
    size = [float(reply.headers[name]) for name in ("X-Width", "X-Height")]
    assert np.divide([[x, y], [x + width, y + height]], size) == pytest.approx(ink, abs=0.08)


def test_a_preview_needs_a_page_that_exists(client):
    assert client.post("/preview?page=4", **raw(PDF)).json()["code"] == "no_such_page"
    assert client.post("/preview", json=NUMBER).json()["code"] == "needs_picture"


def test_edited_blocks_are_exported_and_nothing_becomes_a_formula(client):
    edited = sheet([["-6", "0815"], ["=1+1", "3/4"]])
    assert client.post("/export?format=text", json=edited).text == "-6\t0815\n=1+1\t3/4\n"
    assert client.post("/export", json=edited).text == "-6,0815\r\n'=1+1,3/4\r\n"
    assert cells_in(client.post("/export?format=xlsx", json=edited).content) == [
        (-6, "0815"),
        ("=1+1", "3/4"),
    ]
    assert client.post("/export", json={"blocks": [{"rows": 5}]}).json()["code"] == "invalid_body"


def test_a_reading_exports_as_it_came(client):
    reading = client.post("/read", **raw(PDF)).json()
    assert client.post("/export", json=reading).content == client.post("/read?format=csv", **raw(PDF)).content


def test_export_follows_doubtful_and_takes_cells_without_it(client):
    edited = sheet([["1", "?", "3", "4"]])
    changes = [{"confidence": 0.5}, {"doubtful": False}, {"doubtful": True, "confidence": 0.95}]
    changes.append({"doubtful": True, "guesses": ["4", "9"]})
    for cell, change in zip(edited["blocks"][0]["rows"][0], changes, strict=True):
        cell |= change
    book = openpyxl.load_workbook(io.BytesIO(client.post("/export?format=xlsx", json=edited).content))
    assert [bool(cell.fill.fill_type) for cell in book.active[1]] == [True, False, True, False]


@pytest.mark.parametrize(
    ("mark", "text"),
    [("written", "1,5 2.5 3,5"), ("own", "1,5 2,5 3,5"), ("comma", "1,5 2,5 3,5"), ("point", "1.5 2.5 3.5")],
)
def test_export_writes_one_decimal_mark_on_request(client, mark, text):
    edited = sheet([["1,5", "2.5", "3,5"]], "lines")
    assert client.post(f"/export?format=text&decimal_mark={mark}", json=edited).text == f"{text}\n"


@pytest.mark.parametrize("lying", [0, 90, 180, 270])
def test_a_given_turn_is_not_guessed_again(client, lying):
    content = encoded(page_with("2745").rotate(lying, expand=True))
    right, wrong = (
        client.post(f"/read?turned={each}", **raw(content)).json() for each in (lying, (lying + 180) % 360)
    )
    assert (right["text"], right["blocks"][0]["turned"]) == ("2745", lying)
    assert wrong["text"] != "2745"
    assert {block["turned"] for block in wrong["blocks"]} <= {(lying + 180) % 360}


def test_only_quarter_turns_are_taken(client):
    assert client.post("/read?turned=45", json=NUMBER).json()["code"] == "invalid_option"
    with pytest.raises(inkdigit.InputError, match="turned"):
        inkdigit.read(NUMBER, turned=45)


def test_a_page_that_cannot_be_read_leaves_a_gap_in_every_format(client):
    body = raw(with_damaged_page("42", None, "365"))
    reading = client.post("/read", **body).json()
    assert reading["text"] == "42\n?\n365"
    assert [each["symbol"] for each in reading["digits"]] == list("42?365")
    assert reading["errors"] == [
        {"page": 2, "code": "damaged_picture", "detail": "This page of the PDF is damaged."}
    ]
    assert client.post("/read?format=csv", **body).text == "42\r\n?\r\n365\r\n"
    assert cells_in(client.post("/read?format=xlsx", **body).content) == [(42,), ("?",), (365,)]
    assert client.post("/export?format=text", json=reading).text == "42\n?\n365\n"
    refusal = client.post("/read", **raw(with_damaged_page(None, None)))
    assert (refusal.status_code, refusal.json()["code"]) == (422, "damaged_picture")


def test_options_may_be_fields_of_a_form(client):
    def post(route, **fields):
        return client.post(route, files={"file": ("a.pdf", PDF)}, data=fields)

    assert post("/read", format="csv", turned="").text == "42\r\n365\r\n2027\r\n"
    assert post("/read", symbols="24+", format="text").text == post("/read?symbols=24%2B&format=text").text
    assert "365" not in post("/read", symbols="24").json()["text"]
    assert post("/read?format=text", format="csv").text == "42\n365\n2027\n"
    assert post("/preview", page="4").json()["code"] == "no_such_page"
    assert post("/read", format="doc").json()["code"] == "invalid_option"
