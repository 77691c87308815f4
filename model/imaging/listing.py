"""Finding the pictures in a folder, and accounting for everything else in it."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from inkdigit.imaging.picture import SUFFIXES

NUMBER = re.compile(r"([0-9]+)")


@dataclass
class Listing:
    pictures: list[Path] = field(default_factory=list)
    passed_over: dict[Path, str] = field(default_factory=dict)  # with the reason


def is_picture_name(name: str) -> bool:
    return os.path.splitext(name)[1].lower() in SUFFIXES  # noqa: PTH122 (a Path for each is slow)


def listing_of(folder: Path) -> Listing:
    """At any depth and through symbolic links, in the natural order of the names."""
    listing = Listing()
    visited = set(folder.resolve().parents)  # a link back up must not lead in a circle
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        try:
            if path != folder and path.name.startswith("."):  # macOS leaves a ._a.png beside a.png
                listing.passed_over[path] = "hidden"
            elif not path.is_dir():
                add_file(path, listing)
            elif path.resolve() in visited:
                listing.passed_over[path] = "a second way into a folder"
            else:
                visited.add(path.resolve())
                waiting += sorted(path.iterdir(), key=natural_order, reverse=True)
        except PermissionError:
            listing.passed_over[path] = "not allowed to be read"
    return listing


def natural_order(path: Path) -> tuple[list[int | str], str]:
    """page2 comes before page10, and letter case counts last."""
    runs = NUMBER.split(str(path).casefold())  # every second one is a number
    return [int(run) if index % 2 else run for index, run in enumerate(runs)], str(path)


def add_file(path: Path, listing: Listing) -> None:
    if not path.is_file():
        listing.passed_over[path] = "not an ordinary file" if path.exists() else "a link to nothing"
    elif is_picture_name(path.name):
        listing.pictures.append(path)
    else:
        listing.passed_over[path] = "not named like a picture or a PDF"
