"""The weights file: one .npz that loads without pickle."""

import hashlib
import io
import zipfile
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from inkdigit.common.errors import InputError, require
from inkdigit.common.files import write_atomically
from inkdigit.ink.features import FEATURES
from inkdigit.network.architecture import MAX_WEIGHTS, Architecture
from inkdigit.network.network import Network
from inkdigit.network.recurrent import build

FORMAT = 2
SHIPPED = Path(str(files("inkdigit.reading") / "shipped.npz"))
DIGITS = tuple("0123456789")
# "none" is a letter, sign or scribble, and "several" is more than one digit.
CLASSES = (*DIGITS, "none", "several")


@dataclass
class Model:
    network: Network
    features: str
    training: dict[str, Any] = field(default_factory=dict)  # the recipe, the seed and the held-out score
    classes: tuple[str, ...] = ()  # what each output stands for; by default, the first of CLASSES

    def __post_init__(self) -> None:
        self.classes = self.classes or CLASSES[: self.network.architecture.outputs]

    def identity(self) -> str:
        # Through JSON and back, so that a setting of 1 and one of 1.0 count as the same.
        shape = msgspec.json.decode(msgspec.json.encode(self.network.architecture), type=Architecture)
        digest = hashlib.sha256(msgspec.json.encode([shape, self.features, self.classes]))
        digest.update(self.network.weights.data)
        return digest.hexdigest()[:6]


class Header(msgspec.Struct):
    architecture: Architecture
    features: str
    training: dict[str, Any]
    classes: tuple[str, ...] = ()  # format 1 has none


def path_of(name: str) -> Path:
    return SHIPPED if name == "shipped" else Path(name)


def save(model: Model, path: Path) -> None:
    header = msgspec.json.encode(
        Header(model.network.architecture, model.features, model.training, model.classes)
    )
    content = io.BytesIO()
    np.savez(content, format=FORMAT, header=header.decode(), weights=model.network.weights)
    write_atomically(path, content.getvalue())


def load(path: Path = SHIPPED) -> Model:
    require(path.is_file(), f"There is no weights file at {path}.")
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                require(sum(member.file_size for member in archive.infolist()) < 5 * MAX_WEIGHTS, "too large")
                require(archive.testzip() is None, "bad checksum")
            file.seek(0)
            with np.load(file) as arrays:
                version = int(arrays["format"])
                model = model_in(arrays) if 1 <= version <= FORMAT else None
        except Exception:  # zip, NumPy and JSON each report damage in their own ways
            raise InputError(f"{path} is damaged, or is not an inkdigit weights file.") from None
    if model is None:
        raise InputError(f"{path} has weights format {version}, which needs a newer inkdigit.")
    return model


def model_in(arrays: Any) -> Model:
    header, weights = msgspec.json.decode(str(arrays["header"]), type=Header), arrays["weights"]
    shape = header.architecture
    require(weights.shape == (shape.weight_count,) and np.isfinite(weights).all(), "bad weights")
    network = build(shape, weights.astype(np.float32, copy=False))
    model = Model(network, header.features, header.training, header.classes)
    require(shape.inputs == FEATURES[model.features].shape[-1], "bad inputs")
    require(len(model.classes) == shape.outputs and set(DIGITS) <= set(model.classes), "bad classes")
    return model
