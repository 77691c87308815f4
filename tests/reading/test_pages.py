import itertools

import cv2
import numpy as np
import pytest

import inkdigit
from inkdigit.data.synthetic.digits import digit
from inkdigit.imaging.page import Page
from inkdigit.ink.ink import Drawing, bounds, rotation
from inkdigit.reading.surfaces import covers
from inkdigit.training.own_lines import only_line
from tests.photos import coverage, encoded, neat, number, photo, strokes
from tests.photos import written as line
from tests.written_pages import photographed, random_page, row_of, written

SHIPPED = inkdigit.load()
ROWS = ["2735 48", "90.5", "364 7 52"]


def pictured(drawing, height=50, pen=4, margin=30):
    """Black on white, with digits that are 1 high in the drawing drawn `height` pixels high."""
    width, tall = np.ptp(drawing.points, axis=0) * height
    cover = coverage(drawing, (int(width) + 2 * margin, int(tall) + 2 * margin), tall, pen)
    return (255 - 255 * cover).astype(np.uint8)


@pytest.fixture(params=["strokes", "picture"])
def read(request):
    if request.param == "strokes":
        return lambda drawing, **options: inkdigit.read(strokes=strokes(drawing), **options)
    return lambda drawing, **options: inkdigit.read(pictured(drawing), **options)


def together(*drawings):
    return Drawing.of([stroke for drawing in drawings for stroke in drawing.strokes])


def moved(drawing, x, y, size=1):
    return Drawing(size * drawing.points + (x, y), drawing.starts)


def page_of(jpeg):
    return Page(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE))


def rows_in(page):
    rows = [row for area in SHIPPED.pages.find(page).segmentation.areas for row in area.rows]
    found = [[region for place in row for region in place.regions if region.presence > 0.5] for row in rows]
    return [row for row in found if row]


def test_rows_make_one_block_from_top_to_bottom(read):
    reading = read(written(ROWS).drawing(scale=1))
    (block,) = reading.blocks
    assert [[cell.text for cell in row] for row in block.rows] == [row.split() for row in ROWS]
    assert (block.kind, block.page, block.turned, reading.text) == ("lines", 1, 0, "\n".join(ROWS))
    assert [each.symbol for each in reading.digits] == list("".join(reading.text.split()))


@pytest.mark.parametrize("degrees", [-35, -15, 15, 35])
def test_a_sloping_line(read, degrees):
    assert read(number("237845", angle=np.radians(degrees))).text == "237845"


@pytest.mark.parametrize("degrees", [-25, -12, 12, 20])
def test_upright_digits_on_a_slope(read, degrees):
    rise = np.tan(np.radians(degrees))
    stairs = [moved(neat(each), 0.85 * place, 0.85 * place * rise) for place, each in enumerate("237845")]
    assert read(together(*stairs)).text == "237845"


@pytest.mark.parametrize("degrees", [-25, 8])
def test_a_page_that_is_askew(read, degrees):
    assert read(written(ROWS).drawing(degrees, scale=1)).text == "\n".join(ROWS)


def test_rows_of_different_sizes(read):
    assert (
        read(written(["2735", "480", "96"], pitch=2.6, sizes=[0.7, 2, 1]).drawing(scale=1)).text
        == "2735\n480\n96"
    )


def test_a_column_of_single_digits_is_not_a_sideways_number(read):
    assert read(written("27354").drawing(scale=1)).text == "2\n7\n3\n5\n4"


def test_numbers_far_apart_share_their_row(read):
    row = together(number("27"), moved(number("35"), 12, 0.2))
    assert read(row).text == "27 35"
    assert [cell.text for cell in read(row, symbols="0123456789").blocks[0].rows[0]] == ["2735"]


def test_a_ring_around_a_number_is_not_read(read):
    low, high = bounds(number("27").points)
    turn = np.linspace(0, 6.1, 60)
    ring = (low + high) / 2 + np.column_stack([1.5 * np.cos(turn), 1.1 * np.sin(turn)])
    assert read(together(number("27"), Drawing.of([ring]))).text == "27"


