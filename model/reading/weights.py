"""The weights file: one .npz that loads without pickle."""

import hashlib
import io
import zipfile
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import InputError, require
from inkdigit.common.files import write_atomically
from inkdigit.ink.features import FEATURES
from inkdigit.ink.strip_features import CHANNELS, ROWS
from inkdigit.ink.symbols import ALPHABET, DIGITS
from inkdigit.network.architecture import MAX_WEIGHTS, Architecture, upgraded
from inkdigit.network.convolution import ConvolutionalNetwork, Window
from inkdigit.network.network import Network
from inkdigit.network.recurrent import build

FORMAT = 2
SHIPPED = Path(str(files("inkdigit.reading") / "shipped.npz"))
DIGIT_CLASSES = tuple(DIGITS)
# "none" is a letter, sign or scribble, and "several" is more than one digit.
CLASSES = (*DIGIT_CLASSES, "none", "several")


@dataclass
class Model:
    network: Network  # the digit network
    features: str
    training: dict[str, Any] = field(default_factory=dict)  # the recipe, the seed and the held-out score
    classes: tuple[str, ...] = ()  # what each output stands for; by default, the first of CLASSES
    line_network: ConvolutionalNetwork | None = None  # without one, the shipped one reads the lines

    def __post_init__(self) -> None:
        self.classes = self.classes or CLASSES[: self.network.architecture.outputs]

    def identity(self) -> str:
        # Through JSON and back, so that a setting of 1 and one of 1.0 count as the same.
        shape = msgspec.json.decode(msgspec.json.encode(self.network.architecture), type=Architecture)
        digest = hashlib.sha256(msgspec.json.encode([shape, self.features, self.classes]))
        digest.update(self.network.weights.data)
        if self.line_network:
            digest.update(self.line_network.weights.data)
        return digest.hexdigest()[:6]


class LineHeader(msgspec.Struct):
    windows: tuple[Window, ...]
    classes: tuple[str, ...]


class Header(msgspec.Struct):
    architecture: dict[str, Any]
    features: str
    training: dict[str, Any]
    classes: tuple[str, ...] = ()  # format 1 has neither of these
    line_network: LineHeader | None = None


def path_of(name: str) -> Path:
    return SHIPPED if name == "shipped" else Path(name)


def save(model: Model, path: Path) -> None:
    write_atomically(path, encoded(model))


def encoded(model: Model) -> bytes:
    header = Header(
        msgspec.to_builtins(model.network.architecture), model.features, model.training, model.classes
    )
    arrays: dict[str, Any] = {"weights": model.network.weights}
    if model.line_network:
        header.line_network = LineHeader(tuple(model.line_network.windows.values()), ALPHABET)
        arrays["line_weights"] = model.line_network.weights
    content = io.BytesIO()
    np.savez(content, format=FORMAT, header=msgspec.json.encode(header).decode(), **arrays)
    return content.getvalue()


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
    header = msgspec.json.decode(str(arrays["header"]), type=Header)
    shape = msgspec.convert(upgraded(header.architecture), Architecture)
    network = build(shape, checked(arrays["weights"], shape.weight_count))
    model = Model(network, header.features, header.training, header.classes)
    require(shape.inputs == FEATURES[model.features].shape[-1], "bad inputs")
    require(len(model.classes) == shape.outputs and set(DIGIT_CLASSES) <= set(model.classes), "bad classes")
    if header.line_network:
        windows, weights = header.line_network.windows, arrays["line_weights"]
        lines = model.line_network = ConvolutionalNetwork(
            ROWS, CHANNELS, windows, checked(weights, weights.size)
        )
        require(
            header.line_network.classes == ALPHABET and lines.grids[lines.last] == (1, len(ALPHABET)),
            "bad lines",
        )
    return model


def checked(weights: Floats, count: int) -> Floats:
    require(weights.shape == (count,) and np.isfinite(weights).all(), "bad weights")
    return weights.astype(np.float32, copy=False)


@cache
def shipped_line_network() -> ConvolutionalNetwork:
    network = load().line_network
    assert network
    return network
