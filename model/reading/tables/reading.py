"""From a table's cells to a block of text."""

import math
from dataclasses import replace

import cv2
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.reading.line.characters import ReadLine
from inkdigit.reading.line.reader import LineReader
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Block, Box, Cell, Character, LineView
from inkdigit.reading.tables.table import Field, Table

SUSPECT = 0.5  # on the confidence of a cell that may be two or in the wrong row, so that it is checked


def read_table(
    table: Table, reader: LineReader, options: ReadOptions, to_input: Floats
) -> tuple[Block, list[Character], list[LineView]]:
    """`to_input` is the homography from the raster that was searched to the input."""
    fields = [field for row in table.rows for field in row]
    boxes = boxes_around(np.array([field.corners for field in fields]), to_input)
    read = read_fields(fields, boxes, reader, options, to_input)
    characters = [character for line in read for character in line.characters]
    views = [line.view for line in read if line.view]
    cells = [line.as_cell(box) for line, box in zip(read, boxes, strict=True)]
    (box,) = boxes_around(table.outline[None], to_input)
    if table.kind == "boxes" and len(cells) == 1:
        return Block("lines", 1, 0, box, [read[0].numbers]), characters, views
    if table.kind == "boxes" and all(len(cell.text) <= 1 for cell in cells):
        number = Cell("".join(cell.text for cell in cells), math.prod(cell.confidence for cell in cells), box)
        return Block("lines", 1, 0, box, [[number]]), characters, views
    for cell, field in zip(cells, fields, strict=True):
        if field.suspect or " " in cell.text:
            cell.confidence *= SUSPECT
            cell.doubtful = True
    width = len(table.rows[0])
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    return Block("table", 1, 0, box, rows), characters, views


def read_fields(
    fields: list[Field], boxes: list[Box], reader: LineReader, options: ReadOptions, to_input: Floats
) -> list[ReadLine]:
    """All cells go to the reader in one batch."""
    lines = [field.line for field in fields if field.line and field.legible]
    read = iter(reader.read([replace(line, to_input=to_input @ line.to_input) for line in lines], options))
    found = []
    for field, box in zip(fields, boxes, strict=True):
        line = next(read) if field.line and field.legible else ReadLine([], [])
        missed = not line.characters and (field.certain or not field.legible)
        found.append(unread(box, reader) if missed else line)
    return found


def unread(box: Box, reader: LineReader) -> ReadLine:
    mark = Character(None, 0.0, [0.0] * 10, "uncertain", reader.digits.identity, "?", box)
    return ReadLine([Cell("?", 0.0, box)], [mark])


def boxes_around(corners: Floats, to_input: Floats) -> list[Box]:
    points = cv2.perspectiveTransform(corners.astype(float), to_input)
    low, high = points.min(axis=1), points.max(axis=1)
    boxes: list[Box] = np.hstack([low, high - low]).tolist()
    return boxes
