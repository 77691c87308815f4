import numpy as np
import pytest
from sklearn.datasets import load_digits

import inkdigit
from inkdigit.imaging.decoding.arrays import as_rows
from tests.photos import coverage, encoded, neat, painted

CLEAR = (0, 0, 0, 0)


def cover(digit, size=(28, 28)):
    return coverage(neat(str(digit)), size, 0.7 * size[1], size[1] // 14)


def grey(digit):
    return (cover(digit) * 255).astype(np.uint8)


SHAPES = {
    "flat": lambda d: grey(d).ravel(),
    "flat and white": lambda d: 255 - grey(d).ravel(),
    "a column": lambda d: grey(d).reshape(784, 1),
    "a row": lambda d: grey(d).reshape(1, 784),
    "one channel": lambda d: grey(d)[..., None],
    "one channel first": lambda d: cover(d)[None],
    "a list of RGB": lambda d: painted(cover(d))[..., :3].reshape(784, 3),
    "a list of RGBA": lambda d: painted(cover(d), paper=CLEAR).reshape(784, 4),
    "rows of RGB": lambda d: painted(cover(d), (20, 40, 200, 255))[..., :3],
    "rows of RGBA from 0 to 1": lambda d: painted(cover(d), paper=CLEAR) / 255,
    "channels first": lambda d: painted(cover(d))[..., :3].transpose(2, 0, 1) / 255,
    "a white canvas": lambda d: painted(cover(d)).ravel(),
    "a black canvas": lambda d: painted(cover(d), (255,) * 4, (0, 0, 0, 255)).ravel(),
    "a clear canvas": lambda d: painted(cover(d), paper=CLEAR).ravel(),
    "a large canvas of odd size": lambda d: painted(cover(d, (141, 141)), (200, 0, 0, 255), CLEAR).ravel(),
    "a mask": lambda d: cover(d) > 0.4,
    "a mask of bytes": lambda d: (cover(d) > 0.4).astype(np.uint8),
    "16 bits": lambda d: grey(d).astype(np.uint16) * 257,
    "stored by column": lambda d: np.asfortranarray(painted(cover(d), paper=CLEAR)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_pixels_are_read_in_every_usual_shape_as_an_array_and_as_json(shape):
    arrays = [SHAPES[shape](digit) for digit in range(10)]
    for sources in (arrays, [{"pixels": each * 1} for each in arrays]):
        assert [answer.digit for answer in inkdigit.load().predict_many(sources)] == list(range(10))


def test_a_photo_as_an_array_gives_the_answer_of_its_file():
    pixels = painted(coverage(neat("4"), (1000, 800), 300), (90, 90, 140, 255), (200, 190, 180, 255))[..., :3]
    assert inkdigit.predict(pixels) == inkdigit.predict(encoded(pixels))


def test_grey_squares_are_not_taken_for_rgba():
    enlarged = [np.kron(image, np.ones((2, 2))) for image in load_digits().images[:300]]
    assert {as_rows(each.ravel()).shape for image in enlarged for each in (image, 17 - image)} == {(16, 16)}


@pytest.mark.parametrize(
    ("pixels", "cause"),
    [
        (np.ones((600, 3)), r"shaped \(600, 3\)"),
        (np.ones((3, 784)), r"shaped \(3, 784\)"),
        (np.ones((784, 2)), r"shaped \(784, 2\)"),
        (np.ones((10, 28, 28)), r"shaped \(10, 28, 28\)"),
        (np.ones(300 * 150 * 4), "180000 pixels do not make a square"),
        (painted(cover(7, (112, 28))).ravel(), "RGBA, but not a square"),
        (painted(cover(7, (28, 112)), paper=CLEAR).ravel(), "RGBA, but not a square"),
        ([[[10, 10], [70, 10], [35, 110]]], "`strokes`"),
        ([[1, 2], [3]], "equal length"),
        (np.full((8, 8), np.nan), "within"),
        ([], "empty"),
        (7, "int is not a picture"),
    ],
)
def test_other_arrays_are_refused_with_the_cause(pixels, cause):
    with pytest.raises(inkdigit.InputError, match=cause) as refusal:
        inkdigit.predict(pixels)
    assert refusal.value.code == "invalid_pixels"
