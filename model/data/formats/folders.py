"""Folders of pictures: with a labels.csv, with a folder for each digit, or without labels."""

from functools import partial
from pathlib import Path

from inkdigit.common.errors import require
from inkdigit.data.formats.label_lists import entries_of
from inkdigit.data.formats.labels import is_class, is_text
from inkdigit.data.formats.records import DataSet, Record
from inkdigit.imaging.listing import Listing, listing_of
from inkdigit.imaging.sources import source_from


def folder_data(folder: Path, labelled: bool) -> DataSet:
    listing = listing_of(folder)
    lists = [path for path in folder.iterdir() if is_labels_name(path.name)]
    if lists:
        return listed_data(min(lists), listing)
    labels = folder_labels(folder, listing.pictures) if labelled else {}
    records = [Record(str(path), labels.get(path), partial(source_from, path)) for path in listing.pictures]
    return DataSet(folder, lambda: records, listing.pictures, listing.passed_over)


def is_labels_name(name: str) -> bool:
    return name.lower() in ("labels.csv", "labels.csv.gz")


def folder_labels(folder: Path, pictures: list[Path]) -> dict[Path, str]:
    """Each picture's label is the name of a folder that it lies in, at any depth."""
    below = {
        parent: classes_among(parent.parts[len(folder.parts) :]) for parent in {p.parent for p in pictures}
    }
    # The folder's own name is a label only if it is needed, since batch 2 may hold 0 to 9.
    own = set() if all(below.values()) else classes_among((folder.name,))
    labels = {}
    for path in pictures:
        names = sorted(own | below[path.parent])
        require(
            names, f"{path}: There is no label; put it in a folder named 0 to 9 or none, or add a labels.csv."
        )
        require(
            len(names) == 1, f"{path}: Its folders label it both {' and '.join(names)}; rename all but one."
        )
        labels[path] = names[0]
    return labels


def classes_among(names: tuple[str, ...]) -> set[str]:
    return {name.lower() for name in names if is_class(name)}


def listed_data(path: Path, listing: Listing) -> DataSet:
    entries = entries_of(path)
    files = [path, *(entry.picture for entry in entries)]
    used = set(map(identity, files))
    others = listing.passed_over | dict.fromkeys(listing.pictures, f"not in {path.name}")
    passed_over = {file: reason for file, reason in others.items() if identity(file) not in used}
    records = [Record(where, label, partial(source_from, picture)) for where, picture, label in entries]
    return DataSet(path.parent, lambda: records, files, passed_over, any(is_text(e.label) for e in entries))


def identity(path: Path) -> object:
    """The same for all of a file's names."""
    try:
        status = path.stat()
    except OSError:
        return path
    return status.st_dev, status.st_ino
