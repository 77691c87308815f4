"""Which way up a page is: the way in which it is most legible."""

import numpy as np

from inkdigit.ink.ink import Bitmap
from inkdigit.ink.line import Line
from inkdigit.reading.layout.blocks import legibility, telling
from inkdigit.reading.layout.sheet import Layout
from inkdigit.reading.line.reader import LineReader
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Character, Reading

SAMPLE_LINES, SAMPLE_CELLS = 2, 12  # read in each direction, to choose the one in which all is read again
FEWEST_CELLS = 6  # written ones, with which a table decides for the page
FEWEST_DIGITS = 3  # a turned 6 is a 9, and two digits may be luck
REVERSIBLE = {0, 1, 6, 8, 9}  # digits upside down as well, which prove nothing
ALL_BUT_REVERSIBLE, WIDE_GAIN = {2, 5}, 0.25  # with only these besides, the page must gain this much
IRREVERSIBLE, PROOF_SHARE = {3, 4, 7}, 0.1  # so many sure ones prove that a fairly legible page is upright
BEYOND_DOUBT, FAIRLY_LEGIBLE = 0.97, 0.8  # of confidence or legibility
SLENDER = 1.15, 2.5  # heights to a width, of an upright digit
LEGIBLE = 0.6  # the least legibility of a turned page
GAIN, DOUBT_LEFT = 0.04, 0.45  # it must be this much more legible, and have at most this share of the doubt


def evidence(reading: Reading) -> list[Character]:
    """What a direction is judged by: the largest table if there is one, as print around it is no guide."""
    start, largest = 0, reading.digits[:0]
    for block in reading.blocks:
        count = len("".join(block.text.split()))
        if block.kind == "table" and count > len(largest):
            largest = reading.digits[start : start + count]
        start += count
    return largest if len(largest) >= FEWEST_CELLS else reading.digits


def reads_well(characters: list[Character]) -> bool:
    """Whether it is a waste of time to try other directions."""
    legible = legibility(characters)
    proof = sum(each.digit in IRREVERSIBLE and each.confidence > BEYOND_DOUBT for each in characters)
    return legible >= BEYOND_DOUBT or (
        legible >= FAIRLY_LEGIBLE and proof > PROOF_SHARE * len(characters) + 1
    )


def promising_turn(reader: LineReader, layout: Layout, upright: list[Character]) -> int:
    """Degrees clockwise, or 0 if no turn does better on a sample of the writing."""
    trials = {
        turned: [
            each for line in reader.read(sample(layout, turned), ReadOptions()) for each in line.characters
        ]
        for turned in ((180,) if stands_upright(layout) else (90, 180, 270))
    }
    better = [turned for turned, characters in trials.items() if beats(characters, turned, upright)]
    return max(better, key=lambda turned: legibility(trials[turned]), default=0)


def stands_upright(layout: Layout) -> bool:
    """Whether most marks have a digit's proportions, so that the page cannot be lying on its side."""
    marks = layout.writing.marks.only(~layout.writing.marks.dots & ~layout.writing.marks.doubtful)
    if layout.tables or len(marks) < FEWEST_DIGITS:
        return False
    aspects = marks.height / marks.width
    return bool(np.mean((aspects > SLENDER[0]) & (aspects < SLENDER[1])) > 0.5)


def sample(layout: Layout, turned: int) -> list[Line]:
    """Cells from all over the largest table, or else the longest lines. Their boxes mean nothing."""
    written = ([field.line for row in table.rows for field in row if field.line] for table in layout.tables)
    cells = max(written, key=len, default=[])
    lines = layout.writing.longest(turned, SAMPLE_LINES) if len(cells) < FEWEST_CELLS else []
    spread = cells[:: max(1, len(cells) // SAMPLE_CELLS)][:SAMPLE_CELLS]
    return lines or [Line(Bitmap(np.rot90(cell.ink.raster(), -turned // 90).copy())) for cell in spread]


def beats(characters: list[Character], turned: int, upright: list[Character]) -> bool:
    """By being more legible; or, since a word is illegible either way, by showing far more digits."""
    new, old = legibility(characters), legibility(upright)
    digits = [each.digit for each in characters if each.digit is not None]
    if len(digits) < FEWEST_DIGITS or set(digits) <= (REVERSIBLE if turned == 180 else {1}) or new < LEGIBLE:
        return False
    gain = WIDE_GAIN if turned == 180 and set(digits) <= REVERSIBLE | ALL_BUT_REVERSIBLE else GAIN
    clearer = new > old + gain and 1 - new < DOUBT_LEFT * (1 - old)
    return clearer or (new > old and telling(characters) >= FEWEST_DIGITS + 2 * telling(upright))
