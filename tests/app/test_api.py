import base64
import json

import numpy as np
import pytest
from fastapi.testclient import TestClient
from sklearn.datasets import load_digits

from inkdigit.app.api.service import create_app
from inkdigit.app.api.settings import Settings
from tests.photos import coverage, encoded, neat, number, painted, strokes

SEVEN = strokes(neat("7"))
PNG = encoded(painted(coverage(neat("7"))))
BASE64 = base64.b64encode(PNG).decode()
SMALL = coverage(neat("7"), (28, 28), 20, 2)


def raw(content, kind="application/json"):
    return {"content": content, "headers": {"Content-Type": kind}}


@pytest.mark.parametrize(
    "body",
    [
        {"json": {"strokes": SEVEN}},
        {"json": {"strokes": [[], *SEVEN], "image": None, "label": 3}},
        raw(b"\xef\xbb\xbf" + json.dumps({"strokes": SEVEN}).encode(), "Application/JSON; charset=utf-8"),
        {"json": {"image": BASE64}},
        {"json": {"image": "data:image/png;base64," + base64.encodebytes(PNG).decode()}},
        {"json": {"pixels": SMALL.tolist()}},
        {"json": {"pixels": (255 - 255 * SMALL).astype(int).ravel().tolist()}},
        {"files": {"file": ("seven.png", PNG)}, "data": {"note": "mine"}},
        raw(PNG, "image/png"),
        raw(PNG, "application/octet-stream"),
    ],
)
def test_every_body_form_gives_the_output_vector(client, body):
    answer = client.post("/predict", **body).json()
    assert list(answer) == ["digit", "confidence", "outputs", "reason", "model"]
    assert (answer["digit"], answer["reason"], len(answer["outputs"])) == (7, None, 10)
    assert answer["confidence"] == max(answer["outputs"]) == answer["outputs"][7] <= 1
    assert answer["model"] == client.get("/model").json()["model"] == client.get("/healthz").json()["model"]


def test_held_out_digits_sent_as_pixels_are_at_most_one_percent_wrong(client):
    pixels, labels = load_digits(return_X_y=True)
    for rows in (pixels[::5], 16 - pixels[::5]):
        reply = client.post("/predict/batch", json={"items": [{"pixels": row} for row in rows.tolist()]})
        guesses = [np.argmax(result["outputs"]) for result in reply.json()["results"]]
        assert np.mean(guesses != labels[::5]) <= 0.01


@pytest.mark.parametrize("scale, shift", [(1e-6, 0), (1, -5000), (1e9, 1e12)])
def test_the_unit_and_place_of_strokes_do_not_matter(client, scale, shift):
    moved = [(stroke * scale + shift).tolist() for stroke in neat("4").strokes]
    assert client.post("/predict", json={"strokes": moved}).json()["digit"] == 4
    assert client.post("/read", json={"strokes": moved}).json()["text"] == "4"


@pytest.mark.parametrize(
    "body",
    [
        {"json": {"strokes": []}},
        {"json": {"strokes": [[]]}},
        {"json": {"pixels": [7] * 64}},
        raw(encoded(np.zeros((50, 50, 4), np.uint8)), "image/png"),
        raw(encoded(np.full((50, 50), 255, np.uint8)), "image/png"),
    ],
)
def test_blank_is_never_a_digit(client, body):
    answer = client.post("/predict", **body).json()
    assert (answer["digit"], answer["reason"], answer["outputs"]) == (None, "blank", [0] * 10)
    assert client.post("/read", **body).json() == {"text": "", "blocks": [], "digits": []}


@pytest.mark.parametrize("text", [*"AEHKMRWX+-=%", "10", "11", "42", "2027", "31415926"])
def test_letters_signs_and_several_digits_are_not_a_digit(client, text):
    answer = client.post("/predict", json={"strokes": strokes(number(text))}).json()
    assert (answer["digit"], answer["reason"]) == (None, "not_a_digit")


def test_a_tap_is_not_a_digit(client):
    assert client.post("/predict", json={"strokes": [[[5, 5]]]}).json()["reason"] == "not_a_digit"
    assert client.post("/read", json={"strokes": [[[5, 5]]]}).json()["text"] == "?"


