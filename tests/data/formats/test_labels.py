import json

import pytest

from inkdigit.common.errors import InputError
from inkdigit.data.formats.sources import file_samples, left_out_in, line_records, open_data
from inkdigit.data.samples import NO_DIGIT
from tests.commands import write_picture
from tests.photos import neat, strokes


def digits_and_texts(path):
    return [each.label for each in file_samples(path)], [each.label for each in line_records(open_data(path))]


@pytest.mark.parametrize(
    "labels, digits, texts",
    [
        (["7.0", "3.000e+00", "3E+00", "none"], [7, 3, 3, NO_DIGIT], []),
        (["007"], [], ["007"]),
        (["7.0", "18.010", '"78,14"'], [], ["7.0", "18.010", "78,14"]),
        (["7", "42", "None"], [7, NO_DIGIT], ["7", "42"]),
        (["'007", '"=""0815"""', "−3\xa0 ×4", "1?"], [], ["007", "0815", "-3 ×4", "1?"]),
    ],
)
def test_labels_in_a_list(tmp_path, labels, digits, texts):
    write_picture(tmp_path / "a.png", "7")
    (tmp_path / "labels.csv").write_text("".join(f"a.png,{label}\n" for label in labels), "utf-8")
    assert digits_and_texts(tmp_path) == (digits, texts)


def write_json(path, labels):
    samples = [f'{{"label": {label}, "strokes": {json.dumps(strokes(neat("7")))}}}' for label in labels]
    path.write_text("\n".join(samples) if path.suffix == ".jsonl" else " [\n" + ",\n".join(samples) + "]")
    return path


@pytest.mark.parametrize("name", ["lines.jsonl", "array.json"])
@pytest.mark.parametrize(
    "labels, digits, texts",
    [
        (["7.0", '"3"', "null"], [7, 3, NO_DIGIT], []),
        (["3", '"7.0"', "null"], [3, NO_DIGIT], ["3", "7.0"]),
        (["18.010", '"007"', r'"12\n7"'], [], ["18.010", "007", "12\n7"]),
    ],
)
def test_labels_in_json(tmp_path, name, labels, digits, texts):
    assert digits_and_texts(write_json(tmp_path / name, labels)) == (digits, texts)


def test_exact_labels_leave_nothing_out(tmp_path):
    assert {*".,- "} < set(left_out_in(open_data(write_json(tmp_path / "a.jsonl", ['"2048"']))))
    assert left_out_in(open_data(write_json(tmp_path / "b.jsonl", ['"2048", "exact": true']))) == ""


@pytest.mark.parametrize("label", ['"seven"', "true", "[7]", "1.2E+11", '""'])
def test_a_label_that_nothing_could_read_is_named(tmp_path, label):
    with pytest.raises(InputError, match=r"sample 2: The(re is no)? label"):
        digits_and_texts(write_json(tmp_path / "a.json", [7, label]))
