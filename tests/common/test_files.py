import os
import stat

import pytest

from inkdigit.common.errors import InputError
from inkdigit.common.files import check_writable, replacing, write_atomically


def test_a_link_and_a_private_mode_survive_writing(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o600)
    link.symlink_to("target")
    write_atomically(link, b"new")
    assert link.is_symlink() and target.read_bytes() == b"new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_link_to_a_file_that_is_still_to_come_is_followed(tmp_path):
    (tmp_path / "link").symlink_to("target")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "target").read_bytes() == b"new"


def test_an_interrupted_write_leaves_only_the_old_file(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


@pytest.mark.parametrize("make_link", [os.link, os.symlink])
def test_an_input_is_known_by_any_of_its_names(tmp_path, make_link):
    data, other_name = tmp_path / "data", tmp_path / "other"
    data.touch()
    make_link(data, other_name)
    for out, source in (data, other_name), (other_name, data):
        with pytest.raises(InputError, match="would replace the input"):
            check_writable(out, [tmp_path / "missing", source])


def test_only_ordinary_files_are_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"):
        check_writable(tmp_path / "pipe")
