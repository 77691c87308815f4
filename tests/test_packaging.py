"""What users install is built from the committed files, so commit before running these."""

import os
import re
import subprocess
import sys
import sysconfig
import zipfile

import httpx2
import pytest

from tests.serving import ROOT, serving

SEVEN = [[[10, 10], [70, 10], [35, 110]]]
FOLDERS = {"model/": "inkdigit/", **{name: f"inkdigit/{name}" for name in ("app/", "static/", "templates/")}}
NO_SEARCH_PATH = {"PYTHONPATH": ""}
needs_git = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")


def run(*words, cwd=ROOT):
    done = subprocess.run(words, cwd=cwd, env=os.environ | NO_SEARCH_PATH, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """From a zip of the repository, as a download gives it, with the litter that running it leaves."""
    folder = tmp_path_factory.mktemp("download")
    run("git", "archive", "--output", folder / "source.zip", "HEAD")
    with zipfile.ZipFile(folder / "source.zip") as archive:
        archive.extractall(folder / "source")
    run(sys.executable, "-m", "compileall", "-q", folder / "source/model/common")
    run(sys.executable, "-m", "build", "--outdir", folder, folder / "source")
    return next(folder.glob("*.whl"))


def clone_in(folder):
    """With a branch, because pip cannot fetch from a checkout that is on none."""
    run("git", "clone", "--quiet", ROOT, folder / "clone")
    run("git", "switch", "--quiet", "--force-create", "release", cwd=folder / "clone")
    return folder / "clone"


def check_install(folder, *requirement):
    programs = folder / "environment/bin"
    run(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    run(sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-deps", *requirement)
    # Borrow this environment's dependencies; its own .pth link to the checkout is not followed.
    (next(programs.parent.glob("lib/*/site-packages")) / "borrowed.pth").write_text(
        sysconfig.get_path("purelib")
    )
    for name in ("app", "model"):  # a user's own modules of these names do not get in the way
        (folder / f"{name}.py").write_text("raise SystemExit(1)")
    script = f"import inkdigit; print(inkdigit.read(strokes={SEVEN}).text, inkdigit.__file__)"
    assert run(programs / "python", "-c", script, cwd=folder).startswith(f"7 {folder}")
    with (
        serving(command=[programs / "inkdigit", "serve"], cwd=folder, variables=NO_SEARCH_PATH) as server,
        httpx2.Client(base_url=server.url) as client,
    ):
        for path in ("/", "/lab", "/docs"):
            assets = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', client.get(path).text)
            assert {client.get(asset).status_code for asset in assets} == {200}
        assert client.post("/predict", json={"strokes": SEVEN}).json()["digit"] == 7


@needs_git
def test_the_repository_has_no_symbolic_link():
    assert "120000" not in run("git", "ls-tree", "-r", "--format=%(objectmode)", "HEAD")


@needs_git
def test_the_wheel_holds_the_four_folders_under_one_name_and_nothing_else(wheel):
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD").splitlines()
    expected = {
        name.replace(folder, place, 1)
        for name in tracked
        for folder, place in FOLDERS.items()
        if name.startswith(folder)
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@needs_git
def test_the_wheel_works_outside_the_checkout(wheel, tmp_path):
    check_install(tmp_path, wheel)


@needs_git
def test_an_install_from_a_git_url_works_outside_the_checkout(tmp_path):
    check_install(tmp_path, f"git+{clone_in(tmp_path).as_uri()}")


@needs_git
def test_an_editable_install_works_outside_the_checkout(tmp_path):
    check_install(tmp_path, "--editable", clone_in(tmp_path))


def test_the_released_commands_still_work_in_a_checkout():
    command = [sys.executable, "-m", "model.train", "--help"]
    assert "--out" in subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    with serving(command=[sys.executable, "-m", "uvicorn", "app.main:app"]) as server:
        assert httpx2.post(f"{server.url}/predict", json={"strokes": SEVEN}).json()["digit"] == 7
