"""Writing with what it shows: a digit, or a line of text."""

from typing import NamedTuple

from inkdigit.common.arrays import Raster
from inkdigit.ink.ink import Bitmap, Ink

# Beyond the ten digits, a network may have an output for letters, signs and scribbles, and one for
# several digits. Both mean "not a digit".
NO_DIGIT, SEVERAL = 10, 11


class Sample(NamedTuple):
    ink: Ink
    label: int
    where: str = ""  # the place in a user's file, for messages

    @property
    def is_blank(self) -> bool:
        return isinstance(self.ink, Bitmap) and not self.ink.darkness.any()


class LineSample(NamedTuple):
    strip: Raster
    text: str
    left_out: str = ""  # symbols that may have been written although the text lacks them
