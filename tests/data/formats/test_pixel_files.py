import gzip
import json
import struct

import numpy as np
import pytest

from inkdigit.common.errors import InputError
from inkdigit.data.digits import digit_samples, raw_digits
from inkdigit.data.formats.sources import file_samples
from tests.photos import coverage, neat, strokes

LABELS = [3, 0, 7, 1, 9]
PIXELS = np.array([255 * coverage(neat(str(label)), (28, 28), 20, 2) for label in LABELS], np.uint8)
ROWS = [[label, *pixels.ravel()] for label, pixels in zip(LABELS, PIXELS, strict=True)]
TRANSPOSED = [[label, *pixels.T.ravel()] for label, pixels in zip(LABELS, PIXELS, strict=True)]
HEADER = ["Label", *(f"pixel{index}" for index in range(784))]


def table(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


@pytest.fixture
def check(recogniser):
    def reads_right(path):
        samples = list(file_samples(path))
        answers = recogniser.answers([sample.ink for sample in samples])
        assert sorted(sample.label for sample in samples) == sorted(LABELS)
        assert [answer.digit for answer in answers] == [sample.label for sample in samples]

    return reads_right


TABLES = {
    "Kaggle": table([HEADER, *ROWS]),
    "no header": table(ROWS),
    "label last": table([[*row[1:], row[0]] for row in ROWS]),
    "pandas": table([["", *range(784), "target"], *([n, *row[1:], row[0]] for n, row in enumerate(ROWS))]),
    "spreadsheet": "\ufeffMy digits, 2027;;;\r\n;;;\r\n"
    + table([HEADER, *ROWS], ";").replace("\n", ";\r\n\r\n"),
    "decimal commas": table([[row[0], *(value / 255 for value in row[1:])] for row in ROWS], ";").replace(
        ".", ","
    ),
    "quoted": table([[f'"{cell}"' for cell in row] for row in [HEADER, *ROWS]]),
    "NumPy's savetxt": table([[f"{cell:.18e}" for cell in row] for row in ROWS]),
    "columns in alphabetical order": table(np.array([HEADER, *ROWS])[:, np.argsort(HEADER)[::-1]]),
    "an extra column": table([["writer", *HEADER], *(["me", *row] for row in ROWS)]),
    "columns named by x and y": table([["label", *(f"x{x}_y{y}" for y, x in np.ndindex(28, 28))], *ROWS]),
    "column by column": table([["y", *(f"col{x}row{y}" for x, y in np.ndindex(28, 28))], *TRANSPOSED]),
    "columns named by row and column": table(
        [["label", *(f"{y}x{x}" for y, x in np.ndindex(28, 28))], *ROWS]
    ),
    "pandas, saved twice": table(
        [["", "Unnamed: 0", *HEADER], *([n, n, *row] for n, row in enumerate(ROWS))]
    ),
    "pandas without names": table([["Unnamed: 0", *range(785)], *([n, *row] for n, row in enumerate(ROWS))]),
    "notes of several lines": table(
        [["note 1", *HEADER], *(['"smudged,\n\n""faint"""', *row] for row in ROWS)]
    ),
    "an empty last column": table([[*HEADER, "note"], *([*row, ""] for row in ROWS)]),
    "tabs": table(ROWS, "\t"),
    "spaces": table(ROWS, " "),
}


@pytest.mark.parametrize("form", TABLES)
def test_csv_as_people_save_it(check, tmp_path, form):
    (tmp_path / "digits.CSV").write_bytes(TABLES[form].encode())
    (tmp_path / "digits.csv.gz").write_bytes(gzip.compress(TABLES[form].encode()))
    check(tmp_path / "digits.CSV")
    check(tmp_path / "digits.csv.gz")


def test_optdigits_rows_are_the_same_as_scikit_learns(tmp_path):
    pixels, labels = raw_digits()
    (tmp_path / "optdigits.tes").write_text(table(np.column_stack([pixels * 16, labels]).astype(int)[:50:5]))
    for ours, theirs in zip(file_samples(tmp_path / "optdigits.tes"), digit_samples(True)[:10], strict=True):
        assert ours.label == theirs.label
        assert np.corrcoef(ours.ink.darkness.ravel(), theirs.ink.darkness.ravel())[0, 1] > 0.999


def test_idx(check, tmp_path):
    images = tmp_path / "train-images-idx3-ubyte.gz"
    images.write_bytes(gzip.compress(struct.pack(">4I", 0x803, 5, 28, 28) + PIXELS.tobytes()))
    assert len(list(file_samples(images, labelled=False))) == 5
    (tmp_path / "train-labels-idx1-ubyte").write_bytes(struct.pack(">2I", 0x801, 5) + bytes(LABELS))
    check(images)


def write_idx(folder, name, pixels, labels):
    (folder / f"{name}-labels-idx1-ubyte").write_bytes(struct.pack(">2I", 0x801, len(labels)) + bytes(labels))
    images = folder / f"{name}-images-idx3-ubyte"
    images.write_bytes(struct.pack(">4I", 0x803, *pixels.shape) + pixels.tobytes())
    return images


def test_emnist_is_set_upright(check, tmp_path):
    check(write_idx(tmp_path, "emnist-digits-test", PIXELS.transpose(0, 2, 1), LABELS))
    (tmp_path / "emnist-digits-test.csv").write_text(table(TRANSPOSED))
    check(tmp_path / "emnist-digits-test.csv")


def test_emnist_under_another_name_is_not_read_sideways(tmp_path):
    many = np.tile(PIXELS, (40, 1, 1))
    assert len(list(file_samples(write_idx(tmp_path, "upright", many, LABELS * 40)))) == 200
    with pytest.raises(InputError, match="lie on their side"):
        list(file_samples(write_idx(tmp_path, "train", many.transpose(0, 2, 1), LABELS * 40)))


def test_json_lines(check, tmp_path):
    lines = [json.dumps({"label": label, "strokes": strokes(neat(str(label)))}) for label in LABELS]
    (tmp_path / "mine.jsonl").write_text("\ufeff" + "\r\n\r\n".join(lines), encoding="utf-8")
    check(tmp_path / "mine.jsonl")


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.csv", table([ROWS[0], ROWS[1][:-3]]), "line 2: There are 782 values"),
        ("a.csv", table([[*ROWS[0][:9], "x", *ROWS[0][10:]], ROWS[2]]), "line 1: A pixel is not a number"),
        ("a.csv", table([HEADER, [12, *ROWS[0][1:]]]), "line 2: The label '12'"),
        ("a.csv", table([[*row[:-1], 5] for row in ROWS]), "first or the last column"),
        ("a.csv", table([row[1:] for row in ROWS]), "line 1: There is no label"),
        ("a.csv", table([[*ROWS[0][:9], "", *ROWS[0][10:]], ROWS[2]]), "line 1: A pixel is not a number"),
        ("a.csv", table([HEADER]), "holds no samples"),
        ("a.csv.gz", "plain", "not a whole gzip"),
        ("a.jsonl", '\n{"label": 1, "strokes": [[1]]}', "line 2: strokes must be"),
        ("a.jsonl", "", "holds no samples"),
        ("a.json", "[[1, 2]]", "sample 1: A sample must be a JSON object"),
        ("a.json", "[{}", "a.json: This is not valid JSON"),
        ("a.xlsx", "", "not named like"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_its_line_and_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        list(file_samples(tmp_path / name))
