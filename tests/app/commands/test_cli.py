import contextlib
import io

import pytest

from inkdigit.app.commands.cli import COMMANDS, main
from tests.commands import refusal, write_picture


def on_a_windows_console(*words):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252")
    with contextlib.redirect_stdout(console), contextlib.suppress(SystemExit):
        main(list(words))
    console.flush()
    return console.buffer.getvalue().decode("cp1252")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_prints_on_a_cp1252_console(name):
    assert f"usage: inkdigit {name}" in on_a_windows_console(name, "--help")


def test_any_name_prints_on_a_cp1252_console(tmp_path):
    assert "\\u4e03.png\t7" in on_a_windows_console("predict", str(write_picture(tmp_path / "七.png", "7")))


def test_an_error_cannot_steer_the_terminal():
    message = refusal("evaluate", "--data", "\x1b[2Jgone\n.csv")
    assert message.isprintable() and "\\x1b[2Jgone\\n.csv; --data takes" in message
