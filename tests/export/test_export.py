import csv
import io
import json

import openpyxl
import pandas
import pytest

from inkdigit import Block, Cell, InputError, Reading
from inkdigit.export.readings import export_blocks, export_files
from inkdigit.export.rows import with_decimal_mark

BOX = [0, 0, 1, 1]


def block(*rows, kind="table"):
    cells = [[each if isinstance(each, Cell) else Cell(each, 1, BOX) for each in row] for row in rows]
    return Block(kind, 1, 0, BOX, cells)


def reading(*blocks):
    return Reading("\n".join(each.text for each in blocks), list(blocks), [])


def worksheet(content):
    return openpyxl.load_workbook(io.BytesIO(content)).active


def xlsx_row(*cells):
    return worksheet(export_blocks([block(cells)], "xlsx"))[1]


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    ("text", "value", "pattern"),
    [
        ("0", 0, "General"),
        ("-6", -6, "General"),
        ("100", 100, "General"),
        ("18.014", 18.014, "General"),
        ("2.50", 2.5, "0.00"),
        (".5", 0.5, "General"),
        ("-3,5", -3.5, "General"),
        ("0,125", 0.125, "General"),
        ("1,234.50", 1234.5, "#,##0.00"),
        ("1.234.567,5", 1234567.5, "#,##0.0"),
        ("123456789012345", 123456789012345, "0"),
    ],
)
def test_plain_numbers_are_numbers_that_show_all_their_digits(text, value, pattern):
    (cell,) = xlsx_row(text)
    assert (cell.data_type, cell.value, cell.number_format) == ("n", value, pattern)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "0815",
            "3/4",
            "=1+1",
            "+49171",
            "12:30",
            "1.2.2027",
            "1,234",
            "1,234,567",
            "1,2,3",
            "5.",
            "-",
            ".",
        ),
        *("1 2", "4?", "1234567890123456", "1e5", "nan", "٣", "{=A1}", "http://example.test", "<r>&</r>"),
    ],
)
def test_everything_else_stays_text_as_written(text):
    (cell,) = xlsx_row(text)
    assert (cell.data_type, cell.value, cell.hyperlink) == ("s", text, None)


def test_the_other_cells_say_whether_a_comma_is_a_decimal_mark():
    assert [cell.value for cell in xlsx_row("1,234", "2,5", "7", "1.234")] == [1.234, 2.5, 7, "1.234"]
    assert [cell.value for cell in xlsx_row("1,234", "2.5", "7", "1.234")] == ["1,234", 2.5, 7, 1.234]


def test_doubtful_cells_are_tinted():
    row = xlsx_row("1", Cell("2", 0.6, BOX), "?", "", Cell("", 0.5, BOX))
    assert [bool(cell.fill.fill_type) for cell in row] == [False, True, True, False, True]


def test_more_than_a_worksheet_holds_is_refused_and_not_cut_off():
    for row in (["1"] * 16_385, ["1" * 32_768]):
        with pytest.raises(InputError, match="use CSV"):
            xlsx_row(*row)


def test_one_table_gives_just_its_cells():
    table = block(["1", "", "-6"], ["0815", "3,5", "3/4"])
    assert export_blocks([table], "csv") == b'1,,-6\r\n0815,"3,5",3/4\r\n'


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "-(2)", "@A1", " =1", "＝1"])
def test_nothing_in_csv_runs_as_a_formula(text):
    assert csv_rows(export_blocks([block([text])], "csv")) == [["'" + text]]


def test_nor_where_a_spreadsheet_splits_at_semicolons_or_tabs():
    assert csv_rows(export_blocks([block(["1;=2", "\t=2"])], "csv")) == [["1;'=2", "\t'=2"]]


def test_signs_beyond_ascii_reach_excel_and_pandas():
    content = export_blocks([block(["3×4", "8÷2"])], "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    assert pandas.read_csv(io.BytesIO(content), header=None).to_numpy().tolist() == [["3×4", "8÷2"]]


def test_an_empty_row_sets_a_table_apart():
    blocks = [block(["1", "2"], kind="lines"), block(["3"], kind="lines"), block(["4", "5"])]
    assert csv_rows(export_blocks(blocks, "csv")) == [["1", "2"], ["3"], [], ["4", "5"]]


def test_several_files_keep_their_names_and_none_goes_missing():
    outcomes = [
        ("=1+1.png", reading(block(["1", "2"], ["3", "4"]))),
        ("007", reading()),
        ("a\x1b\udcff.png", InputError("Damaged.", "damaged_picture")),
    ]
    odd = r"'a\x1b\udcff.png'"
    rows = [["'=1+1.png", "1", "2"], ["'=1+1.png", "3", "4"], ["007"], [odd, "error: Damaged."]]
    assert csv_rows(export_files(outcomes, "csv")) == rows
    names = worksheet(export_files(outcomes, "xlsx"))["A"]
    assert [(cell.data_type, cell.value) for cell in names[1:]] == [
        ("s", "=1+1.png"),
        ("s", "007"),
        ("s", odd),
    ]
    first, _, last = json.loads(export_files(outcomes, "json"))
    assert (first["file"], first["text"], last["code"]) == ("=1+1.png", "1\t2\n3\t4", "damaged_picture")
    assert export_files(outcomes, "text").decode().startswith("==> =1+1.png <==\n1\t2\n3\t4\n\n==> 007")


def test_save_takes_the_format_from_the_suffix(tmp_path):
    table = reading(block(["1", "2.5"]))
    for name in ("a.txt", "a.json", "a.csv", "a.XLSX"):
        table.save(str(tmp_path / name))
    assert (tmp_path / "a.txt").read_text() == "1\t2.5\n"
    assert json.loads((tmp_path / "a.json").read_bytes())["blocks"][0]["kind"] == "table"
    assert (tmp_path / "a.csv").read_bytes() == b"1,2.5\r\n"
    assert list(worksheet((tmp_path / "a.XLSX").read_bytes()).values) == [(1, 2.5)]


@pytest.mark.parametrize(("name", "cause"), [("scan.pdf", "must end in"), ("no/a.csv", "does not exist")])
def test_save_refuses_what_it_cannot_write(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        reading().save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "value", "pattern"),
    [
        ("2½", 2.5, "# ?/?"),
        ("-½", -0.5, "# ?/?"),
        ("$12.50", 12.5, '"$"0.00'),
        ("-$1,234.50", -1234.5, '"$"#,##0.00'),
        ("12 €", 12, '0" €"'),
        ("3,5€", 3.5, '0.0"€"'),
        ("£3", 3, '"£"0'),
        ("12%", 0.12, "0%"),
        ("0.7 %", 0.007, "0.0 %"),
        ("-20°", -20, '0"°"'),
    ],
)
def test_halves_and_units_are_numbers_in_a_fitting_format(text, value, pattern):
    (cell,) = xlsx_row(text)
    assert (cell.data_type, cell.value, cell.number_format) == ("n", value, pattern)
    assert csv_rows(export_blocks([block([text])], "csv")) == [[text]]