def test_min_confidence_overrides_the_threshold(client):
    assert client.post("/predict?min_confidence=1", json={"strokes": SEVEN}).json()["reason"] == "uncertain"
    for bad in ("2", "nan", "high"):
        assert client.post(f"/predict?min_confidence={bad}", json={"strokes": SEVEN}).status_code == 422


@pytest.mark.parametrize("route", ["/predict", "/read"])
@pytest.mark.parametrize(
    "body, status, code",
    [
        (raw(b""), 422, "no_input"),
        (raw(b"{}"), 422, "no_input"),
        (raw(b'{"strokes": [[SECRET'), 400, "invalid_json"),
        (raw(b'{"strokes": [[[NaN, 1]]]}'), 400, "invalid_json"),
        (raw(b'["SECRET"]'), 422, "invalid_body"),
        (raw(b'{"strokes": [[[1e999, 1]]]}'), 422, "invalid_strokes"),
        (raw(b'{"strokes": [[[1e300, 1]]]}'), 422, "invalid_strokes"),
        ({"json": {"strokes": [[[1, "SECRET"]]]}}, 422, "invalid_strokes"),
        ({"json": {"strokes": [[1, 2]]}}, 422, "invalid_strokes"),
        ({"json": {"strokes": SEVEN, "image": BASE64}}, 422, "several_inputs"),
        ({"json": {"image": "SECRET!"}}, 422, "invalid_base64"),
        ({"json": {"image": "aGVsbG8="}}, 415, "not_a_picture"),
        ({"json": {"pixels": [1, 2, 3]}}, 422, "invalid_pixels"),
        ({"json": {"pixels": [[1, 2], [3]]}}, 422, "invalid_pixels"),
        ({"json": {"pixels": []}}, 422, "invalid_pixels"),
        (raw(PNG[:300], "image/png"), 422, "damaged_picture"),
        (raw(b"SECRET", "text/plain"), 415, "unsupported_type"),
        (raw(b"SECRET", "multipart/form-data; boundary=x"), 400, "invalid_form"),
        ({"files": {"other": ("seven.png", PNG)}}, 422, "no_input"),
    ],
)
def test_bad_input_is_refused_with_its_cause(client, route, body, status, code):
    reply = client.post(route, **body)
    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert reply.json()["detail"].endswith(".") and "SECRET" not in reply.text


def test_a_batch_keeps_its_order_around_bad_items(client):
    items = [
        {"strokes": SEVEN},
        {"image": "?"},
        5,
        {"strokes": []},
        {"image": BASE64[:400]},
        {"image": BASE64},
    ]
    results = client.post("/predict/batch", json={"items": items}).json()["results"]
    seen = [result.get("code") or result["reason"] or result["digit"] for result in results]
    assert seen == [7, "invalid_base64", "invalid_body", "blank", "damaged_picture", 7]
    assert client.post("/predict/batch", json={"items": []}).json() == {"results": []}


def test_inside_shows_the_values_behind_the_answer(client):
    assert "inside" not in client.post("/read", json={"strokes": SEVEN}).json()["digits"][0]
    (digit,) = client.post("/read?inside=true", content=PNG, headers={"Content-Type": "image/png"}).json()[
        "digits"
    ]
    inside = digit["inside"]
    alone = client.post("/predict", json={"image": BASE64}).json()
    assert inside["layers"][-1][:10] == pytest.approx(alone["outputs"], abs=0.05)
    assert np.shape(inside["features"]["values"]) == (8, 8, 8)
    evidence, glyph = np.array(inside["evidence"]), np.array(inside["glyph"])
    assert evidence[glyph > 0.1].mean() > 3 * abs(evidence[glyph == 0].mean())
    assert client.post("/predict", json={"image": digit["image"]}).json()["digit"] == 7


def test_cross_origin_calls_are_off_unless_listed(client):
    def allowed(client, origin):
        return "access-control-allow-origin" in client.get("/healthz", headers={"Origin": origin}).headers

    listing = TestClient(create_app(Settings(cors_origins="https://a.example/, https://b.example")))
    assert not allowed(client, "https://a.example")
    assert allowed(listing, "https://a.example") and not allowed(listing, "https://c.example")
