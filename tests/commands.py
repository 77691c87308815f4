"""Running a command inside the test's own process, and the files that commands are given."""

import contextlib
import io
import json
from typing import NamedTuple

from PIL import Image

from inkdigit.app.commands.cli import main
from tests.photos import coverage, encoded, neat, number, painted, strokes

QUICK = ["--data", "digits", "--distorted", "1000", "--hidden", "30", "--epochs", "8"]
QUICK += ["--batch", "32", "--rate", "0.03"]


class Done(NamedTuple):
    out: str
    messages: str


def command(*words, fails=False):
    out, messages, status = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO(), None
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(messages):
        try:
            main(list(map(str, words)))
        except SystemExit as end:
            status = end.code
    assert bool(status) == fails, (status, messages.getvalue())
    out.flush()
    return Done(out.buffer.getvalue().decode(), messages.getvalue() + str(status or ""))


def refusal(*words):
    return command(*words, fails=True).messages


def scores(*options):
    return json.loads(command("evaluate", "--json", *options).out)


def write_drawings(path, labelled_drawings):
    lines = [json.dumps({"label": label, "strokes": strokes(ink)}) for label, ink in labelled_drawings]
    path.write_text("\n".join(lines))
    return path


def pixels_of(text):
    if len(text) == 1:
        return painted(coverage(neat(text)))
    return painted(coverage(number(text), (90 * len(text) + 80, 160), height=80, pen=6))


def write_picture(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encoded(pixels_of(text)))
    return path


def write_document(path, *texts):
    """A PDF or a TIFF with a page for each text."""
    first, *others = (Image.fromarray(pixels_of(text)).convert("RGB") for text in texts)
    first.save(path, save_all=True, append_images=others)
    return path