@pytest.mark.parametrize("dots", [2, 40])
def test_a_rule_under_a_number_is_no_row(read, dots):
    ends = np.linspace(-1, 7, dots + 1)
    rule = [
        np.array([(start, 0.75), (start + 0.9 * (end - start), 0.75)])
        for start, end in itertools.pairwise(ends)
    ]
    assert read(together(row_of("2735"), Drawing.of(rule))).text == "2735"


@pytest.mark.parametrize("dash, pitch", [(3, 7), (8, 14)])
def test_a_dotted_line_that_the_digits_stand_on(dash, pitch):
    picture = np.pad(pictured(row_of("26438"), pen=3), ((40, 40), (40, 300)), constant_values=255)
    for x in range(10, picture.shape[1] - 30, pitch):
        picture[118:122, x : x + dash] = 60
    assert inkdigit.read(cv2.GaussianBlur(picture, (0, 0), 0.8)).text == "26438"


def test_a_broken_pen_line_stays_one_row():
    dashes = [
        np.vstack([stroke[start : start + 8], stroke[start : start + 9][-2:].mean(axis=0)])
        for stroke in number("306").strokes
        for start in range(0, len(stroke) - 1, 8)
    ]
    assert len(rows_in(Drawing.of(dashes))) == 1


@pytest.mark.parametrize("seed", range(12))
def test_each_stroke_of_a_varied_page_goes_to_its_own_row(seed):
    rng = np.random.default_rng(seed)
    page = random_page(rng)
    drawing = page.drawing(rng.uniform(-20, 20))
    rows = rows_in(drawing)
    assert len(rows) == len(page.rows)
    middles = iter(stroke.mean(axis=0) @ [1, 1j] for stroke in drawing.strokes)
    for row, own in zip(rows, page.rows, strict=True):
        points = np.array(list(itertools.islice(middles, len(own.starts))))
        assert np.any([covers(region, points) for region in row], axis=0).all()


@pytest.mark.parametrize(
    "paper, hardship",
    [
        *(("plain", each) for each in ("shadow", "desk", "clutter", "pencil", "specks", "blurred", "dim")),
        *(("lined", each) for each in ("none", "curved", "shadow", "pencil")),
        *(("squared", each) for each in ("none", "curved")),
        ("board", "none"),
    ],
)
def test_the_rows_of_a_photo_are_found_whole(paper, hardship):
    rng = np.random.default_rng(1)
    jpeg, places = photographed(random_page(rng, rows=4), rng, paper, hardship, degrees=6)
    rows = rows_in(page_of(jpeg))
    assert len(rows) == len(places)
    for row, points in zip(rows, places, strict=True):
        assert np.any([covers(region, points @ [1, 1j]) for region in row], axis=0).all()


@pytest.mark.parametrize("paper, hardship", [("lined", "none"), ("squared", "shadow"), ("board", "frame")])
def test_a_photo_is_read(paper, hardship):
    jpeg, _ = photographed(written(ROWS), np.random.default_rng(0), paper, hardship, degrees=-4)
    assert inkdigit.read(jpeg).text == "\n".join(ROWS)


def on_paper(*layers):
    """Each layer is a picture of ink and its darkness."""
    light = np.prod([1 - darkness * (1 - picture / 255) for picture, darkness in layers], axis=0)
    return (215 * light + np.random.default_rng(0).normal(0, 2, light.shape)).astype(np.uint8)


def placed(text, top, **how):
    sheet, ink = np.full((700, 900), 255, np.uint8), pictured(row_of(text), **how)
    sheet[top : top + len(ink), 150 : 150 + ink.shape[1]] = ink
    return sheet


def test_pale_pencil_beside_dark_ink_is_read():
    assert (
        inkdigit.read(on_paper((placed("2735", 50), 0.85), (placed("4825", 300), 0.14))).text == "2735\n4825"
    )


