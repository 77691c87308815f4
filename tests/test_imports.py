"""Imports go one way, and the library behaves as a guest in its user's program."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.serving import ROOT

MAY_USE = {
    "common": set(),
    "network": set(),
    "ink": set(),
    "imaging": {"ink"},
    "forms": {"ink", "imaging"},
    "export": {"forms"},
    "segmentation": {"network", "ink"},
    "recognition": {"network", "ink"},
    "reading": {"segmentation", "recognition", "network", "ink", "imaging", "forms", "export"},
    "data": {"ink", "imaging"},
    "training": {"forms", "segmentation", "recognition", "network", "ink", "imaging", "reading", "data"},
}
TERMINAL = {ROOT / "model" / name for name in ("train.py", "training/options.py", "common/terminal.py")}
LIBRARY = sorted(set((ROOT / "model").rglob("*.py")) - TERMINAL)


def nodes_in(path):
    return ast.walk(ast.parse(path.read_bytes()))


def imports_in(path):
    for node in nodes_in(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_folder_has_its_place():
    assert {path.parent.name for path in (ROOT / "model").glob("*/__init__.py")} == set(MAY_USE)


@pytest.mark.parametrize("folder", MAY_USE)
def test_a_folder_imports_only_from_those_below_it(folder):
    allowed = MAY_USE[folder] | {folder, "common"}
    wrong = [
        (path.name, name)
        for path in (ROOT / "model" / folder).rglob("*.py")
        for name in imports_in(path)
        if name.startswith("inkdigit") and f"{name}.".split(".")[1] not in allowed
    ]
    assert not wrong


def test_the_library_neither_prints_nor_uses_the_terminal_or_the_service():
    unwanted = ("inkdigit.app", "inkdigit.common.terminal", "argparse", "tqdm", "fastapi", "starlette")
    assert not [(path, name) for path in LIBRARY for name in imports_in(path) if name.startswith(unwanted)]
    assert not [
        path
        for path in LIBRARY
        for node in nodes_in(path)
        if isinstance(node, ast.Name) and node.id == "print"
    ]


def test_the_library_names_no_command_line_flag():
    nodes = [node for path in LIBRARY for node in nodes_in(path)]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    assert not [text for text in texts if isinstance(text, str) and re.search(r"(?<![\w-])--[a-z]", text)]


def test_every_package_that_is_imported_is_declared_and_pinned():
    def names_in(requirements):
        return {re.match(r"[\w.-]+", each)[0].lower().replace("_", "-") for each in requirements}

    sources = [path for folder in ("model", "app") for path in (ROOT / folder).rglob("*.py")]
    modules = {name.split(".")[0] for path in sources for name in imports_in(path)}
    providers = packages_distributions()
    imported = names_in(providers[each][0] for each in modules - sys.stdlib_module_names - {"inkdigit"})
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pinned = names_in((ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines())
    assert imported <= names_in(project["dependencies"]) <= pinned


GUEST = """
import io, os, sys, threading, warnings
import cv2, numpy, threadpoolctl
from PIL import Image

def state():
    pools = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    seed = numpy.random.get_state()[1].tolist()
    pillow = Image.MAX_IMAGE_PIXELS, "HEIF" in Image.OPEN
    return list(warnings.filters), pools, cv2.getNumThreads(), numpy.geterr(), seed, dict(os.environ), pillow

def watch(event, arguments):
    assert event not in ("subprocess.Popen", "os.fork", "os.posix_spawn", "socket.connect"), event

sys.addaudithook(watch)
before = state()
import inkdigit

png = io.BytesIO()
Image.linear_gradient("L").save(png, "PNG")
for source in (png.getvalue(), {"strokes": [[[10, 10], [70, 10], [35, 110]]]}):
    inkdigit.predict(source), inkdigit.read(source)
heavy = {"fastapi", "matplotlib", "sklearn", "scipy", "pypdfium2", "pillow_heif", "xlsxwriter", "tqdm"}
assert not heavy & set(sys.modules), heavy & set(sys.modules)
inkdigit.load().predict_many([b"not a picture", b"%PDF-1.4 %%EOF"], return_errors=True)
assert state() == before and threading.active_count() == 1
"""


def test_using_the_library_loads_nothing_heavy_prints_nothing_and_changes_nothing():
    done = subprocess.run([sys.executable, "-c", GUEST], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_every_public_name_is_there():
    import inkdigit

    assert all(callable(getattr(inkdigit, name)) for name in inkdigit.__all__)
    assert not hasattr(inkdigit, "classifier")
