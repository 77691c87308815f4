"""How long work says how far it has come, without printing anything itself."""

from collections.abc import Iterable, Iterator
from typing import Protocol


class Progress(Protocol):
    """Hears that `done` of a stage's `total` steps are finished. Each stage begins with `done` = 0.

    `total` is None where it is not known. `note` is a few words on the latest step, such as its loss.
    """

    def __call__(self, stage: str, done: int, total: int | None, note: str = "", /) -> None: ...


def silent(stage: str, done: int, total: int | None, note: str = "", /) -> None:
    """The progress of a caller who does not want to hear."""


def tracked[T](items: Iterable[T], stage: str, progress: Progress, total: int | None = None) -> Iterator[T]:
    """The items, each reported as a step when the caller has finished with it."""
    progress(stage, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        progress(stage, done, total)
