"""The modules of static/pile that know no page, run in the browser because the tests need no Node."""

import random

from inkdigit.forms.checks import Check
from inkdigit.forms.field import Field
from inkdigit.forms.values import typed

WORKED_OUT = """async cases => {
    const { parseCheck, workOut } = await import("./static/pile/checks.js");
    const { valueOf } = await import("./static/pile/values.js");
    const valuesOf = (texts, kind) =>
        new Map(Object.entries(texts).map(([name, text]) => [name, valueOf(text, kind)]));
    return cases.map(([check, kind, texts]) =>
        workOut(parseCheck(check), valuesOf(texts, kind))?.holds ?? null);
}"""
MENDED = """async ([rows, turn]) => {
    const { MENDS } = await import("./static/pile/mending.js");
    const cellOf = (text, row, column) => ({ text, confidence: 1, box: [10 * column, 10 * row, 10, 10] });
    const cells = rows.map((texts, row) => texts.map((text, column) => cellOf(text, row, column)));
    const mended = ([name, mend]) => [name, mend(cells, { row: 0, column: 0 }, turn)];
    return Object.fromEntries(Object.entries(MENDS).map(mended));
}"""


def test_checks_are_worked_out_as_on_the_server(page):
    checks = [
        'a = b + "c d"',
        'a = b * "c d"',
        'a <= 2 * (b - "c d")',
        '-a >= b - 1.5 * "c d"',
        "a = 1000 + b",
    ]
    texts = [
        "",
        "-",
        "×2",
        "1",
        "2",
        "03",
        "-1",
        "--1",
        "1-",
        "0,5",
        ".5",
        "1½",
        "1.50",
        "2.3",
        "1.002",
        "1,001.0",
        "$2",
    ]
    rng, cases, expected = random.Random(0), [], []
    for _ in range(3000):
        check, kind = rng.choice(checks), rng.choice(["integer", "decimal"])
        written = {name: rng.choice(texts) for name in ("a", "b", "c d")}
        miss = Check(check).miss(
            {name: typed(Field(name, [], kind), text).value for name, text in written.items()}
        )
        cases.append([check, kind, written])
        expected.append(None if miss is None else not miss)
    got = page.evaluate(WORKED_OUT, cases)
    assert [case for case, ours, theirs in zip(cases, got, expected, strict=True) if ours != theirs] == []


def test_every_way_to_mend_a_table(page):
    tables = page.evaluate(MENDED, [[["1 2", "3"], ["4", "5"]], 0])
    texts = {
        name: " | ".join(",".join(cell["text"] for cell in row) for row in rows)
        for name, rows in tables.items()
    }
    assert texts == {
        "insertRowAbove": ", | 1 2,3 | 4,5",
        "insertRowBelow": "1 2,3 | , | 4,5",
        "deleteRow": "4,5",
        "splitRow": "1,3 | 2, | 4,5",
        "joinRows": "1 2 4,3 5",
        "insertColumnLeft": ",1 2,3 | ,4,5",
        "insertColumnRight": "1 2,,3 | 4,,5",
        "deleteColumn": "3 | 5",
        "splitColumn": "1,2,3 | 4,,5",
        "joinColumns": "1 2 3 | 4 5",
        "shiftRight": ",1 2,3 | 4,5,",
        "shiftLeft": "3, | 4,5",
        "shiftDown": ",3 | 1 2,5 | 4,",
        "shiftUp": "4,3 | ,5",
    }
    assert [cell["box"] for cell in tables["splitColumn"][0][:2]] == [[0, 0, 5, 10], [5, 0, 5, 10]]
    # A page that a quarter turn sets upright has the left of its writing at the bottom.
    turned = page.evaluate(MENDED, [[["1 2"]], 90])
    assert [cell["box"] for cell in turned["splitColumn"][0]] == [[0, 5, 10, 5], [0, 0, 10, 5]]
