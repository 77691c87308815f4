"""Where the cells are and which of them are written in."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import inkdigit
from tests.ruled_sheets import (
    BOXES,
    FRAMES,
    PAPERS,
    RULES,
    Camera,
    Sheet,
    Style,
    any_camera,
    any_style,
    sheet_with_table,
    written_word,
)

ASKEW = Camera(turn=3, perspective=0.04, curl=0.015)


def tables_in(grey):
    return [block for block in inkdigit.read(grey).blocks if block.kind == "table"]


def found(sheet, camera=ASKEW):
    return tables_in(sheet.photo(camera))


def pattern(table):
    return ["".join("x" if cell.text else "_" for cell in row) for row in table.rows]


def expected(texts):
    return ["".join("x" if text else "_" for text in row) for row in texts]


def is_found(sheet, camera=ASKEW):
    return list(map(pattern, found(sheet, camera))) == list(map(expected, sheet.tables))


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("rules", RULES)
def test_any_kind_of_rule(rules, rng):
    assert is_found(sheet_with_table(rng, style=Style(rules=rules, headed=True, printed=0.3)))


@pytest.mark.parametrize("frame", FRAMES)
def test_with_or_without_a_frame(frame, rng):
    assert is_found(sheet_with_table(rng, style=Style(frame=frame, headed=True, empty=0)))


@pytest.mark.parametrize(
    "camera",
    [
        Camera(turn=-32),
        Camera(turn=17, desk=True),
        Camera(perspective=0.12),
        Camera(curl=0.05),
        Camera(blur=2.2),
    ],
)
def test_any_way_of_photographing(camera, rng):
    assert is_found(sheet_with_table(rng), camera)


@pytest.mark.parametrize(
    "style",
    [
        Style(astray=0.3),
        Style(striped=True),
        Style(ink=0.3, printed=0.3),
        Style(row_height=22, named=True, printed=1),
        Style(row_height=28, fill=0.7, aligned=True, empty=0),
        Style(row_height=28, fill=0.7, rules="faint", printed=1),
    ],
    ids=["across-rules", "striped", "pencil-and-print", "names", "column-of-ones", "faint-and-crowded"],
)
def test_any_writing(style, rng):
    assert is_found(sheet_with_table(rng, rows=8, style=style))


@pytest.mark.parametrize("paper", PAPERS[1:])
def test_a_table_drawn_on_ruled_paper(paper, rng):
    assert is_found(sheet_with_table(rng, style=Style(rules="by-hand"), paper=paper))


@pytest.mark.parametrize("columns", [(350, 500, 650), (200, 350, 500, 650, 800)], ids=["inner", "all"])
@pytest.mark.parametrize("across", [(), (1,), (0, 1, 7)], ids=["no-rule", "heading", "heading-and-ends"])
def test_columns_ruled_by_hand_on_lined_paper_with_a_margin(columns, across, rng):
    sheet, lines = Sheet(1000, 800, rng), 18 + 36 * np.arange(3, 11)
    sheet.paper("lined", 36)
    sheet.rule([((70, 0), (70, 800))], darkness=0.3)
    rules = [((x, lines[0]), (x, lines[-1])) for x in columns]
    sheet.rule(rules + [((200, lines[at]), (800, lines[at])) for at in across], "by-hand")
    style = Style(printed=1, empty=0.1)
    sheet.tables = [[[sheet.entry(x, y - 17, 20, style) for x in range(275, 800, 150)] for y in lines[1:]]]
    assert is_found(sheet, Camera(turn=2))


@pytest.mark.parametrize("second", [(50, 270), (410, 40)], ids=["below", "beside"])
def test_two_tables_that_nearly_touch_stay_apart(second, rng):
    sheet = Sheet(800, 520, rng)
    for place in (50, 40), second:
        sheet.table(*place, 4, [110] * 3, Style(printed=1))
    assert sorted(map(pattern, found(sheet, Camera(turn=2)))) == sorted(map(expected, sheet.tables))


def test_varied_sheets_mostly_have_their_rows_and_columns():
    right = 0
    for seed in range(20):
        rng = np.random.default_rng(seed)
        sheet = sheet_with_table(rng, int(rng.integers(3, 8)), int(rng.integers(2, 5)), any_style(rng))
        shapes = [(len(table.rows), len(table.rows[0])) for table in found(sheet, any_camera(rng))]
        right += shapes == [np.shape(sheet.tables[0])]
    assert right >= 16


def test_a_merged_heading_is_one_cell(rng):
    sheet = sheet_with_table(rng, style=Style(titled=True, headed=True))
    (table,) = found(sheet)
    assert pattern(table)[0].count("x") == 1
    assert pattern(table)[1:] == expected(sheet.tables[0])[1:]


def test_several_tables_stay_apart(rng):
    sheet = Sheet(900, 620, rng)
    sheet.table(50, 40, 4, [110, 110, 110], Style())
    sheet.table(430, 70, 3, [100] * 4, Style())
    sheet.table(50, 275, 5, [165, 165], Style())
    assert is_found(sheet, Camera())


def test_a_table_that_the_picture_cuts_keeps_its_columns_in_place(rng):
    sheet = sheet_with_table(rng, 4, 4, Style(empty=0, aligned=True), uneven=0)
    (table,) = tables_in(sheet.photo(Camera())[:, 120:])
    assert pattern(table) == ["xxxx"] * 4
    assert all(row[0].doubtful for row in table.rows)


def test_two_lines_in_a_cell_are_not_read_as_one(rng):
    sheet = Sheet(500, 420, rng)
    sheet.table(50, 50, 4, [130] * 3, Style(row_height=80, empty=1))
    for text, x, y in [("12", 115, 90), ("34", 245, 152), ("56", 245, 188), ("78", 375, 330)]:
        sheet.write(text, x, y, 26)
    (table,) = found(sheet)
    assert pattern(table) == ["x__", "_x_", "___", "__x"]
    assert (len(table.rows[1][1].text.split()), table.rows[1][1].doubtful) == (2, True)


def test_a_lost_rule_does_not_join_two_rows(rng):
    sheet = Sheet(500, 400, rng)
    sheet.rule([((50, y), (440, y)) for y in (50, 100, 200, 250, 300)])
    sheet.rule([((x, 50), (x, 300)) for x in (50, 180, 310, 440)])
    for x, y in [(115, 75), (115, 125), (245, 175), (375, 275)]:
        sheet.write("25", x, y, 28)
    assert list(map(pattern, found(sheet))) == [["x__", "x__", "_x_", "___", "__x"]]


def test_an_empty_row_whose_rule_is_lost_stays(rng):
    sheet = Sheet(500, 450, rng)
    sheet.rule([((50, y), (440, y)) for y in (50, 100, 150, 250, 300, 350)])
    sheet.rule([((x, 50), (x, 350)) for x in (50, 180, 310, 440)])
    for x, y in [(115, 75), (115, 125), (245, 175), (375, 275), (115, 325)]:
        sheet.write("25", x, y, 28)
    assert list(map(pattern, found(sheet))) == [["x__", "x__", "_x_", "___", "__x", "x__"]]


def test_rows_without_rules_may_fan_out(rng):
    sheet = sheet_with_table(rng, 12, 5, Style(frame="columns-only", empty=0, printed=1, fill=0.7))
    grey = sheet.photo(Camera())
    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * np.float32(grey.shape[::-1])
    view = cv2.getPerspectiveTransform(corners, corners - np.float32([[0, 0], [0, 0], [0, 90], [0, 0]]))
    seen = cv2.warpPerspective(grey, view, grey.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    assert list(map(pattern, tables_in(seen))) == [expected(sheet.tables[0])]


def test_dashes_between_crowded_rows(rng):
    assert is_found(
        sheet_with_table(rng, 10, 4, Style("dashed", row_height=30, fill=0.7, longest=1, printed=1))
    )


def test_a_narrow_column_at_the_border_of_a_form_stays(rng):
    sheet = Sheet(640, 520, rng)
    sheet.table(50, 110, 6, [36, 120, 120, 120, 120], Style(longest=1, printed=1, empty=0))
    sheet.rule([((50, 10), (50, 510))])
    assert is_found(sheet, Camera())


def test_a_puzzle_with_heavy_rules_is_no_squared_paper(rng):
    sheet = Sheet(720, 720, rng)
    sheet.table(60, 60, 12, [50] * 12, Style("faint", longest=1, printed=1, empty=0.4))
    sheet.rule(
        [line for at in range(60, 661, 150) for line in (((at, 60), (at, 660)), ((60, at), (660, at)))]
    )
    assert is_found(sheet, Camera())


def test_a_line_through_a_row_makes_no_new_row(rng):
    sheet = sheet_with_table(rng, 5, 3, Style(empty=0))
    sheet.rule([((66, 195), (sheet.width - 66, 195))])
    (table,) = found(sheet)
    assert pattern(table) == ["xxx"] * 5


def test_show_through_and_specks_leave_a_cell_empty_or_doubtful(rng):
    sheet = sheet_with_table(rng, style=Style(printed=1, empty=0.5))
    for y in range(85, sheet.height - 70, 37):
        sheet.stamp(written_word("80362594170", 26, rng)[:, ::-1], sheet.width / 2, y, 0.1)
    cv2.circle(sheet.light, (80, 130), 1, 0.3, -1)
    (table,) = found(sheet)
    cells = [
        (cell, text)
        for pair in zip(table.rows, sheet.tables[0], strict=True)
        for cell, text in zip(*pair, strict=True)
    ]
    extra = [cell for cell, text in cells if bool(cell.text) != bool(text)]
    assert len(extra) <= 1 and all(cell.doubtful for cell in extra)


@pytest.mark.parametrize("kind", BOXES)
def test_a_row_of_boxes(kind, rng):
    sheet = Sheet(640, 200, rng)
    sheet.boxes(50, 70, "401712", 8, kind)
    ((cell,),) = inkdigit.read(sheet.photo(ASKEW)).blocks[0].rows
    assert sum(map(str.isdigit, cell.text)) == 6


def test_the_rows_are_those_of_the_writing_where_it_ignores_the_papers_lines(rng):
    sheet = Sheet(700, 520, rng)
    sheet.paper("lined", 36)
    sheet.rule([((x, 54), (x, 450)) for x in (250, 400)])
    for row, x in np.ndindex(8, 3):
        sheet.write("275", 175 + 150 * x, 72 + 49 * row, 22, printed=True)
    assert list(map(pattern, found(sheet, Camera()))) == [["xxx"] * 8]


def test_a_table_of_5000_cells(rng):
    sheet = Sheet(3200, 2000, rng)
    sheet.table(
        40, 40, 71, [44] * 70, Style(row_height=27, fill=0.5, printed=1, longest=2, empty=0, aligned=True)
    )
    (table,) = tables_in((255 * sheet.light).astype(np.uint8))
    assert np.mean(np.array([[cell.text for cell in row] for row in table.rows]) == sheet.tables[0]) > 0.99


@pytest.mark.parametrize("desk", [False, True])
@pytest.mark.parametrize("pitch", [18, 45])
@pytest.mark.parametrize("paper", PAPERS)
def test_paper_is_no_table(paper, pitch, desk, rng):
    sheet = Sheet(800, 560, rng)
    sheet.paper(paper, pitch, darkness=0.35)
    sheet.rule([((110, 0), (110, 560))], darkness=0.4)
    for text, y in [("1411", 110), ("74.1", 250), ("-808", 390)]:
        sheet.write(text, 380, y, 42)
    assert not found(sheet, replace(ASKEW, desk=desk))


@pytest.mark.parametrize("rule", ["solid", "dotted", "dashed"])
def test_a_number_on_a_line_is_no_comb(rule, rng):
    sheet = Sheet(400, 160, rng)
    sheet.rule([((105, 98), (295, 98))], rule)
    for place in range(7):
        sheet.write("1", 110 + 30 * place, 80, 40)
    assert not found(sheet, Camera())


@pytest.mark.parametrize("shape", [(1, 1), (8, 8), (21, 900), (900, 21), (64, 250), (480, 640)])
def test_noise_is_no_table(shape, rng):
    assert not tables_in(rng.integers(256, size=shape, dtype=np.uint8))
