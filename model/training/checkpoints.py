"""The state of a training run on disk, so that an interrupted run can go on. It loads without pickle."""

import io
from pathlib import Path
from typing import Any

import numpy as np

from inkdigit.common.files import write_atomically
from inkdigit.network.optimizer import Optimizer


def parts_of(optimizer: Optimizer) -> dict[str, Any]:
    return {"optimizer": optimizer, "rule": optimizer.rule, "network": optimizer.network}


def save(optimizer: Optimizer, path: Path, run: str) -> None:
    """`run` describes the run, so that no other goes on from it."""
    state: dict[str, Any] = {
        f"{owner}.{name}": value
        for owner, part in parts_of(optimizer).items()
        for name, value in vars(part).items()
        if isinstance(value, np.ndarray | int)
    }
    content = io.BytesIO()
    np.savez(content, run=run, **state)
    write_atomically(path, content.getvalue())


def restore(optimizer: Optimizer, path: Path, run: str) -> None:
    """Does nothing where there is no checkpoint of this run."""
    if not path.exists():
        return
    with np.load(path) as state:
        for key in set(state) - {"run"} if state["run"] == run else ():
            owner, name = key.split(".")
            part, value = parts_of(optimizer)[owner], state[key]
            if value.ndim:
                getattr(part, name)[:] = value  # in place, since the layers are views of the weights
            else:
                setattr(part, name, value.item())
