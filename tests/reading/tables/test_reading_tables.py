"""From a photo of a table to its text."""

import cv2
import numpy as np
import pytest

import inkdigit
from inkdigit.imaging.flatten import darkness
from inkdigit.ink.ink import Drawing, bounds
from inkdigit.reading.tables.drawn import drawn_tables
from inkdigit.reading.tables.finding import find_tables
from tests.photos import number
from tests.ruled_sheets import Camera, Sheet, Style, photo_of_table, sheet_with_table


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def texts(block):
    return [[cell.text for cell in row] for row in block.rows]


def test_a_printed_table_is_read_cell_by_cell(rng):
    sheet = sheet_with_table(rng, 4, 3, Style(printed=1, longest=2))
    reading = inkdigit.read(sheet.photo(Camera(turn=4, perspective=0.05)))
    (block,) = reading.blocks
    assert (block.kind, texts(block)) == ("table", sheet.tables[0])
    assert reading.text == "\n".join("\t".join(row) for row in sheet.tables[0])
    assert "".join(each.symbol for each in reading.digits) == "".join(reading.text.split())


def test_a_handwritten_sheet_of_200_cells(rng):
    photo, written = photo_of_table(200, rng)
    (block,) = inkdigit.read(photo).blocks
    assert np.mean(np.array(texts(block)) == written) > 0.85


def test_boxes_are_where_the_cells_and_their_digits_are(rng):
    sheet = Sheet(500, 300, rng)
    sheet.table(100, 50, 4, [150, 150], Style(printed=1, longest=1, empty=0))
    reading = inkdigit.read(sheet.photo(Camera()))
    assert reading.blocks[0].rows[2][1].box == pytest.approx([250, 150, 150, 50], abs=2)
    x, y, width, height = reading.digits[5].box
    assert [x + width / 2, y + height / 2] == pytest.approx([325, 175], abs=5)


@pytest.mark.parametrize(
    ("entries", "kind", "text"), [("4072", "lines", "4072"), (["4", "72"], "table", "4\t72\t\t\t")]
)
def test_a_row_of_boxes_is_one_number_if_each_holds_one_digit(entries, kind, text, rng):
    sheet = Sheet(440, 180, rng)
    sheet.boxes(60, 50, "", 5, width=60)
    for box, entry in enumerate(entries):
        sheet.write(entry, 90 + 60 * box, 90, 28, printed=True)
    reading = inkdigit.read(sheet.photo(Camera(turn=2)))
    assert ([block.kind for block in reading.blocks], reading.text) == ([kind], text)


def test_what_is_not_read_shows_as_a_question_mark(rng):
    sheet = Sheet(400, 340, rng)
    sheet.table(50, 50, 3, [150, 150], Style(row_height=80, empty=1))
    for text, x, y in [("Mark", 125, 90), ("34", 275, 152), ("56", 275, 188), ("7", 125, 250)]:
        sheet.write(text, x, y, 24, printed=True)
    cv2.circle(sheet.light, (275, 250), 11, 0.2, -1)
    assert texts(inkdigit.read(sheet.photo(Camera())).blocks[0]) == [["?", ""], ["", "?"], ["7", "?"]]


def test_a_stroke_across_a_rule_stays_whole_and_the_rule_goes(rng):
    sheet = Sheet(400, 300, rng)
    sheet.table(50, 50, 4, [150, 150], Style(empty=1))
    cv2.line(sheet.light, (130, 72), (120, 110), 0.25, 3)
    (table,) = find_tables(darkness(sheet.photo(Camera())))
    ink = table.rows[0][0].line.ink.darkness > 100
    assert cv2.connectedComponents(ink.view(np.uint8))[0] == 2
    assert ink.any(axis=1).sum() >= 38
    assert ink.sum(axis=1).max() <= 8
    assert table.rows[1][0].line is None


def test_cells_that_may_have_lost_a_rule_are_doubtful(rng):
    sheet = Sheet(560, 420, rng)
    sheet.rule([((50, y), (500, y)) for y in (50, 100, 150, 275, 325)])
    sheet.rule([((x, 50), (x, 325)) for x in (50, 200, 500)])
    for text, x, y in [("27", 125, 75), ("35", 260, 75), ("4", 430, 75), ("52", 125, 125), ("7", 125, 300)]:
        sheet.write(text, x, y, 26, printed=True)
    (table,) = inkdigit.read(sheet.photo(Camera())).blocks
    assert texts(table) == [["27", "35 4"], ["52", ""], ["", ""], ["7", ""]]
    doubtful = [[cell.confidence < 0.9 for cell in row] for row in table.rows]
    assert doubtful == [[False, True], [False, False], [True, True], [False, False]]


@pytest.mark.parametrize("height", [21, 24, 27, 30])
def test_a_printed_dash_is_no_speck(height, rng):
    sheet = Sheet(440, 260, rng)
    sheet.table(50, 50, 3, [110] * 3, Style(empty=1))
    for row, column in np.ndindex(3, 3):
        sheet.write("-" if row == column else "27", 105 + 110 * column, 75 + 50 * row, height, printed=True)
    (table,) = inkdigit.read(sheet.photo(Camera(turn=1))).blocks
    assert np.diagonal(texts(table)).tolist() == ["-"] * 3


def test_print_that_is_far_out_of_focus(rng):
    sheet = Sheet(300, 300, rng)
    sheet.table(50, 50, 4, [50] * 4, Style(empty=1))
    for place, digit in enumerate("8036"):
        sheet.write(digit, 75 + 50 * place, 75 + 50 * place, 24, printed=True)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))
    sheet.light = cv2.filter2D(sheet.light, -1, disc / disc.sum())
    (table,) = inkdigit.read(sheet.photo(Camera(noise=1))).blocks
    assert "".join(np.diagonal(texts(table))) == "8036"


def written(text, x, y):
    drawing = number(text)
    low, high = bounds(drawing.points)
    return [(stroke - (low + high) / 2) * 40 / (high - low)[1] + [x, y] for stroke in drawing.strokes]


def test_a_table_drawn_on_the_canvas(rng):
    corners = [[(0, 0), (300, 4), (303, 150), (2, 147), (0, 0)], [(0, 75), (302, 77)], [(150, 0), (153, 150)]]
    rules = [np.array(stroke, float) - 500 for stroke in corners]
    entries = [*written("12", -425, -463), *written("7", -275, -463), *written("305", -275, -388)]
    note = written("9", -400, -280)
    (table,), rest = drawn_tables(Drawing.of(rules + entries + note))
    assert [[bool(field.line) for field in row] for row in table.rows] == [[True, True], [False, True]]
    assert table.rows[1][1].corners[0] == pytest.approx([-348, -424], abs=3)
    assert len(rest.starts) == len(note)


def test_an_underlined_sum_is_no_table():
    sum_ = Drawing.of([*written("141", 0, 0), *written("74", 10, 60), np.array([[-70.0, 90], [70, 92]])])
    assert drawn_tables(sum_) == ([], sum_)
