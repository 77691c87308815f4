import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WORKED = "/learn?patterns=own&table=1+0.5+|+1&thresholds=false&weights=0.4,-0.6,0.2,0.8,1,-0.5"
STAGES = [
    ("Forward: hidden layer", "0.4·1 + 0.2·0.5 = 0.5"),
    ("Forward: output layer", "= 0.598"),
    ("The error", "1 − 0.598 = 0.402"),
    ("Backward: output layer", "= 0.0966"),
    ("Backward: hidden layer", "= 0.0227"),
    ("Update: output layer", "1 + 0.12 = 1.12"),
    ("Update: hidden layer", "0.4 + 0.0454 = 0.445"),
]


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, query):
    """As Back and Forward do, which is quicker than loading the page again."""
    page.evaluate("query => { history.pushState(null, '', `?${query}`); onpopstate(); }", query)


def test_step_goes_through_the_manuals_worked_step_and_back_returns(visit):
    page = visit(WORKED)
    working = page.locator("#working")
    expect(working).to_contain_text("The pattern goes in")
    for title, numbers in STAGES:
        press(page, "Step")
        expect(working).to_contain_text(title)
        expect(working).to_contain_text(numbers)
    press(page, "Step")
    expect(page.get_by_role("status")).to_contain_text("Learning step 2")
    expect(page.get_by_role("button", name="w 1,3: 0.445")).to_be_visible()
    page.locator("#back").click()
    expect(working).to_contain_text("Update: hidden layer")
    expect(page.get_by_role("status")).to_contain_text("Learning step 1")


def test_a_selected_weight_shows_its_change_can_be_edited_and_all_is_in_the_address(visit):
    page = visit(WORKED)
    page.get_by_role("button", name="w 4,5").press("Enter")
    expect(page.locator("#selected")).to_contain_text("(−0.5) + 0.087 = −0.413")
    page.get_by_label("Set this weight").fill("1,5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="w 4,5: 1.5")).to_be_visible()
    press(page, "Error")
    expect(page.locator("#working")).to_contain_text("The error")
    before = page.locator("#stage").text_content()
    page.reload()
    expect(page.locator("#stage")).to_have_text(before)
    page.go_back()
    expect(page.get_by_role("button", name="w 4,5: −0.5")).to_be_visible()


def test_run_moves_the_regions_and_stops_once_solved(visit):
    page = visit("/learn?method=quickprop")
    expect(page.locator("#regions circle")).to_have_count(4)
    picture = "canvas => canvas.toDataURL()"
    before = page.locator("#regions canvas").evaluate(picture)
    press(page, "Run")
    expect(page.get_by_role("status")).to_contain_text("Solved", timeout=60_000)
    expect(page.locator("#run")).to_have_text("Run")
    assert page.locator("#regions canvas").evaluate(picture) != before
    assert "step=" in page.evaluate("location.search")


def test_a_bad_table_and_a_run_that_diverges_are_explained(visit):
    page = visit("/learn?output=linear&rate=100")
    expect(page.get_by_role("status")).to_contain_text("Learning step 1")
    press(page, "Run")
    expect(page.get_by_role("alert")).to_contain_text("lower “Rate η”", timeout=60_000)
    page.get_by_role("combobox", name="Patterns").select_option("own")
    page.get_by_label("Your table").fill("0 1 1\n<b> 0 1")
    expect(page.get_by_role("alert")).to_contain_text("Line 2 of the table holds “<b>”")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_it_is_accessible_and_fits(visit, scheme, width):
    path = "/learn?patterns=own&method=supersab&stage=6&selected=w1-3&step=3"
    page = visit(path, color_scheme=scheme, viewport={"width": width, "height": 720})
    expect(page.locator("#selected")).to_contain_text("rate")
    page.get_by_text("More settings").click()
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_neuron_can_be_selected_during_a_run(visit):
    page = visit("/learn?rate=0.01")
    neuron = page.get_by_role("button", name="neuron 3").bounding_box()
    press(page, "Run")
    page.mouse.click(neuron["x"] + neuron["width"] / 2, neuron["y"] + neuron["height"] / 2, delay=400)
    expect(page.locator("#about-regions")).to_contain_text("neuron 3")


def test_a_refused_weight_keeps_the_lesson(visit):
    page = visit(WORKED + "&step=3&selected=w4-5")
    expect(page.get_by_role("status")).to_contain_text("Learning step 3")
    address = page.url
    page.get_by_label("Set this weight").fill("1e7")
    page.keyboard.press("Enter")
    expect(page.locator("#edit").get_by_role("alert")).to_contain_text("was not set")
    assert page.url == address
    press(page, "Restart")
    expect(page.get_by_role("button", name="w 4,5: −0.5")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_link_to_no_place_in_the_lesson_opens_its_start(visit):
    page = visit("/learn?stage=1")
    expect(page.locator("#working")).to_contain_text("Forward")
    for query, notice in [
        ("stage=length", ""),
        ("stage=constructor", ""),
        ("step=0&pattern=9", "“Pattern” from 1 to 4"),
        ("weights=1e7,1,1,1,1,1,1,1,1", "holds “1e7”"),
    ]:
        follow(page, query)
        expect(page.locator("#working")).to_contain_text("The pattern goes in")
        expect(page.locator("#notice")).to_contain_text(notice)
        press(page, "Step")
        expect(page.locator("#working")).to_contain_text("Forward: hidden layer")


def test_the_regions_of_a_tanh_part_at_zero(visit):
    page = visit("/learn?output=tanh&hidden=none&weights=0.3,0.3,0")
    expect(page.locator("#about-regions")).to_have_text("Blue: neuron 3 puts out over 0")
    is_blue = """(canvas, [x, y]) => {
        const [red, , blue] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
        return blue > red;
    }"""
    beside_the_origin = [(35, 205), (45, 195)]
    assert [page.locator("#regions canvas").evaluate(is_blue, at) for at in beside_the_origin] == [
        False,
        True,
    ]


OVERLAPS = """() => {
    const parts = [...document.querySelectorAll("#diagram :is(.weight rect, .body, .note)")];
    const overlap = (a, b) =>
        Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 2;
    const boxes = parts.map((part) => part.getBoundingClientRect());
    return boxes.flatMap((box, at) => boxes.slice(0, at).filter((other) => overlap(box, other))).length;
}"""


@pytest.mark.parametrize("width", [360, 1280])
def test_no_label_covers_a_neuron_or_another_label(visit, width):
    page = visit("/learn", viewport={"width": width, "height": 720})
    for query, neurons in [
        ("stage=7", 5),
        ("hidden=4,4&stage=9", 11),
        ("patterns=encoder&hidden=8,3&stage=10&spread=0.01", 19),
    ]:
        follow(page, query)
        expect(page.locator("#diagram .neuron")).to_have_count(neurons)
        expect(page.locator("#working")).to_contain_text("Update")
        assert page.evaluate(OVERLAPS) == 0, query
