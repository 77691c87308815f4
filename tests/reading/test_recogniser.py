import base64
import io
import pickle

import numpy as np
import pytest
from PIL import Image

import inkdigit
from inkdigit.ink.ink import MAX_POINTS
from inkdigit.reading.weights import SHIPPED
from tests.photos import coverage, encoded, neat, painted, strokes

PIXELS = painted(coverage(neat("4")))
PNG = encoded(PIXELS)
FOUR = strokes(neat("4"))


def test_every_kind_of_source_gives_the_same_answer_and_reading(tmp_path):
    path = tmp_path / "four.png"
    path.write_bytes(PNG)
    for ask in (inkdigit.predict, inkdigit.read):
        with path.open("rb") as file:
            sources = [path, str(path), file, io.BytesIO(PNG), bytearray(PNG), memoryview(PNG), PIXELS]
            sources += [Image.fromarray(PIXELS), {"image": base64.b64encode(PNG).decode()}]
            assert [ask(each) for each in sources] == [ask(PNG)] * len(sources)
    assert (inkdigit.predict(PNG).digit, inkdigit.read(PNG).text) == (4, "4")


def test_the_callers_image_is_left_as_it_was():
    image = Image.open(io.BytesIO(encoded(np.tile(PIXELS, (8, 8, 1)), "JPEG", "RGB")))
    inkdigit.predict(image)
    assert (image.mode, image.size, image.getpixel((0, 0))) == ("RGB", (2240, 2240), (255, 255, 255))


@pytest.mark.parametrize(
    "stroke_of",
    [
        np.array,
        lambda points: [(np.float64(x), np.float32(y)) for x, y in points],
        lambda points: [[x, y, 1.7e12 + time] for time, (x, y) in enumerate(points)],
        lambda points: [[x, y, 5, 0.5] for x, y in points],
        lambda points: [{"y": y, "x": x, "pointerType": "pen"} for x, y in points],
        lambda points: {"penColor": "black", "points": [{"x": x, "y": y, "time": 5} for x, y in points]},
    ],
)
def test_points_are_taken_as_pen_libraries_export_them(stroke_of):
    answer = inkdigit.predict(strokes=map(stroke_of, FOUR))
    assert answer.outputs == pytest.approx(inkdigit.predict(strokes=FOUR).outputs, abs=1e-3)


def test_the_limit_on_points_is_the_same_in_every_form():
    for point in ([1, 2], [1, 2, 3], {"x": 1, "y": 2, "t": 3}):
        assert inkdigit.predict(strokes=[[point] * MAX_POINTS]).digit is None
        with pytest.raises(inkdigit.InputError, match="100,000 points"):
            inkdigit.predict(strokes=[[point] * (MAX_POINTS + 1)])


def test_no_strokes_are_a_blank():
    assert (inkdigit.predict(strokes=[]).reason, inkdigit.read(strokes=[[]]).text) == ("blank", "")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({}, "no_input"),
        ({"source": PNG, "strokes": FOUR}, "several_inputs"),
        ({"source": "no such file.png"}, "unreadable_file"),
        ({"source": SHIPPED.parent}, "unreadable_file"),
        ({"source": io.StringIO("7")}, "unreadable_file"),
        ({"source": b""}, "not_a_picture"),
        ({"source": PNG[:300]}, "damaged_picture"),
        ({"source": Image.new("L", (0, 5))}, "invalid_pixels"),
        ({"strokes": FOUR[0]}, "invalid_strokes"),
        ({"strokes": [[[1, float("nan")]]]}, "invalid_strokes"),
        ({"strokes": [[[1, object()]]]}, "invalid_strokes"),
        ({"strokes": [[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]]}, "invalid_strokes"),
        ({"source": PNG, "min_confidence": 90}, "invalid_option"),
    ],
)
@pytest.mark.parametrize("ask", [inkdigit.predict, inkdigit.read])
def test_bad_input_raises_an_input_error_with_a_code(ask, arguments, code):
    with pytest.raises(inkdigit.InputError) as refusal:
        ask(**arguments)
    assert refusal.value.code == pickle.loads(pickle.dumps(refusal.value)).code == code


def test_many_are_answered_in_order_and_a_bad_one_is_raised_or_returned():
    recogniser = inkdigit.load(SHIPPED)
    sources = [PNG, {"strokes": strokes(neat("7"))}, b"junk", {"strokes": []}]
    four, seven, error, blank = recogniser.predict_many(iter(sources), return_errors=True)
    assert (four.digit, seven.digit, error.code, blank.reason) == (4, 7, "not_a_picture", "blank")
    with pytest.raises(inkdigit.InputError, match="Item 2: This is not a PNG"):
        recogniser.predict_many(sources)
    with pytest.raises(inkdigit.InputError, match="list of sources"):
        recogniser.predict_many("four.png")
    assert recogniser.predict_many([]) == []


def test_a_page_is_decoded_only_when_its_reading_is_asked_for():
    pages = inkdigit.load().read_pages(PNG[:300])
    with pytest.raises(inkdigit.InputError, match="damaged"):
        next(pages)
