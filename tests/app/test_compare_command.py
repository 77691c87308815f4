import json

import pytest
from PIL import Image

from inkdigit.app.commands.cli import main
from inkdigit.network.methods import METHODS


@pytest.fixture
def compare(capsys):
    def run(line, *more):
        main(["compare", *line.split(), *more])
        return capsys.readouterr()

    return run


def test_json_has_every_method_and_the_documented_keys(compare):
    rows = json.loads(compare("--task encoder --seeds 1 --json").out)
    assert [row["method"] for row in rows] == list(METHODS)
    assert all(list(row) == ["method", "accuracy", "epochs", "seconds"] for row in rows)
    assert all(row["accuracy"] == 1 and 1 < row["epochs"] < 1000 for row in rows)


def test_seeds_are_summed_up_by_mean_accuracy_and_median_epochs(compare):
    def row(seeds):
        return json.loads(compare(f"--task xor --methods backprop --epochs 100 --json {seeds}").out)[0]

    singles, together = [row(f"--seed {seed} --seeds 1") for seed in (4, 5, 6)], row("--seed 4 --seeds 3")
    assert together["accuracy"] == pytest.approx(sum(each["accuracy"] for each in singles) / 3)
    assert together["epochs"] == sorted(each["epochs"] for each in singles)[1]


def test_table_and_plot(compare, tmp_path):
    plot = tmp_path / "curves.png"
    lines = compare("--task xor --methods delta quickprop --seeds 2 --plot", str(plot)).out.splitlines()
    assert lines[0].split() == ["method", "accuracy", "solved", "epochs", "seconds"]
    assert lines[1].split()[2:4] == ["0/2", "1000"]
    assert lines[2].split()[:3] == ["quickprop", "100.0%", "2/2"]
    with Image.open(plot) as picture:
        assert picture.format == "PNG"


def test_a_method_that_diverges_does_not_cost_the_others(compare, tmp_path):
    line = "--methods backprop adam --activation linear --output linear --epochs 5 --seeds 1 --json --plot"
    printed = compare(line, str(tmp_path / "curves.svg"))
    backprop, adam = json.loads(printed.out)
    assert (backprop["accuracy"], backprop["epochs"]) == (0, 5)
    assert adam["accuracy"] > 0.8
    assert "backprop, 1 of 1 runs: Training diverged" in printed.err


def test_methods_that_a_setting_does_not_suit_are_left_out_aloud(compare):
    printed = compare("--task xor --seeds 1 --epochs 2 --momentum 0.5 --json")
    assert len(json.loads(printed.out)) == len(METHODS) - 1
    assert "Leaving out levenberg-marquardt" in printed.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--methods backprop supersab --batch 8", "supersab needs the full batch"),
        ("--rate -1", "--rate must be"),
        ("--seeds 0", "--seeds must be"),
        ("--seed -1", "--seed must be"),
        ("--plot curves.txt", "--plot must end in"),
        ("--plot no/such/folder/curves.png", "does not exist"),
    ],
)
def test_refused(compare, line, cause):
    with pytest.raises(SystemExit, match=cause):
        compare(line)