@pytest.mark.parametrize("text", ["$", "%", "$5%", "2.5½", "½2", "-$-5", "--5", "20°30", "$007"])
def test_other_uses_of_those_signs_stay_text(text):
    assert xlsx_row(text)[0].value == text


def test_the_tint_follows_doubtful_until_a_confidence_of_1_clears_it():
    words, sure = Cell("?", 0.99, BOX, doubtful=False), Cell("2", 0.6, BOX, doubtful=False)
    row = xlsx_row(words, sure, Cell("3", 0.99, BOX, doubtful=True), Cell("4", 1, BOX, doubtful=True))
    assert [bool(cell.fill.fill_type) for cell in row] == [False, False, True, False]


@pytest.mark.parametrize(
    ("rows", "tinted"),
    [
        ([["12.000"], ["350"]], True),
        ([["12,000"], ["350"]], True),
        ([["$12.000"], ["$15.500"]], True),
        ([["12.000", "2.5"], ["350", "3.5"]], True),
        ([["12.000"], ["0.350"]], False),
        ([["12.000"], ["3,5"]], False),
        ([["12.000"], ["1.200.000"]], False),
        ([["12.000", "2.5"], ["11.982", "3.5"]], False),
    ],
)
def test_a_mark_that_may_part_thousands_is_tinted_unless_its_column_settles_it(rows, tinted):
    sheet = worksheet(export_blocks([block(*rows)], "xlsx"))
    assert bool(sheet["A1"].fill.fill_type) == tinted


def test_thousands_never_become_a_small_number_where_the_column_shows_them():
    assert worksheet(export_blocks([block(["12.000"], ["1.200.000"])], "xlsx"))["A1"].value == "12.000"


@pytest.mark.parametrize(
    ("mark", "expected"),
    [
        (".", ["2.5", "1,234.50 €", "3.5", "1.250", "1.2.2027"]),
        (",", ["2,5", "1.234,50 €", "3,5", "1,250", "1.2.2027"]),
        (None, ["2,5", "1.234,50 €", "3,5", "1,250", "1.2.2027"]),
    ],
)
def test_all_numbers_can_have_one_decimal_mark(mark, expected):
    table = block(["2,5", "1.234,50 €", "3.5"], ["1,250", "1.2.2027", ""])
    assert with_decimal_mark([table], mark)[0].text.replace("\n", "\t").split("\t")[:5] == expected


def test_a_mark_whose_meaning_is_open_is_not_rewritten():
    assert with_decimal_mark([block(["12.000"], ["350"])], ",")[0].text == "12.000\n350"


def test_a_csv_never_starts_like_a_sylk_file():
    for content in (
        export_blocks([block(["ID", "1"])], "csv"),
        export_files([("ID", reading(block(["1"])))], "csv"),
    ):
        assert not content.startswith(b"ID")
        assert csv_rows(content) == [["ID", "1"]]


def test_a_second_worksheet_traces_rows_to_pages():
    first, third = block(["1"], ["2"]), block(["3"])
    third.page = 3
    book = openpyxl.load_workbook(io.BytesIO(export_blocks([first, third], "xlsx")))
    assert list(book.active.values) == [(1,), (2,), (None,), (3,)]
    assert list(book["Pages"].values) == [("page", "first row", "last row"), (1, 1, 2), (3, 4, 4)]
    files = [("a.png", reading(first)), ("b.png", reading()), ("c.pdf", reading(first, third))]
    book = openpyxl.load_workbook(io.BytesIO(export_files(files, "xlsx")))
    assert list(book["Pages"].values)[1:] == [("a.png", 1, 1, 2), ("c.pdf", 1, 4, 5), ("c.pdf", 3, 7, 7)]
    assert len(openpyxl.load_workbook(io.BytesIO(export_blocks([first], "xlsx"))).worksheets) == 1


def test_an_edited_cell_is_saved_in_every_format(tmp_path):
    table = reading(block(["1", "2"]))
    table.blocks[0].rows[0][1].text = "7"
    for name in ("a.txt", "a.json", "a.csv"):
        table.save(tmp_path / name)
    assert (tmp_path / "a.txt").read_text() == "1\t7\n"
    assert json.loads((tmp_path / "a.json").read_bytes())["text"] == "1\t7"
    assert (tmp_path / "a.csv").read_bytes() == b"1,7\r\n"
