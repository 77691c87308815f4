"""Guards the shipped digit network, on seeded samples that it was not trained on."""

import numpy as np
import pytest

from inkdigit.data.synthetic import digits as synthetic
from inkdigit.data.synthetic.fonts import printed
from inkdigit.data.synthetic.hand import write
from inkdigit.data.synthetic.scribbles import scribble
from inkdigit.data.synthetic.skeletons import styles
from inkdigit.ink.ink import Bitmap
from inkdigit.network.architecture import Architecture
from inkdigit.network.recurrent import build
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import Model
from tests.photos import neat

DIGITS = {
    "strokes": (synthetic.digit, 0.95),
    "pictures": (lambda label, rng: synthetic.inked(synthetic.digit(label, rng), rng), 0.94),
    "print": (lambda label, rng: Bitmap(printed(str(label), rng)), 0.99),
    "specks": (lambda label, rng: synthetic.speckled(synthetic.digit(label, rng), rng), 0.88),
}
NO_DIGITS = {
    "scribbles": (scribble, 0.05),
    "signs": (synthetic.sign, 0.06),
    "several digits": (synthetic.several, 0.04),
    "B in two strokes": (lambda rng: write(styles("others.txt")["B"][1][0], rng), 0.1),
    "R in two strokes": (lambda rng: write(styles("others.txt")["R"][2][0], rng), 0.1),
}


@pytest.mark.parametrize("kind", DIGITS)
def test_digits_are_read(recogniser, kind):
    (make, least), rng, labels = DIGITS[kind], np.random.default_rng(7), np.arange(600) % 10
    answers = recogniser.answers([make(label, rng) for label in labels])
    assert np.mean([answer.digit for answer in answers] == labels) >= least


@pytest.mark.parametrize("kind", NO_DIGITS)
def test_what_is_no_digit_is_declined(recogniser, kind):
    (make, most), rng = NO_DIGITS[kind], np.random.default_rng(7)
    answers = recogniser.answers([make(rng) for _ in range(500)])
    assert np.mean([answer.digit is not None for answer in answers]) <= most


@pytest.mark.parametrize(("loudest", "digit"), [(0, None), (1, 7), (2, 3)])
def test_the_header_says_what_each_output_stands_for(loudest, digit):
    network = build(Architecture(inputs=64, hidden=(), outputs=3, output="softmax"))
    network.weights[:] = 0
    network.weights[loudest - 3] = 9  # the biases come last
    reader = DigitReader(Model(network, "pixels", classes=("none", "7", "3")))
    assert reader.answers([neat("1")])[0].digit == digit
