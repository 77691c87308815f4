"""From the areas of a page, with their regions transcribed, to the rows of its blocks."""

import math
import statistics

from inkdigit.ink.region import box_around
from inkdigit.ink.symbols import ALPHABET, UNREAD
from inkdigit.reading.cells import UNSETTLED, CellWriter, Written, around
from inkdigit.reading.decoding import SPACE, Passage
from inkdigit.reading.results import Cell
from inkdigit.reading.spacing import numbers_in
from inkdigit.recognition.priors import column_priors, well_formed
from inkdigit.segmentation.segmentation import Place

SMALL = 0.65  # of its column's writing: what is lower may be no number, as a ditto mark is no 11
FILLERS = "×"  # in the unused boxes before a number


def line_of(passage: Passage, writer: CellWriter) -> list[Written]:
    """A cell for each number."""
    passage = passage.revised(well_formed)
    parts = numbers_in(passage) if " " in writer.options.symbols else [(passage, True)]
    return [number for part, settled in parts if (number := writer.written(part, settled=settled)).characters]


def table_of(
    places: list[list[Place]], passages: list[list[Passage]], writer: CellWriter
) -> list[list[Written]]:
    columns: list[list[Written]] = []
    for column, read in zip(zip(*places, strict=True), zip(*passages, strict=True), strict=True):
        cells = [without_full_stop(cell) for cell in read]
        priors = column_priors([cell.paths if cell.marks else [] for cell in cells])
        heights = [cell.ink_height() for cell in cells]
        least = SMALL * statistics.median([height for height in heights if height] or [0])
        columns.append([])
        for place, cell, prior, height in zip(column, cells, priors, heights, strict=True):
            too_small = height < least and cell.paths[0].text.isdecimal()
            settled = place.settled and not too_small and not cell.is_cut_off()
            columns[-1].append(
                writer.written(cell.revised(prior), box_around(place.corners), settled, alone=True)
            )
    return [list(row) for row in zip(*columns, strict=True)]


def without_full_stop(cell: Passage) -> Passage:
    """Many writers rest the pen after a number. In a table's cell, that mark says nothing."""
    path, stops = cell.chances.argmax(axis=1).tolist(), [ALPHABET.index("."), ALPHABET.index(",")]
    last = max(
        (at for at, output in enumerate(path) if ALPHABET[output].strip() and output not in stops),
        default=None,
    )
    if last is None or last + 1 == len(path):
        return cell
    chances = cell.chances.copy()
    chances[last + 1 :, 0] += chances[last + 1 :, [*stops, SPACE]].sum(axis=1)
    chances[last + 1 :, [*stops, SPACE]] = 0
    return Passage(cell.marks, chances)


def is_row_of_boxes(rows: list[list[Written]]) -> bool:
    """One row with at most one character in each cell is one number."""
    return len(rows) == 1 and all(len(each.cell.text) <= 1 for each in rows[0])


def number_in_boxes(row: list[Written]) -> Written:
    """Empty boxes are passed over, but a gap between filled ones is doubtful."""
    pattern = "".join(each.cell.text or " " for each in row)
    kept = (
        row[len(pattern) - len(pattern.lstrip(FILLERS + " ")) :] if any(map(str.isdecimal, pattern)) else row
    )
    text, cells = "".join(each.cell.text for each in kept), [each.cell for each in kept]
    gap = " " in pattern.strip()
    confidence = math.prod(each.cell.confidence for each in row) * (UNSETTLED if gap else 1)
    weakest = min(cells, key=lambda cell: cell.confidence)
    others = ["".join(guess if cell is weakest else cell.text for cell in cells) for guess in weakest.guesses]
    doubtful = gap or UNREAD in text or any(each.cell.doubtful for each in row)
    box = around([each.cell.box for each in row])
    cell = Cell(text, confidence, box, doubtful, (others or [text]) if doubtful else [])
    return Written(cell, [character for each in kept for character in each.characters])
