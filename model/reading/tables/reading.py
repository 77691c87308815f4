"""From a table's cells to a block of text."""

import math
from dataclasses import replace

import cv2

from inkdigit.common.arrays import Floats
from inkdigit.ink.ink import bounds
from inkdigit.reading.lines import LineReader
from inkdigit.reading.options import ReadOptions
from inkdigit.reading.results import Block, Box, Cell, Character, LineView
from inkdigit.reading.tables.table import Table


def read_table(
    table: Table, reader: LineReader, options: ReadOptions, to_input: Floats
) -> tuple[Block, list[Character], list[LineView]]:
    """`to_input` is the homography from the raster that was searched to the input."""
    lines = [field.line for row in table.rows for field in row if field.line]
    read = reader.read([replace(line, to_input=to_input @ line.to_input) for line in lines], options)
    in_turn = iter(read)
    rows = [
        [
            next(in_turn).as_cell(box) if field.line else Cell("", 1.0, box)
            for field in row
            for box in [box_around(field.corners, to_input)]
        ]
        for row in table.rows
    ]
    box = box_around(table.outline, to_input)
    characters = [character for line in read for character in line.characters]
    views = [line.view for line in read if line.view]
    if table.kind == "boxes" and all(len(cell.text) <= 1 for cell in rows[0]):
        text = "".join(cell.text for cell in rows[0])
        number = Cell(text, math.prod(cell.confidence for cell in rows[0]), box)
        return Block("lines", 1, 0, box, [[number]]), characters, views
    return Block("table", 1, 0, box, rows), characters, views


def box_around(points: Floats, to_input: Floats) -> Box:
    low, high = bounds(cv2.perspectiveTransform(points[None].astype(float), to_input)[0])
    return [*low.tolist(), *(high - low).tolist()]
