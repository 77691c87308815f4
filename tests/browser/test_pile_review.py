"""Many files at once: their list, their reading, the queue of doubts, and what the browser keeps."""

import io

import numpy as np
import pypdfium2
from PIL import Image
from playwright.sync_api import expect

from tests.browser.gestures import choose, downloaded, picture, seven
from tests.browser.replies import (
    MARKS,
    READ,
    add_files,
    answer_with,
    block,
    cell,
    open_review,
    reading,
    screen,
    sheet_file,
    wait_until_saved,
)

JPEG = sheet_file("JPEG")
# As 0.2 stored a sheet of two pages: one cropped, with an edit aside, and one with a part left out.
FORMAT_1 = """([bytes, whole, cropped, parts]) => new Promise(done => {
    const view = { crop: null, turn: 0 }, aside = { ...whole[0].rows[2][1], edit: "18" };
    cropped[0].rows[0][0].edit = "815";
    const pages = [
        { view: { crop: [70, 60, 500, 120], turn: 0 }, blocks: cropped,
          first: { view, blocks: whole }, editsAside: [aside] },
        { view, blocks: [{ ...parts[0], leftOut: true }, parts[1]],
          first: { view, blocks: parts }, editsAside: [] },
    ];
    const request = indexedDB.open("inkdigit", 1);
    request.onupgradeneeded = ({ target: { result } }) => {
        const [id, name] = ["old", "old.tif"];
        result.createObjectStore("sheets").put({ id, name, added: 1, pageIndex: 0, pages }, id);
        result.createObjectStore("files").put({ name, bytes: Uint8Array.fromHex(bytes).buffer }, id);
    };
    request.onsuccess = () => done(request.result.close());
})"""


def badges(page):
    return page.locator("#page-list .badge")


def test_a_batch_is_checked_in_one_queue_and_its_download_names_the_files(page):
    table = block([["~12", "5"]])
    table["rows"][0][0] |= {"doubtful": True, "guesses": ["12", "17"]}
    answer_with(page, reading(table))
    add_files(page, p10_jpg=JPEG, p2_jpg=JPEG, notes_txt=b"no picture", p3_jpg=JPEG)
    expect(badges(page)).to_have_text(["Not read", "1 to check", "1 to check", "1 to check"])
    page.get_by_role("button", name="Start checking").click()
    expect(page.locator("#stop canvas")).to_be_visible()
    for key in ["b", "Shift+Enter", "Enter", "9", "Enter", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#no-stop")).to_contain_text("notes.txt: This is not a")
    rows = downloaded(page, "Download CSV").read_text().split()
    assert [row for row in rows if row.strip(",")] == [
        "notes.txt,1,?",
        "p2.jpg,1,17,5",
        "p3.jpg,1,9,5",
        "p10.jpg,1,12,5",
    ]


def test_a_folder_brings_its_pictures_and_nothing_else(page, tmp_path):
    for name in ("scans/a.jpg", "scans/more/b.jpg", "scans/Thumbs.db", "scans/._a.jpg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(JPEG)
    answer_with(page, reading(block(MARKS)))
    session, target = page.context.new_cdp_session(page), {"x": 300, "y": 300}
    data = {"items": [], "files": [str(tmp_path / "scans")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "data": data, **target})
    expect(page.locator("#page-list li > :first-child")).to_have_text(["scans/a.jpg", "scans/more/b.jpg"])


def test_reading_can_be_stopped_and_goes_on_after_a_reload_and_a_restart(page):
    page.route(READ, lambda route: None)
    add_files(page, a_jpg=JPEG, b_jpg=JPEG)
    page.get_by_role("button", name="Stop").click()
    wait_until_saved(page)
    page.reload()
    expect(page.locator("#reading")).to_contain_text("Stopped: 0 of 2 pages read.")
    page.route(READ, lambda route: route.fulfill(status=502))
    page.get_by_role("button", name="Go on").click()
    expect(page.locator("#server-trouble")).to_be_visible()
    answer_with(page, reading(block([["1"]])))
    expect(badges(page)).to_have_text(["✓ Done", "✓ Done"])


def test_a_pdf_is_sent_a_page_at_a_time(page):
    rng, file, sent = np.random.default_rng(0), io.BytesIO(), []
    first, *rest = (
        Image.fromarray(rng.integers(256, size=(200, width), dtype=np.uint8)) for width in (201, 202, 203)
    )
    first.save(file, "PDF", save_all=True, append_images=rest)
    answer_with(page, reading(block([["1"]])))
    page.route(READ, lambda route: sent.append(route.request.post_data_buffer) or route.fallback())
    add_files(page, scan_pdf=file.getvalue())
    expect(badges(page)).to_have_text(["✓ Done"] * 3)
    assert [[each.get_width() for each in pypdfium2.PdfDocument(part)] for part in sent] == [
        [201],
        [202],
        [203],
    ]
    assert sum(map(len, sent)) < 1.1 * len(file.getvalue())


def test_a_sheet_of_format_1_opens_whole(visit, server):
    page = visit("/healthz")
    parts = [block([["?"]], "lines", page=2), block([["1", "2"]], page=2)]
    stored = [sheet_file("TIFF", pages=2).hex(), [block(MARKS)], [block(MARKS[:1])], parts]
    page.evaluate(FORMAT_1, stored)
    page.goto(f"{server}/#sheet-old")
    screen(page, "Table")
    expect(page.locator("#view canvas")).to_be_visible()
    assert downloaded(page, "Download Text").read_text().split() == ["815", "12", "3.5", "1", "2"]
    page.get_by_role("button", name="Whole page").click()
    expect(cell(page, 3, 2)).to_have_value("18")
    expect(cell(page, 1, 1)).to_have_value("815")


def test_a_sheet_outlives_the_next_picture_until_it_is_removed(page):
    open_review(page)
    page.go_back()
    page.unroute(READ)
    for name in ("one.png", "two.png"):
        choose(page, picture(seven()), name)
        expect(page.locator("#digits")).to_have_text("7")
    page.locator("#sheets summary").click()
    expect(page.locator("#sheet-list a")).to_have_text(["two.png", "marks.png"])
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove two.png").click()
    expect(page.locator("#sheet-list a")).to_have_text(["marks.png"])
    page.reload()
    page.go_forward()
    expect(cell(page, 1, 1)).to_have_value("0815")


def test_with_storage_full_the_work_stays_and_can_be_downloaded(page):
    open_review(page)
    page.evaluate("() => { IDBObjectStore.prototype.put = function () { this.transaction.abort() } }")
    page.keyboard.type("71")
    expect(page.locator("#unsaved")).to_be_visible()
    page.go_back()
    expect(page.locator("#home")).to_be_visible()
    page.go_forward()
    assert "71,,-6" in downloaded(page, "Download CSV").read_text()


def test_saving_goes_on_after_the_database_was_cleared(page, server):
    open_review(page)
    wait_until_saved(page)
    cleared = {"origin": server, "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    page.keyboard.type("71")
    wait_until_saved(page)
    page.reload()
    expect(cell(page, 2, 1)).to_have_value("71")
    expect(page.locator("#view canvas")).to_be_visible()
