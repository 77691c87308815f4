import doctest
import re
import tomllib

from PIL import Image

from tests.photos import coverage, neat, number, painted
from tests.serving import ROOT


def test_the_examples_of_the_python_page_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seven, forty_two = (
        Image.fromarray(painted(coverage(drawing, (400, 200), 100, 6))).convert("RGB")
        for drawing in (neat("7"), number("42"))
    )
    seven.save("seven.png")
    forty_two.save("number.png")
    seven.save("marks.pdf", save_all=True, append_images=[forty_two])
    outcome = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_licence_of_every_dependency_is_listed():
    page = (ROOT / "docs/installing.md").read_text(encoding="utf-8")
    listed = {name for cell in re.findall(r"^\| (.+?) \|", page, re.MULTILINE) for name in cell.split(", ")}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]} <= listed
