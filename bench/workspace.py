"""Checks labelled piles and sheets in the workspace, and prints the keys pressed and the errors left.

The data folder holds `piles/NAME/` with form.json, pages/ and a labels.csv of file, field and value, and
`sheets/` with pictures and a labels.csv of file and label. A sheet's label parts rows with " | " and cells
with spaces. In both, _ is an empty cell and ? one that is not scored.
"""

import argparse
import csv
import json
import re
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from bench.clients import browser_page, our_service
from bench.typist import Typist
from inkdigit.forms.field import Field
from inkdigit.forms.values import typed

# Each cell of the first page, in the order of the queue.
CELLS = """async () => {
  const { workspace } = await import("./static/review/workspace.js");
  const { isDoubtful, offeredText } = await import("./static/pile/cells.js");
  const rows = workspace.pile.pages[0].blocks.flatMap((block) => block.rows);
  return rows.map((row) => row.map((cell) => [offeredText(cell), isDoubtful(cell)]));
}"""


def rows_in(text, **options):
    return list(csv.DictReader(text.splitlines(), **options))


def shortest(kind, text):
    """As a typist would enter it: 012 as 12, and 1½ as 1.5."""
    value = typed(Field("", [], kind), "" if text == "_" else text).value
    if kind == "text" or value is None:
        return text.replace(" ", "").replace("_", "")
    return f"{value.normalize():f}"


def settle_check(typist, stop, wanted, same):
    for name, shown in stop["fields"]:
        if wanted(name) is not None and not same(name, shown, wanted(name)):
            typist.write(wanted(name))
        if not typist.stop()["fails"]:
            return typist.press("Enter")
        typist.press("Enter")
    return typist.press("Enter")  # on "It is the writer's mistake"


def check_pile(page, url, folder, copies):
    kinds = {
        field["name"]: field["kind"] for field in json.loads((folder / "form.json").read_text())["fields"]
    }
    pictures = sorted((folder / "pages").iterdir())
    labels = {
        (row["file"], row["field"]): shortest(kinds[row["field"]], row["value"])
        for row in rows_in((folder / "labels.csv").read_text("utf-8"))
        if row["value"] != "?"
    }

    def same(name, text, wanted):
        return shortest(kinds[name], text) == wanted

    typist = Typist(page, url, [*pictures * copies, folder / "form.json"])
    page.locator("#formats [value=text]").wait_for(state="hidden", timeout=600_000)  # the form is in use
    typist.wait_for_reading()
    for stop in typist.each_stop():
        wanted = {name: labels.get((stop["file"], name)) for name in kinds}.get
        name = stop["fields"][0][0]
        if stop["isCheck"]:
            settle_check(typist, stop, wanted, same)
        else:
            typist.answer(stop, wanted(name), partial(same, name))
    type_unmatched(typist, kinds, labels)
    cells = [
        (name, row[name], labels[row["file"], name])
        for row in rows_in(typist.download("csv"))
        for name in kinds
        if (row["file"], name) in labels
    ]
    return Counter(
        values=sum(bool(text or wanted) for _, text, wanted in cells),
        typing=sum(len(wanted) + 1 for _, _, wanted in cells),
        errors=sum(not same(*cell) for cell in cells),
    ), typist


def type_unmatched(typist, kinds, labels):
    page = typist.page
    for _ in range(page.locator("#unread-pages button").count()):
        page.locator("#unread-pages button").first.click()
        file = page.locator("#page-number :checked").text_content()
        for name in kinds:
            if text := labels.get((file, name)):
                typist.write(text)
            typist.press("Enter")
        page.locator("#screens [value=check]").click()


def number_in(text):
    """Without a unit, and with a point for a comma."""
    found = re.search(r"-?\.?[\d½](.*[\d½])?", text.replace(" ", "").replace(",", "."))
    return found[0] if found else ""


def in_order(gains):
    """The pairs of indices, rising on both sides, whose gains have the greatest sum."""
    best = [(0, ())] * (gains.shape[1] + 1)
    for one, row in enumerate(gains):
        above, best = best, [(0, ())]
        for other, gain in enumerate(row):
            total, pairs = above[other]
            best.append(max(above[other + 1], best[-1], (total + gain, (*pairs, (one, other)))))
    return np.array(best[-1][1], int).reshape(-1, 2).T


