import pytest

from inkdigit.common.errors import InputError
from inkdigit.data.formats.sources import file_samples, open_data
from inkdigit.data.samples import NO_DIGIT
from tests.commands import write_picture


def labels_in(folder):
    return [sample.label for sample in file_samples(folder)]


@pytest.fixture
def scans(tmp_path):
    write_picture(tmp_path / "scan a.png", "3")
    write_picture(tmp_path / "b.png", "7")
    return tmp_path


def test_links_are_followed_and_every_other_file_is_accounted_for(tmp_path):
    data = tmp_path / "data"
    for name in ("data/3/deep/a.PNG", "data/None/a.png", "sevens/a.png"):
        write_picture(tmp_path / name, "3")
    for link, target in ("7", "../sevens"), ("3/up", "../.."), ("3/again", ".."), ("gone.png", "nothing"):
        (data / link).symlink_to(target)
    for name in ("3/._a.png", "3/a.svg"):
        (data / name).touch()
    assert labels_in(data) == [3, 7, NO_DIGIT]
    passed_over = {path.name for path in open_data(data).passed_over}
    assert passed_over == {"up", "again", "gone.png", "._a.png", "a.svg"}


def test_folders_that_disagree_are_refused(tmp_path):
    write_picture(tmp_path / "3" / "1" / "x.png", "3")
    write_picture(tmp_path / "3" / "y.png", "3")
    for folder in tmp_path, tmp_path / "3":
        with pytest.raises(InputError, match=r"x\.png: Its folders label it both 1 and 3"):
            labels_in(folder)
    assert len(list(file_samples(tmp_path, labelled=False))) == 2


def test_the_folders_own_name_counts_only_where_it_is_needed(tmp_path):
    write_picture(tmp_path / "2" / "7" / "x.png", "7")
    assert labels_in(tmp_path / "2") == labels_in(tmp_path / "2" / "7") == [7]


@pytest.mark.parametrize(
    "content",
    [
        "file,label,note\nscan a.png,3,x\nb.png,7,",
        "scan a.png,3\nb.png,7",
        "Scans, 2027\n\nDigit;Name\n3,0;scan a.png\n7,0;b.png",
        "Bild\tZiffer\nscan a.png\t3\nb.png\t7",
        "0,1\nscan a.png,3.0\nb.png,7.0",
        ",Unnamed: 0,file,label\n0,0,scan a.png,3\n1,1,b.png,7",
        'note,file,label\n"first line,\n\nb.png,1",scan a.png,3\n"5"" disk",b.png,7',
    ],
)
def test_a_list_as_people_save_it(scans, content):
    (scans / "labels.csv").write_text(content)
    assert labels_in(scans) == [3, 7]
    assert not open_data(scans).has_texts and not open_data(scans).passed_over


@pytest.mark.parametrize(
    "content, message",
    [
        ("file,label\nscan a,3\nb.png,7", "line 2: There is no file scan a"),
        ("scan a.pgn,3\nb.png,7", "line 1: There is no file scan a.pgn"),
        ("Bild,Zahl\ngone,18.014\nb.png,7", "line 2: There is no file gone"),
        ("gone.png,3\nb.png,7", "line 1: There is no file gone.png"),
        ("file,label\nb.png,78,14", "line 2: .* put a label with a comma in quotes"),
        ('file,label,note\nb.png,7,"open\nscan a.png,3,', "line 2: Check this row's quotes"),
        ("file,label\nb.png,", r"line 2 \(b.png\): There is no label"),
        ("b.png,7,me", "Add a header"),
        ("file,label", "no row that names a picture"),
    ],
)
def test_a_bad_row_is_named(scans, content, message):
    (scans / "labels.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        labels_in(scans)
