"""Which regions are a field's writing. No network is asked."""

import numpy as np
import pytest

from inkdigit.ink.region import Region
from inkdigit.segmentation.fields import Frame, writing_in

FRAME = Frame(0, 1, width=8, height=3, boxed=False)


def digit(x, y=0, **more):
    return Region(np.array([x - 0.3, x + 0.3]) + 1j * y, 1, **more)


@pytest.mark.parametrize(
    "other, taken",
    [
        (digit(-2, presence=0.3), True),
        (digit(-2, 1, presence=0.3), False),
        (digit(-2, wordiness=0.9), False),
        (digit(-5), False),
    ],
    ids=["faint and in line", "faint and below", "a word", "a neighbour"],
)
def test_what_is_read_with_a_clear_digit(other, taken):
    assert (writing_in(FRAME, [other, digit(0)]).path[0].real < -2) == taken
