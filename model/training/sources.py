"""The sources that a recipe or a command names: digits, synthetic, or a path."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from inkdigit.common.progress import Progress, silent
from inkdigit.data.digits import digit_samples
from inkdigit.data.formats.labels import is_class
from inkdigit.data.formats.records import DataSet
from inkdigit.data.formats.sources import file_samples, open_data
from inkdigit.data.samples import Sample
from inkdigit.data.synthetic.digits import drawn

BUILT_IN = ("digits", "synthetic")
DRAWINGS = 2000
HELD_OUT_SEED, OTHER_SEED = (0,), (0, 4)  # no job of `examples` has either


def samples_of(
    source: str,
    held_out: bool = False,
    labelled: bool = True,
    progress: Progress = silent,
    processes: int = 1,
) -> Iterable[Sample]:
    """A built-in source has two parts with no sample in common, and `held_out` chooses between them."""
    if source == "digits":
        return digit_samples(held_out)
    if source == "synthetic":
        rng = np.random.default_rng(HELD_OUT_SEED if held_out else OTHER_SEED)
        return [drawn(rng, with_non_digits=False) for _ in range(DRAWINGS)]
    return file_samples(Path(source), labelled, progress, processes)


def real_samples(sources: Iterable[str], progress: Progress, processes: int) -> dict[str, list[Sample]]:
    """The digits of each source but the synthesiser, which makes its own as they are needed."""
    names = [source for source in sources if source != "synthetic"]
    streams = {name: samples_of(name, progress=progress, processes=processes) for name in names}
    found = {name: [each for each in samples if not each.is_blank] for name, samples in streams.items()}
    return {name: samples for name, samples in found.items() if samples}


def users_data(sources: Iterable[str], labelled: bool = True) -> list[DataSet]:
    return [open_data(Path(source), labelled) for source in sources if source not in BUILT_IN]


def has_digits(data: DataSet) -> bool:
    return not data.has_texts or any(is_class(record.label) for record in data.records())
