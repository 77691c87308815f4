"""Which way up a page is: the way in which it is most legible."""

import cv2
import numpy as np

from inkdigit.ink.ink import Bitmap, Drawing, Ink, rotation
from inkdigit.reading.layout.proof import legibility, telling
from inkdigit.reading.layout.sheet import Layout
from inkdigit.reading.line.reader import LineReader
from inkdigit.reading.results import Character, Reading

SAMPLE_LINES, SAMPLE_CELLS = 2, 12  # read in each direction, to choose the one in which all is read again
FEWEST_CELLS = 6  # written ones, with which a table decides for the page
FEWEST_DIGITS = 3  # a turned 6 is a 9, and two digits may be luck
REVERSIBLE = {0, 1, 6, 8, 9}  # digits upside down as well, which prove nothing
ALL_BUT_REVERSIBLE, WIDE_GAIN = {2, 5}, 0.25  # with only these besides, the page must gain this much
IRREVERSIBLE, PROOF_SHARE = {3, 4, 7}, 0.1  # so many sure ones prove that a fairly legible page is upright
BEYOND_DOUBT, FAIRLY_LEGIBLE = 0.97, 0.8  # of confidence or legibility
LEGIBLE = 0.6  # the least legibility of a turned page
AT_A_GLANCE = 0.1  # by which the line network alone is less sure
GAIN, DOUBT_LEFT = 0.04, 0.45  # it must be this much more legible, and have at most this share of the doubt


def evidence(reading: Reading) -> list[Character]:
    """What a direction is judged by: the largest table if there is one, as print around it is no guide."""
    start, largest = 0, (0.0, reading.digits)
    for block in reading.blocks:
        count, area = len("".join(block.text.split())), block.box[2] * block.box[3]
        if block.kind == "table" and count >= FEWEST_CELLS and area > largest[0]:
            largest = area, reading.digits[start : start + count]
        start += count
    return largest[1]


def reads_well(characters: list[Character]) -> bool:
    """Whether it is a waste of time to try other directions."""
    legible = legibility(characters)
    proof = sum(each.digit in IRREVERSIBLE and each.confidence > BEYOND_DOUBT for each in characters)
    return legible >= BEYOND_DOUBT or (
        legible >= FAIRLY_LEGIBLE and proof > PROOF_SHARE * len(characters) + 1
    )


def promising_turn(reader: LineReader, layout: Layout, upright: list[Character]) -> int:
    """Degrees clockwise, or 0 if no turn does better at a glance."""
    samples = {180: [rotated(ink, 180) for ink in sample(layout, 0)]}
    if layout.tables or layout.writing.may_lie_sideways():
        samples[90] = sample(layout, 90)
        samples[270] = [rotated(ink, 180) for ink in samples[90]]
    legible = {turned: reader.glance(inks) for turned, inks in samples.items()}
    best = max(legible, key=legible.__getitem__)
    return best if legible[best] > max(legibility(upright), LEGIBLE - AT_A_GLANCE) else 0


def sample(layout: Layout, turned: int) -> list[Ink]:
    """Cells from all over the largest table, or else the longest lines."""
    tables = sorted(layout.tables, key=lambda table: -cv2.contourArea(table.outline))
    written = ([field.line for row in table.rows for field in row if field.line] for table in tables)
    cells = max(written, key=lambda cells: min(len(cells), FEWEST_CELLS), default=[])
    lines = layout.writing.longest(turned, SAMPLE_LINES) if len(cells) < FEWEST_CELLS else []
    spread = cells[:: max(1, len(cells) // SAMPLE_CELLS)][:SAMPLE_CELLS]
    return [line.ink for line in lines] or [rotated(cell.ink, turned) for cell in spread]


def rotated(ink: Ink, degrees: int) -> Ink:
    if isinstance(ink, Drawing):
        return Drawing(ink.points @ rotation(-np.radians(degrees)), ink.starts)
    return Bitmap(np.rot90(ink.darkness, -degrees // 90).copy())


def beats(characters: list[Character], turned: int, upright: list[Character]) -> bool:
    """By being more legible; or, since a word is illegible either way, by showing far more digits."""
    new, old = legibility(characters), legibility(upright)
    digits = [each.digit for each in characters if each.digit is not None]
    if len(digits) < FEWEST_DIGITS or set(digits) <= (REVERSIBLE if turned == 180 else {1}) or new < LEGIBLE:
        return False
    gain = WIDE_GAIN if turned == 180 and set(digits) <= REVERSIBLE | ALL_BUT_REVERSIBLE else GAIN
    clearer = new > old + gain and 1 - new < DOUBT_LEFT * (1 - old)
    return clearer or (new > old and telling(characters) >= FEWEST_DIGITS + 2 * telling(upright))