def places_of(labels, rows):
    """The label's place for each cell's place that has one. Rows and columns are matched whole."""
    width = max(map(len, rows), default=0)
    if not width:
        return {}
    read = np.array([[number_in(text) for text in row] + [""] * (width - len(row)) for row in rows])[
        None, :, None
    ]
    wanted = np.array([[number_in(text) for text in row] for row in labels])[:, None, :, None]
    gains = (wanted != "") * ((wanted == read) + 0.01 * (read != "")) + 1e-4  # by both rows and both columns
    down = in_order(gains.max(axis=3).sum(axis=2))
    across = in_order(gains[down[0], down[1]].sum(axis=0))
    down = in_order(gains[:, :, across[0], across[1]].sum(axis=2))
    return {(row, column): (top, left) for top, row in down.T for left, column in across.T}


def check_sheet(page, url, picture, label):
    """Only stops are answered. A number that has no cell in its row and column is left as an error."""
    labels = [row.split() for row in label.split(" | ")]
    typist = Typist(page, url, [picture])
    typist.wait_for_reading()
    cells = page.evaluate(CELLS)
    places = places_of(labels, [[text for text, _ in row] for row in cells])
    doubtful = [(top, left) for top, row in enumerate(cells) for left, (_, doubt) in enumerate(row) if doubt]
    for stop, place in zip(typist.each_stop(), doubtful, strict=True):
        text = labels[places[place][0]][places[place][1]] if place in places else "?"
        typist.answer(
            stop, None if text == "?" else number_in(text), lambda one, other: number_in(one) == other
        )

    rows = [[text for text, _ in row] for row in page.evaluate(CELLS)]
    got = {own: "".join(rows[top][left : left + 1]) for (top, left), own in places_of(labels, rows).items()}
    pairs = [
        (number_in(text), number_in(got.get((top, left), "")))
        for top, row in enumerate(labels)
        for left, text in enumerate(row)
        if text != "?"
    ]
    return Counter(
        values=sum(any(pair) for pair in pairs),
        typing=sum(len(wanted) + 1 for wanted, _ in pairs),
        errors=sum(wanted != text for wanted, text in pairs),
    ), typist


def measured(jobs, url, browser):
    tally, latencies = Counter(), []
    for job in jobs:
        with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
            counts, typist = job(page := context.new_page(), url)
            tally.update(counts, keys=typist.keys, stops=typist.stops)
            latencies += page.evaluate("latencies")
    return tally, latencies


def report(name, tally, latencies):
    median, slow = np.percentile(latencies or [np.nan], [50, 95])
    keys = f"{tally['keys']:,} of {tally['typing']:,}, {tally['keys'] / tally['typing']:.0%}"
    errors = f"{tally['errors']}, {tally['errors'] / tally['values']:.1%}"
    columns = [name, tally["values"], tally["stops"], keys, errors, f"{median:.0f} ms ({slow:.0f})"]
    print("|", " | ".join(map(str, columns)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.workspace", description=__doc__)
    parser.add_argument("names", nargs="*", help="piles by name, or sheets; default: all")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--sheets", type=int, help="only the first so many sheets")
    parser.add_argument("--copies", type=int, default=1, help="of each page of a pile, to make it long")
    options = parser.parse_args()
    piles = sorted((options.data / "piles").iterdir())
    sets = {pile.name: [partial(check_pile, folder=pile, copies=options.copies)] for pile in piles}
    sheets = rows_in((options.data / "sheets/labels.csv").read_text("utf-8"))[: options.sheets]
    folder = options.data / "sheets"
    sets["sheets"] = [
        partial(check_sheet, picture=folder / row["file"], label=row["label"]) for row in sheets
    ]

    print("| set | values | stops | keys, of typing all | errors left | Enter to next (95th percentile) |")
    print("| --- " * 6 + "|")
    of_piles, all_latencies = Counter(), []
    with our_service() as server, browser_page() as page:
        for name in options.names or sets:
            tally, latencies = measured(sets[name], server.url, page.context.browser)
            report(name, tally, latencies)
            if name != "sheets":
                of_piles.update(tally)
                all_latencies += latencies
    if of_piles:
        report("these piles together", of_piles, all_latencies)


if __name__ == "__main__":
    main()