@pytest.mark.parametrize("darkness", [0.14, 0.3])
def test_the_back_of_the_sheet_is_not_read(darkness):
    back = [(placed("80372580", top)[:, ::-1], darkness) for top in (60, 250, 450)]
    assert inkdigit.read(on_paper((placed("2735", 50), 0.85), *back)).text == "2735"


@pytest.mark.parametrize("height", [5, 6])
def test_tiny_words_are_not_erased_as_rules(height):
    large = np.min([placed("2735482", top, pen=8) for top in (50, 250, 450)], axis=0)
    small = cv2.resize(large, None, fx=height / 50, fy=height / 50, interpolation=cv2.INTER_AREA)
    (block,) = inkdigit.read(on_paper((np.pad(small, 300, constant_values=255), 0.85))).blocks
    assert len(block.rows) == 3


def test_a_close_up_of_one_line_keeps_its_boxes():
    picture = pictured(row_of("2735 48"), height=200, pen=12, margin=40)
    reading = inkdigit.read(picture)
    assert reading.text == "2735 48"
    assert reading.blocks[0].box == pytest.approx(cv2.boundingRect(255 - picture), abs=16)


def test_small_writing_in_a_large_picture_gets_a_closer_look():
    sheet = np.full((4000, 3000), 255, np.uint8)
    note = pictured(written(ROWS).drawing(scale=1), height=16, pen=1)
    sheet[900 : 900 + len(note), 700 : 700 + note.shape[1]] = note
    reading = inkdigit.read(sheet)
    assert reading.text == "\n".join(ROWS)
    assert reading.blocks[0].box[:2] == pytest.approx([730, 930], abs=6)


@pytest.mark.parametrize("margin", [1, 30])
@pytest.mark.parametrize("text", ["27", "3535"])
def test_a_tight_crop_of_large_writing_loses_nothing(text, margin):
    assert inkdigit.read(pictured(number(text), height=200, pen=14, margin=margin)).text == text


@pytest.mark.parametrize("hardship", ["plain", "shadow", "hand-shadow", "specks", "lined", "squared", "dim"])
def test_blank_paper_is_empty(hardship):
    reading = inkdigit.read(photo(None, [hardship], np.random.default_rng(0)))
    assert (reading.text, reading.blocks, reading.digits) == ("", [], [])


def test_the_grain_of_a_desk_gives_no_sure_number():
    blocks = inkdigit.read(photo(None, ["desk"], np.random.default_rng(0))).blocks
    assert all(cell.doubtful or cell.text == "?" for block in blocks for row in block.rows for cell in row)
    jpeg, _ = photographed(written(ROWS), np.random.default_rng(0), "lined", "desk", degrees=-4)
    cells = [cell for block in inkdigit.read(jpeg).blocks for row in block.rows for cell in row]
    assert all(cell.doubtful or cell.text in {"?", *" ".join(ROWS).split()} for cell in cells)
    assert all(any(number in cell.text for cell in cells) for number in " ".join(ROWS).split())


@pytest.mark.parametrize("blur", [0.1, 2.5])
def test_noise_is_empty(blur):
    noise = cv2.GaussianBlur(np.random.default_rng(0).normal(150, 25, (480, 640)), (0, 0), blur)
    assert inkdigit.read(noise.clip(0, 255).astype(np.uint8)).text == ""


