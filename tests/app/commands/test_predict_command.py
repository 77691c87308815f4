import json

from tests.commands import command, refusal, write_document, write_picture


def column(listing, index):
    return [line.split("\t")[index] for line in listing.splitlines()]


def test_every_file_of_a_folder_is_accounted_for(tmp_path):
    (tmp_path / "a.png").write_bytes(b"broken")
    write_picture(tmp_path / "b.png", "6")
    write_picture(tmp_path / "c.png", "42")
    write_document(tmp_path / "d.pdf", "3")
    (tmp_path / "notes.txt").touch()
    done = command("predict", tmp_path, fails=True)
    assert column(done.out, 1) == ["error", "6", "not_a_digit", "3"]
    assert "1 of 4" in done.messages and f"Passed over {tmp_path / 'notes.txt'}" in done.messages


def test_numbers_are_listed_one_file_a_line(tmp_path):
    files = [write_picture(tmp_path / f"{text}.png", text) for text in ("42", "307")]
    assert column(command("predict", "--number", *files).out, 1) == ["42", "307"]
    results = json.loads(command("predict", "--number", "--json", "--symbols", "0123456789", *files).out)
    assert [(each["file"], each["text"]) for each in results] == [(str(file), file.stem) for file in files]
    assert [each["digit"] for each in results[0]["digits"]] == [4, 2]


def test_several_pages_are_refused(tmp_path):
    for name, options in ("two.pdf", []), ("two.tif", ["--number"]):
        done = command("predict", write_document(tmp_path / name, "3", "4"), *options, fails=True)
        assert "has 2 pages; the read command" in done.out


def test_names_stay_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("\x1b[2J\t.png", "=1+1.png", "@a.png"):
        write_picture(tmp_path / name, "7")
    assert column(command("predict", ".").out, 0) == ["\\x1b[2J\\t.png", "./=1+1.png", "./@a.png"]


def test_bad_options_are_refused(tmp_path):
    file = write_picture(tmp_path / "a.png", "7")
    assert "without --number" in refusal("predict", file, "--symbols", "123")
    assert "--symbols must be" in refusal("predict", file, "--number", "--symbols", "abc")
    assert "--min-confidence must be" in refusal("predict", file, "--min-confidence", 2)
