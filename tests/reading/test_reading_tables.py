"""From a photo of a table to its text."""

import cv2
import numpy as np
import pytest

import inkdigit
from inkdigit.ink.ink import Drawing, bounds
from tests.photos import number
from tests.ruled_sheets import Camera, Sheet, Style, photo_of_table, printed_word, sheet_with_table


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


def test_a_word_shows_as_a_question_mark_and_two_lines_as_both(rng):
    sheet = Sheet(400, 340, rng)
    sheet.table(50, 50, 3, [150, 150], Style(row_height=80, empty=1))
    for text, x, y in [("Mark", 125, 90), ("34", 275, 152), ("56", 275, 188), ("7", 125, 250)]:
        sheet.write(text, x, y, 24, printed=True)
    assert texts(inkdigit.read(sheet.photo(Camera())).blocks[0]) == [["?", ""], ["", "34 56"], ["7", ""]]


def test_cells_that_may_have_lost_a_rule_are_doubtful(rng):
    sheet = Sheet(560, 420, rng)
    sheet.rule([((50, y), (500, y)) for y in (50, 100, 150, 275, 325)])
    sheet.rule([((x, 50), (x, 325)) for x in (50, 200, 500)])
    for text, x, y in [("27", 125, 75), ("35", 260, 75), ("4", 430, 75), ("52", 125, 125), ("7", 125, 300)]:
        sheet.write(text, x, y, 26, printed=True)
    (table,) = inkdigit.read(sheet.photo(Camera())).blocks
    assert texts(table) == [["27", "35 4"], ["52", ""], ["", ""], ["7", ""]]
    assert [cell.text for row in table.rows for cell in row if cell.doubtful] == ["35 4"]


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
    table, below = inkdigit.read(strokes=rules + entries + note).blocks
    assert (texts(table), texts(below)) == ([["12", "7"], ["", "305"]], [["9"]])
    assert table.rows[1][1].box[:2] == pytest.approx([-348, -424], abs=6)


def test_an_underlined_sum_is_no_table():
    sum_ = Drawing.of([*written("141", 0, 0), *written("74", 10, 60), np.array([[-70.0, 90], [70, 92]])])
    assert inkdigit.read(strokes=sum_.strokes).text == "141\n74"


def test_a_gap_between_filled_boxes_is_doubtful(rng):
    for entries, doubtful in (
        (["4", "", "7", "2"], True),
        (["", "4", "7", "2"], False),
        (["×", "4", "7", "2"], False),
    ):
        sheet = Sheet(380, 180, rng)
        sheet.boxes(60, 50, "", 4, width=60)
        for box, entry in enumerate(entries):
            if entry == "×":
                sheet.rule([((75, 72), (105, 108)), ((105, 72), (75, 108))], "by-hand")
            elif entry:
                sheet.write(entry, 90 + 60 * box, 90, 34, printed=True)
        ((cell,),) = inkdigit.read(sheet.photo(Camera())).blocks[0].rows
        assert (cell.text, cell.doubtful) == ("472", doubtful)


def printed_table(rng, cells, inks=None):
    sheet = Sheet(100 + 130 * len(cells[0]), 100 + 56 * len(cells), rng)
    sheet.table(50, 50, len(cells), [130] * len(cells[0]), Style(row_height=56, empty=1))
    for (row, column), text in np.ndenumerate(cells):
        ink = (inks or {}).get((row, column), 0.85)
        sheet.stamp(printed_word(str(text), 26), 115 + 130 * column, 78 + 56 * row, ink)
    return sheet


CELLS = [["Week", "Marks"], ["27", "35"], ["52", "43"], ["34", "75"]]


def test_words_are_not_doubtful(rng):
    (table,) = inkdigit.read(printed_table(rng, CELLS).photo(Camera())).blocks
    assert texts(table) == [["?", "?"], *CELLS[1:]]
    assert not any(cell.doubtful for row in table.rows for cell in row)


@pytest.mark.parametrize("ink", [0.1, 0.16, 0.3])
def test_a_faint_number_is_read_or_doubted(ink, rng):
    (table,) = inkdigit.read(printed_table(rng, CELLS, {(2, 1): ink}).photo(Camera(noise=1))).blocks
    assert table.rows[2][1].text == "43" or table.rows[2][1].doubtful


def test_light_print_on_a_dark_row(rng):
    sheet = printed_table(rng, CELLS)
    sheet.light[219:274, 51:310] = 1.1 - sheet.light[219:274, 51:310]
    assert texts(inkdigit.read(sheet.photo(Camera(turn=1))).blocks[0])[1:] == CELLS[1:]


@pytest.mark.parametrize(
    "mark", [[((-14, 0), (-4, 13)), ((-4, 13), (18, -15))], [((-3, -9), (-6, 5)), ((7, -9), (4, 5))]]
)
def test_a_tick_or_a_ditto_mark_is_no_sure_digit(mark, rng):
    sheet = printed_table(rng, [*CELLS[:2], ["52", " "], CELLS[3]])
    for start, end in np.add(mark, (245, 190)):
        cv2.line(sheet.light, start.tolist(), end.tolist(), 0.2, 2)
    cell = inkdigit.read(sheet.photo(Camera())).blocks[0].rows[2][1]
    assert cell.text == "?" or cell.doubtful


def test_a_struck_out_number_beside_its_correction(rng):
    sheet = printed_table(rng, [*CELLS[:2], ["52", " "], CELLS[3]])
    for text, x in ("36", 212), ("48", 280):
        sheet.write(text, x, 190, 24, printed=text == "48")
    sheet.rule([((192, y), (232, y + 2)) for y in (185, 192)], "by-hand")
    cell = inkdigit.read(sheet.photo(Camera())).blocks[0].rows[2][1]
    assert (cell.text, cell.doubtful) == ("? 48", True)