@pytest.mark.parametrize("turned", [90, 180, 270])
def test_a_turned_page_keeps_the_boxes_of_the_input(turned):
    upright = pictured(written(["2735 47", "3472"]).drawing(scale=1))
    picture = np.rot90(upright, turned // 90)
    reading = inkdigit.read(picture)
    assert (reading.text, reading.blocks[0].turned) == ("2735 47\n3472", turned)
    x, y, width, height = map(round, inkdigit.read(upright).digits[0].box)
    first = np.zeros_like(upright)
    first[y : y + height, x : x + width] = 1
    assert reading.digits[0].box == pytest.approx(
        cv2.boundingRect(np.rot90(first, turned // 90).copy()), abs=4
    )


@pytest.mark.parametrize("turned", [90, 180, 270])
def test_strokes_are_turned_only_when_asked(turned):
    drawing = number("273547")
    lying = strokes(Drawing(drawing.points @ rotation(np.radians(turned)), drawing.starts))
    assert inkdigit.read(strokes=lying).blocks[0].turned == 0
    reading = inkdigit.read(strokes=lying, turned=turned)
    assert (reading.text, reading.blocks[0].turned) == ("273547", turned)


def test_a_word_in_capitals_is_no_number():
    assert inkdigit.read(strokes=strokes(line("HEAT"), 100)).text == "?"


@pytest.mark.parametrize("text", ["6", "9", "66", "906"])
def test_what_reads_well_upright_is_never_turned(read, text):
    reading = read(number(text), min_confidence=0.5)
    assert (reading.text, reading.blocks[0].turned) == (text, 0)


def test_boxes_are_in_the_coordinates_of_the_input():
    first, second = inkdigit.read(
        strokes=strokes(together(moved(neat("7"), 1, 1), moved(neat("0"), 2, 1)), 50)
    ).digits
    low, high = bounds(50 * (neat("7").points + 1))
    assert first.box == pytest.approx([*low, *(high - low)], abs=2)
    assert second.box[0] == pytest.approx(50 * (neat("0").points[:, 0].min() + 2), abs=2)
    cover = coverage(number("35", angle=0.3), (3000, 2000), 600, 30, (0.7, 0.4))
    (block,) = inkdigit.read(encoded((255 - 255 * cover).astype(np.uint8), "JPEG")).blocks
    assert block.box == pytest.approx(cv2.boundingRect((cover > 0.5).view(np.uint8)), abs=80)


def test_inside_shows_each_line(read):
    assert read(written(["27", "35"]).drawing(scale=1)).lines is None
    top, bottom = read(written(["27", "35"]).drawing(scale=1), inside=True).lines
    assert top.box[1] < bottom.box[1]


@pytest.mark.parametrize("tap", [(900, 20), (100, 900), (75, -110), (-1e9, 1e9)])
def test_a_stray_tap_changes_nothing(tap):
    for text in ("7", "273"):
        clean = strokes(number(text), 100)
        assert inkdigit.read(strokes=[*clean, [list(tap)]]) == inkdigit.read(strokes=clean)


@pytest.mark.parametrize("taps", [[[[5, 5]]], [[[50, 50], [52, 51]]], [[[x, 0]] for x in range(0, 90, 9)]])
def test_taps_alone_are_no_digit(taps):
    assert inkdigit.read(strokes=taps).text == "?"


def test_a_scribble_does_not_vanish():
    scribble = np.random.default_rng(0).uniform(0, 200, (300, 2)) + np.array([0, 300])
    reading = inkdigit.read(strokes=[*strokes(number("27")), scribble.tolist()])
    assert reading.text.split("\n")[0] == "27"
    assert set(reading.text.split("\n")[1]) == {"?"}


@pytest.mark.parametrize("weights", ["shipped", "tests/saved/format-1-pixels.npz"])
def test_one_digit_gets_the_answer_of_predict_with_any_model(weights):
    model, rng = inkdigit.load(weights), np.random.default_rng(0)
    for label, pen in zip(range(10), itertools.cycle([3, 10, 24])):
        drawing = digit(label, rng)
        picture = pictured(drawing, height=150, pen=pen)
        for source in ({"strokes": strokes(drawing)}, {"source": picture}):
            answer, (character,) = model.predict(**source), model.read(**source).digits
            assert (character.digit, character.outputs) == (answer.digit, answer.outputs)


def test_one_digit_that_is_not_expected_is_a_question_mark(read):
    (character,) = read(neat("7"), symbols="01").digits
    assert (character.symbol, character.digit) == ("?", None)


def test_only_line_takes_one_row_however_wide_and_no_more():
    row = together(number("27"), moved(number("35"), 12, 0))
    assert only_line(SHIPPED.pages, row).shape[1] > 12 * 20
    assert only_line(SHIPPED.pages, Page(pictured(row))).shape[1] > 12 * 20
    assert only_line(SHIPPED.pages, written(ROWS).drawing()) is None
    assert only_line(SHIPPED.pages, Page(np.full((200, 300), 255, np.uint8))) is None


def test_an_overfull_page_is_refused_before_it_is_read(monkeypatch, read):
    monkeypatch.setattr("inkdigit.segmentation.tracing.MAX_REGIONS", 3)
    monkeypatch.setattr("inkdigit.recognition.lines.LineReader.transcribe", None)
    with pytest.raises(inkdigit.InputError, match="at most 3 numbers") as refusal:
        read(written(ROWS).drawing(scale=1))
    assert refusal.value.code == "too_many_marks"


def test_small_print_on_a_poster_does_not_vanish():
    sheet = np.full((7000, 5000), 255, np.uint8)
    note = pictured(written(ROWS).drawing(scale=1), height=20, pen=2)
    sheet[4000 : 4000 + len(note), 3000 : 3000 + note.shape[1]] = note
    assert inkdigit.read(sheet).text == "\n".join(ROWS)


def test_tiny_numbers_far_apart_are_not_taken_for_large_marks():
    sheet = np.full((7000, 5000), 255, np.uint8)
    for step, text in enumerate(["4725", "6391", "2038"]):
        ink = pictured(row_of(text), height=18, pen=2)
        sheet[500 + 2500 * step :, 400 + 1800 * step :][: len(ink), : ink.shape[1]] = ink
    assert inkdigit.read(sheet).text == "4725\n6391\n2038"


@pytest.mark.parametrize("shape", [(1, 1), (1, 50), (50, 1), (3, 900), (8, 8)])
def test_a_blank_picture_of_any_shape(shape):
    assert inkdigit.read(encoded(np.full(shape, 200, np.uint8))).text == ""


def ruled_table(cells):
    """Three columns that are 3 wide and 2 high."""
    rules = [np.linspace((0, y), (9, y), 30) for y in range(0, 2 * len(cells) + 1, 2)]
    rules += [np.linspace((x, 0), (x, 2 * len(cells)), 30) for x in range(0, 10, 3)]
    entries = [
        moved(row_of(text), 3 * column + 0.7, 2 * row + 1)
        for row, texts in enumerate(cells)
        for column, text in enumerate(texts)
    ]
    return together(Drawing.of(rules), *entries)


CELLS = [["27", "35", "4"], ["52", "7", "43"], ["3", "24", "75"]]


def test_a_table_stands_between_the_rows_above_and_below_it(read):
    reading = read(together(moved(row_of("2735"), 0, -2), ruled_table(CELLS), moved(row_of("48"), 0, 8)))
    assert [block.kind for block in reading.blocks] == ["lines", "table", "lines"]
    assert reading.text == "\n".join(["2735", *map("\t".join, CELLS), "48"])
    assert [each.symbol for each in reading.digits] == list("".join(reading.text.split()))


@pytest.mark.parametrize("turned", [90, 180, 270])
def test_a_turned_table(turned):
    picture = np.rot90(pictured(ruled_table(CELLS), pen=3, margin=60), turned // 90)
    (block,) = inkdigit.read(picture).blocks
    assert ([[cell.text for cell in row] for row in block.rows], block.turned) == (CELLS, turned)
    x, y, width, height = block.rows[0][0].box
    left, top = x + width / 2 < picture.shape[1] / 2, y + height / 2 < len(picture) / 2
    assert (left, top) == {90: (True, False), 180: (False, False), 270: (False, True)}[turned]


@pytest.mark.parametrize(
    "taps", [[[[0, 9]], [[1e-300, 8]]], [[[0, 1e15], [1e-300, 1e15]]], [[[0, 0], [0, 5e-324]]]]
)
def test_strokes_that_are_lost_in_rounding_are_taps(taps):
    assert set(inkdigit.read(strokes=taps).text.split()) == {"?"}
